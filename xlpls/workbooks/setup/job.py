"""All that it takes to make a report again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from xlpls.analyses.index import REPORTS, TEMPLATES
from xlpls.catalogue.report import Report
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.codebook import read_edits
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.roles import with_roles
from xlpls.workbooks.setup.stored import Stored, changed_options


@dataclass(frozen=True)
class Origin:
    """Where a report's inputs came from."""

    places: Mapping[str, Place] = field(default_factory=dict)
    record: Mapping[str, object] = field(default_factory=dict)  # what else the next run must know
    workbook: str = ""  # the name of the one that gets the report, if a macro adds it to one
    sheets: Sequence[str] = ()  # the user's own in that workbook

    def noting(self, record: Mapping[str, object]) -> Self:
        return replace(self, record={**self.record, **record})

    def __str__(self) -> str:
        data = self.places.get("data", Place())
        return " ".join(filter(None, [data.file or self.workbook, str(replace(data, file=""))]))


@dataclass(frozen=True)
class Job:
    report: Report
    inputs: dict[str, Range]
    settings: dict[str, object]
    record: Mapping[str, object] = field(default_factory=dict)  # what the next run must know of it

    @classmethod
    def of(cls, stored: Stored, inputs: Mapping[str, Range]) -> Self:
        """What a sheet of settings asks for. A report's "codebook" is the whole of its own."""
        report, settings = report_of(stored), changed_options(stored.settings)
        used, data, record = dict(inputs), inputs["data"], dict[str, str]()
        if not stored.template and (whole := used.pop("codebook", None)):
            codebook, settings, record = read_edits(whole.cells, stored.record, settings, data)
            used |= {"codebook": codebook} if codebook else {}
        return cls(report, used, with_roles(report, settings, stored.roles, data), record)


def report_of(stored: Stored) -> Report:
    """The analysis of a report, or of a template."""
    template = TEMPLATES.get(stored.template)
    for report in REPORTS.values():
        if stored.record.get("report") == report.name or template in report.templates:
            return report
    raise InputError(_("This workbook was made by a later xlpls. Upgrade to read it."))
