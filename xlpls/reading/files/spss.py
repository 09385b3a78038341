"""An SPSS file's variables as a table, read by pyreadstat."""

import codecs
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from xlpls.cells import Cell, as_number, as_text, is_missing
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.limits import check_size
from xlpls.reading.remarks import Remark

Labels: TypeAlias = Mapping[Any, str]  # by code

# Python's names for what iconv calls otherwise, or reads without the characters that Windows adds.
_ICONV = {
    "shift_jis": "cp932",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "big5hkscs": "big5-hkscs",
    "utf-8-sig": "utf-8",
    "euc_kr": "cp949",
    "mac-roman": "macintosh",
}
_EPOCH = datetime(1582, 10, 14)  # from which SPSS counts seconds
_DATE = re.compile(r"[AEJS]?DATE|MOYR|QYR|WKYR|YMDHMS")
_DURATION = re.compile(r"[DM]?TIME")
_OWN_NUMBER = re.compile(r"([-+]?\d+)(?:\.0)?(?: *[-–=.:)(] *[^\W\d].*| +[^\W\d].*)?")
_FEWEST_ALIKE = 3  # variables with one set of answers, which are then a battery of ratings
_MOST_CATEGORIES = 24  # SPSS's own limit, when it guesses that a variable is nominal
_WEIGHT_INDEX = slice(76, 80)  # in the file's header, as PSPP's manual describes it
_SEGMENT, _SEGMENT_SLOTS = 252, 32  # a text of over 255 bytes is stored in such pieces


class SpssTable(NamedTuple):
    cells: list[list[Cell]]
    remarks: list[Remark]
    weights: str | None  # the header of the variable that the file is weighted by


def is_spss(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"$FL2", b"$FL3")


def read_spss_table(path: Path, encoding: str | None, labelled: bool) -> SpssTable:
    """The header and the cases, with blanks for missing codes.

    If `labelled`, the cells say what the file knows: "q1. Taste" above "4 = Satisfied". Otherwise
    they are the codes, except that a nominal variable has its labels, and so is no number.
    """
    variables, about = _read(path, encoding)
    weights = _weight_variable(path, about.variable_storage_width)
    nominal = [] if labelled else [name for name in _nominal(variables, about) if name != weights]
    headers, columns = {}, []
    for name, values in variables.items():
        labels = about.variable_value_labels.get(name, {})
        codes = {value for value in values if value == value and value is not None}
        if times := _times(codes, about.original_variable_types[name] or ""):
            cells = times
        elif labelled:
            cells = _answers(codes, labels)
        elif name in nominal:
            cells = _categories(name, codes, labels)
        else:
            cells = {code: code for code in codes}
        headers[name] = _question(name, about.column_names_to_labels[name]) if labelled else name
        columns.append([headers[name], *map(cells.get, values)])
    remarks = []
    if nominal:
        text = _(
            "Read as categories, since the file calls them nominal: {names}. To use one as a "
            "number, change its measure in SPSS.",
            names=listed(nominal, 3),
        )
        remarks.append(Remark(_("Nominal variables"), text))
    if weights:
        text = _(
            "The file is weighted by {column}, as are the results unless `weights=` names another "
            "column or none.",
            column=weights,
        )
        remarks.append(Remark(_("Case weights"), text))
    rows = [list(row) for row in zip(*columns, strict=True)]
    return SpssTable(rows, remarks, headers[weights] if weights else None)


def _read(path: Path, encoding: str | None) -> tuple[dict[str, list[Any]], Any]:
    import pyreadstat

    try:
        codec = encoding and codecs.lookup(encoding).name
        settings: dict[str, Any] = {
            "encoding": codec and _ICONV.get(codec, codec.replace("_", "-")),
            "output_format": "dict",
            # pyreadstat knows only some formats, and fails on a date past the year 9999.
            "disable_datetime_conversion": True,
        }
        _check_dictionary(path, settings)
        _nothing, about = pyreadstat.read_sav(path, metadataonly=True, **settings)
        check_size(about.number_rows or 0, about.number_columns or 0)
        variables, about = pyreadstat.read_sav(path, **settings)
        if None in variables:
            raise LookupError(_("it is damaged"))
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        LookupError,
        UnicodeError,
    ) as error:
        message = _(
            "{path} cannot be read as an SPSS file ({reason}). Save it again, or give --encoding.",
            path=path,
            reason=error,
        )
        raise InputError(message) from None
    return variables, about


def _check_dictionary(path: Path, settings: Mapping[str, Any]) -> None:
    """Some damage to the variables' records crashes pyreadstat, so another process tries first."""
    first = {**settings, "metadataonly": True}
    trial = f"import sys, pyreadstat; pyreadstat.read_sav(sys.argv[1], **{first!r})"
    done = subprocess.run([sys.executable, "-P", "-c", trial, path], capture_output=True)
    if done.returncode not in (0, 1):  # 1 is an exception, which the real reading will explain
        raise LookupError(_("it is damaged"))


