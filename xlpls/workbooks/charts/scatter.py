"""XlsxWriter's scatter chart, with labels that are moved as if dragged, and quicker caches."""

import re
from typing import Any

from xlsxwriter.chart_scatter import ChartScatter

_is_number = re.compile(r"-?[\d.]+(e[-+]\d+)?").fullmatch
_SHOWN = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")
_LEADER_LINES = (
    '<c:extLst><c:ext uri="{{CE6537A1-D6FC-4f65-9D91-7224C49458BB}}" '
    'xmlns:c15="http://schemas.microsoft.com/office/drawing/2012/chart">'
    '<c15:showLeaderLines val="{shown}"/><c15:leaderLines><c:spPr><a:ln w="6350"><a:solidFill>'
    '<a:srgbClr val="98A2B0"/></a:solidFill></a:ln></c:spPr></c15:leaderLines></c:ext></c:extLst>'
)


class Scatter(ChartScatter):  # type: ignore[misc]
    """A series' `data_labels` may have `moved`: the index of its one labelled point, the label's
    shift right and down as shares of the chart, and whether a leader line joins the two."""

    def _write_num_cache(self, data: Any) -> None:
        """All at once. Tag by tag, a chart of spectra would take a third of a report's time."""
        cells = enumerate(data or ())
        points = (f'<c:pt idx="{i}"><c:v>{v}</c:v></c:pt>' for i, v in cells if _is_number(str(v)))
        self.fh.write(
            "<c:numCache><c:formatCode>General</c:formatCode>"
            f'<c:ptCount val="{len(data or ())}"/>{"".join(points)}</c:numCache>'
        )

    def _write_d_lbls(self, labels: Any) -> None:
        if not (labels and "moved" in labels):
            super()._write_d_lbls(labels)
            return
        index, right, down, has_leader = labels["moved"]
        self.fh.write(
            f'<c:dLbls><c:dLbl><c:idx val="{index}"/><c:layout><c:manualLayout>'
            f'<c:x val="{right:.5f}"/><c:y val="{down:.5f}"/></c:manualLayout></c:layout>'
        )
        self._write_label(labels["font"], "SerName")
        self.fh.write("</c:dLbl>")
        self._write_label(labels["font"], None)
        self.fh.write(_LEADER_LINES.format(shown=int(has_leader)) + "</c:dLbls>")

    def _write_label(self, font: Any, shown: str | None) -> None:
        """Unwrapped, since Excel would break a label that is a fifth as wide as its chart."""
        self.fh.write(
            "<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr><c:txPr>"
            '<a:bodyPr wrap="none" lIns="0" tIns="0" rIns="0" bIns="0"/><a:lstStyle/><a:p>'
        )
        self._write_a_p_pr_rich(font)
        flags = "".join(f'<c:show{part} val="{int(part == shown)}"/>' for part in _SHOWN)
        self.fh.write(f'</a:p></c:txPr><c:dLblPos val="ctr"/>{flags}')
