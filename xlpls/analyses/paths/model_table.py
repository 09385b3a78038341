"""The small table in which the user states a model: one row for each construct."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlpls.cells import Cell, Cells, as_text, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.options.kinds import BOOLEAN
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.codebook.entries import NO, YES, said

# Each column's header in English, Japanese and Chinese, then other names that people give it. They
# are part of the format, so they stand here and not in the catalogues.
_HEADERS = (
    ("Construct", "構成概念", "构念", "Scale", "Latent variable", "尺度", "潜在変数", "潜变量"),
    ("Items", "項目", "题项", "Indicators", "Questions", "質問項目", "観測変数", "观测变量"),
    ("Predicted by", "説明する概念", "预测构念", "Predictors", "説明変数", "自变量"),
    ("Formative", "形成的", "形成性", "Mode"),
    ("Reversed", "逆転項目", "反向题", "Reverse", "Reversed items"),
)
_FIELD_OF = {folded(word): field for field, words in enumerate(_HEADERS) for word in words}
_MODES = dict.fromkeys(("b", "x", *YES, *map(folded, _HEADERS[3][:3])), True) | dict.fromkeys(
    ("", "a", "reflective", *NO), False
)


@dataclass(frozen=True)
class ModelRow:
    """As it was typed. Only the data can tell which columns its lists name."""

    name: str
    items: str
    predictors: str = ""
    formative: bool = False
    reversed: str = ""
    number: int = 0  # of its row in the range

    @property
    def where(self) -> str:
        return _("Model, row {row} ({name})", row=self.number, name=listed([self.name]))

    def error(self, problem: str) -> InputError:
        return InputError(_("{where}: {problem}", where=self.where, problem=problem))

    @property
    def cells(self) -> list[Cell]:
        formative = said(YES) if self.formative else ""
        return [self.name, self.items, self.predictors, formative, self.reversed]


def header() -> list[str]:
    return [said(words) for words in _HEADERS]


def is_model(head: Cells) -> bool:
    """Whether a sheet that starts with these rows holds a model."""
    return any({0, 1, 2} <= set(_fields(row)) for row in head)


def read_model(cells: Cells) -> list[ModelRow]:
    """The rows below the header, if there is one. With none, the columns have their usual order."""
    top = next((i for i, row in enumerate(cells) if len(set(_fields(row)) - {None}) > 1), -1)
    places = _places(cells[top]) if top >= 0 else {field: field for field in range(5)}
    rows = []
    for number, row in enumerate(cells[top + 1 :], top + 2):
        own = [row[places[f]] if places.get(f, len(row)) < len(row) else None for f in range(5)]
        name, items, predictors, mode, flipped = map(as_text, own)
        if name or items or predictors or flipped:
            line = ModelRow(" ".join(name.split()), items, predictors, False, flipped, number)
            rows.append(_checked(line, mode))
    return rows


def _fields(row: Sequence[Cell]) -> list[int | None]:
    return [_FIELD_OF.get(folded(cell)) if isinstance(cell, str) else None for cell in row]


def _places(row: Sequence[Cell]) -> dict[int, int]:
    """Each field's column. A header in the user's own words has the meaning of its place."""
    fields = _fields(row)
    places = {field: j for j, field in reversed(list(enumerate(fields))) if field is not None}
    first = min(places)
    start = max(places[first] - first, 0)
    for field in range(len(_HEADERS)):
        j = start + field
        if field not in places and j < len(row) and fields[j] is None and as_text(row[j]):
            places[field] = j
    return places


def _checked(row: ModelRow, mode: str) -> ModelRow:
    if not row.name:
        raise InputError(_("Model, row {row}: give the construct a name.", row=row.number))
    if not row.items:
        raise row.error(_("list its items, such as q1:q5 or q1, q2, q3."))
    try:
        formative = _MODES[folded(mode)] if folded(mode) in _MODES else BOOLEAN.parse(mode)
    except ValueError:
        problem = _(
            "“{column}” holds “{value}”. Make it TRUE, or leave it blank.",
            column=header()[3],
            value=listed([mode]),
        )
        raise row.error(problem) from None
    return replace(row, formative=formative)