def _weight_variable(path: Path, widths: Mapping[str, int]) -> str | None:
    """The header gives it as a count of 8-byte slots, of which a text takes several."""
    with path.open("rb") as file:
        index = file.read(_WEIGHT_INDEX.stop)[_WEIGHT_INDEX]
    # Of the two byte orders, the file's own gives the smaller number.
    slot = min(int.from_bytes(index, "little"), int.from_bytes(index, "big"))
    for name, width in widths.items():
        if slot == 1:
            return name
        whole_segments = ceil(width / _SEGMENT) - 1 if width > 8 * _SEGMENT_SLOTS else 0
        slot -= whole_segments * _SEGMENT_SLOTS + ceil((width - whole_segments * _SEGMENT) / 8)
    return None


def _question(name: str, label: str | None) -> str:
    # Many labels start with the variable's code. A plain word, as in "marital status", must stay.
    after = "[.:) ]+" if re.search(r"\d", name) else "[.:)] *"
    question = re.sub(rf"(?i)^{re.escape(name)}{after}", "", label or "")
    return f"{name}. {question or name}"


def _times(seconds: set[Any], form: str) -> dict[Any, Cell]:
    """Each value as a date or a duration, if the variable's format is one. A far date is blank."""
    if not (_DATE.match(form) or _DURATION.match(form)) or str in map(type, seconds):
        return {}
    most = (datetime.max - _EPOCH).days * timedelta(days=1).total_seconds()
    spans = {value: timedelta(seconds=value) for value in seconds if 0 <= value < most}
    times = {value: _EPOCH + span if _DATE.match(form) else span for value, span in spans.items()}
    return {value: times.get(value) for value in seconds}


def _answers(codes: set[Any], labels: Labels) -> dict[Any, Cell]:
    """Each code with its label, which keeps the order.

    Where labels have numbers of their own, as when 1 to 11 are labelled 0 to 10, those are what
    people chose, and the codes between them move in step.
    """
    matches = {code: _OWN_NUMBER.fullmatch(label.strip()) for code, label in labels.items()}
    own = {code: float(m[1]) for code, m in matches.items() if m and not isinstance(code, str)}
    shifts = {number - code for code, number in own.items()}
    shift = shifts.pop() if len(shifts) == 1 and len(own) > 1 else None

    def answer(code: Any) -> Cell:
        label = labels.get(code, "").strip()
        if isinstance(code, str):
            return label or code
        if code in own and re.fullmatch(r"[-+\d.]+", label):
            return own[code]
        if code in own and shift is not None and re.match(r"[-+\d.]+ *[-–=.:)(]", label):
            return label
        if shift and min(own) - 1 <= code <= max(own) + 1:
            code += shift
        return f"{as_text(code)} = {label}" if label else code

    return {code: answer(code) for code in codes}


def _nominal(variables: Mapping[str, Sequence[Any]], about: Any) -> list[str]:
    """The numeric variables that the file calls nominal, but for those that look like ratings.

    SPSS calls any variable with few values nominal until told otherwise, Likert items included.
    """
    labels = {
        name: about.variable_value_labels.get(name, {})
        for name, measure in about.variable_measure.items()
        if measure == "nominal" and about.readstat_variable_types[name] != "string"
    }
    alike = Counter(frozenset(own.items()) for own in labels.values())
    return [
        name
        for name, own in labels.items()
        if alike[frozenset(own.items())] < _FEWEST_ALIKE and _are_categories(variables[name], own)
    ]


def _are_categories(values: Sequence[Any], labels: Labels) -> bool:
    """Whether all codes have labels that are no scale's, or else simply count from 0 or 1."""
    from xlpls.reading.survey.answers import FEWEST_POINTS, answer_kind

    codes = {value for value in values if value == value and value is not None}
    if not labels:
        return 1 < len(codes) <= _MOST_CATEGORIES and codes <= set(range(len(codes) + 1))
    graded = sum(answer_kind(label) in ("wording", "number") for label in labels.values())
    return codes <= labels.keys() and (graded < FEWEST_POINTS or 2 * graded <= len(labels))


def _categories(name: str, codes: set[Any], labels: Labels) -> dict[Any, Cell]:
    """Text for each code. A label such as "NA" or "1" would pass for a blank or a number."""
    texts = {code: labels.get(code, "").strip() for code in codes}
    return {
        code: text
        if as_number(text) is None and not is_missing(text)
        else f"{name} {text or as_text(code)}"
        for code, text in texts.items()
    }
