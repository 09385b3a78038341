"""Signs that a table has its samples in columns. None is conclusive, so they lead to a question."""

import re

import numpy as np

from xlpls.cells import as_text, tidy
from xlpls.core.arrays import Array, ratio
from xlpls.language import _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.names import listed
from xlpls.reading.frame import Frame
from xlpls.reading.grid import NUMBER, TEXT
from xlpls.reading.layout.header import is_unit
from xlpls.reading.spectra.axis import are_wavelengths, names_an_axis

_FEWEST_SAMPLES, _FEWEST_POINTS = 3, 20
_UNNAMED_POINTS = 100  # with no header such as Wavelength: more than most series of quarters
_LOOKED_AT, _MOST_POINTS = 50, 2000  # columns and rows, which is enough to judge by
_SMOOTH = 0.2  # a step from row to row, in standard deviations; for unrelated rows it is 1.4
_SAMPLE = re.compile(
    r"(sample|specimen|試料|検体|サンプル|[样樣][品本])[\W_]*(\d\w*|[a-z]\d*)", re.I
)
_CLASS = re.compile(r"label|class|group|群|クラス|グループ|分组|组别|类别", re.I)
_FEATURE = re.compile(
    r"""\#?\ ?(otu|asv|taxon|taxa|taxonomy|clade|phylum|genus|gene|transcript|probe\ ?set|feature
    | metabolite|lipid|peptide|analyte|variable | 代謝物|遺伝子|代谢物|基因|菌[種种属名]|分類群)
    s? [\W_]* (id|name|名称?)?""",
    re.IGNORECASE | re.VERBOSE,
)


def ask_if_samples_in_columns(frame: Frame) -> None:
    sign = _axis_down_a_column(frame) or _row_of_classes(frame) or _telling_names(frame)
    if sign:
        question = _("{sign} Is each sample a column of this table?", sign=sign)
        raise AmbiguityError(
            _(
                "{question} If so, say `samples=columns`. If not, `samples=rows`.",
                question=question,
            ),
            question,
            Alternative(_("Each column is a sample"), "samples", "columns"),
            Alternative(_("Each row is a sample"), "samples", "rows"),
        )


def _axis_down_a_column(frame: Frame) -> str | None:
    """Instruments write each spectrum down a column, beside a column of wavelengths."""
    height, width = frame.numbers.shape
    for j in range(min(2, width - 1)) if height >= _FEWEST_POINTS else ():  # after any row numbers
        steps = np.diff(frame.numbers[-_FEWEST_POINTS:, j])
        if not ((steps > 0).all() or (steps < 0).all()):
            continue
        if names_an_axis(frame.names[j]) or _are_spectra(frame.numbers[:, j:]):
            where = frame.where(int(np.argmax(~np.isnan(frame.numbers[:, j]))), j)
            return _("From {where}, the axis of a spectrum seems to run down.", where=where)
    return None


def _are_spectra(numbers: Array) -> bool:
    """Whether the first column could be wavelengths, and the others run on smoothly beside it."""
    numbers = numbers[:_MOST_POINTS, :_LOOKED_AT]
    numbers = numbers[~np.isnan(numbers).any(axis=1)]
    if len(numbers) < _UNNAMED_POINTS or not are_wavelengths(numbers[:, 0]):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        roughness = ratio(np.diff(numbers[:, 1:], axis=0).std(axis=0), numbers[:, 1:].std(axis=0))
    return bool(np.median(roughness) < _SMOOTH)


def _row_of_classes(frame: Frame) -> str | None:
    """MetaboAnalyst's layout has each sample's class below its name."""
    above_numbers = [
        (j, tidy(str(cells[0])))
        for j, (kinds, cells) in frame.worded.items()
        if j < _LOOKED_AT and kinds[0] == TEXT and (kinds[1:] == NUMBER).any()
    ]
    if 0 in frame.worded and _CLASS.fullmatch(tidy(str(frame.worded[0][1][0]))):
        codes = enumerate(frame.numbers[0, :_LOOKED_AT].tolist())  # such as 0 and 1
        above_numbers += [(j, as_text(code)) for j, code in codes if code % 1 == 0]
    if len(above_numbers) < max(_FEWEST_SAMPLES, min(len(frame.names), _LOOKED_AT) / 2):
        return None
    labels = list(dict.fromkeys(label for _column, label in above_numbers))
    if not 1 < len(labels) <= len(above_numbers) / 2 or any(map(is_unit, labels)):
        return None
    where = frame.where(0, above_numbers[0][0])
    return _("{where} starts a row of classes ({labels}).", where=where, labels=listed(labels, 3))


def _telling_names(frame: Frame) -> str | None:
    """Columns called Sample 1, Sample 2, …, or with numbered names beside taxa or genes."""
    headers = [tidy(name) for name in (frame.headers or ())[:_LOOKED_AT]]
    numeric = [name for j, name in enumerate(headers) if j not in frame.worded]
    title = headers[0] if 0 in frame.worded and headers else getattr(frame.index, "name", None)
    has_labels = 0 in frame.worded or frame.has_text_index
    if len(numeric) < _FEWEST_SAMPLES or not has_labels:
        return None
    is_sample = _SAMPLE.fullmatch
    if _FEATURE.fullmatch(as_text(title)):
        is_sample = re.compile(r"[^\W\d].*\d").search
    samples = list(filter(is_sample, numeric))
    if len(samples) <= len(numeric) / 2:
        return None
    values = {"source": frame.source, "names": listed(samples, 3)}
    return _("The headers of {source} ({names}) look like the names of samples.", **values)
