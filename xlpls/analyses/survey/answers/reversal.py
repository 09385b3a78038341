"""Labels that stay true of a rating whose numbers were turned round."""

import re
from dataclasses import replace

from xlpls.analyses.survey.phrases import marked_reversed
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scoring import Variable

# A code that the question explains, as in "1 = easy", "1 being easy", "1 (easy)" or "1表示容易".
_EXPLAINED_CODE = re.compile(
    r"(?<![A-Za-z0-9.])\d\d?(?= ?(?:[=＝]|(?:being|is|means) |[分点]?(?:表示|代表|为|が)))"
    r"|(?<=\W)\d\d?(?= ?[:：(（] ?[^\W\d])"
)


def with_true_labels(coded: Coded) -> Coded:
    """Each turned rating's label explains the new codes, or says that it is reversed."""
    labels = [_true_label(coded, variable) for variable in coded.variables]
    if labels == [variable.label for variable in coded.variables]:
        return coded
    pairs = zip(coded.variables, labels, strict=True)
    return replace(coded, variables=[replace(variable, label=label) for variable, label in pairs])


def is_turned(coded: Coded, rating: Variable) -> bool:
    """Whether the codebook reverses it, or gives its printed numbers falling values."""
    return not rating.is_indicator and (
        rating.entry.reversed or coded.runs_down(_place(coded, rating))
    )


def _place(coded: Coded, rating: Variable) -> int:
    return [entry.column for entry in coded.codebook].index(rating.entry.column)


def point_of(rating: Variable, answer: str) -> float:
    """The value that an answer has in every figure."""
    value, scale = rating.entry.values[answer], rating.entry.values.values()
    return min(scale) + max(scale) - value if rating.entry.reversed else value


def _true_label(coded: Coded, rating: Variable) -> str:
    label = rating.label
    if not is_turned(coded, rating):
        return label
    printed = {answer: each for answer in rating.entry.values if (each := parse(answer))}
    codes = {
        each.number: point_of(rating, answer)
        for answer, each in printed.items()
        if each.number is not None
    }
    explained = [int(code) for code in _EXPLAINED_CODE.findall(label)]
    if explained and all(code in codes for code in explained):
        return _EXPLAINED_CODE.sub(lambda code: f"{codes[int(code[0])]:g}", label)
    # Worded answers and `best=low` say what high means, unless the label has numbers of its own.
    is_plain = _place(coded, rating) in coded.bare or any(each.words for each in printed.values())
    names_a_code = any(int(n) in codes for n in re.findall(r"(?<=\W)\d\d?\b", label))
    needs_mark = rating.entry.reversed or not is_plain or names_a_code
    return marked_reversed(label) if needs_mark else label
