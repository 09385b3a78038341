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
    turned = turned_columns(coded)
    if not turned:
        return coded
    bare = {coded.codebook[j].column for j in coded.bare}
    variables = [
        replace(each, label=_true_label(each, each.entry.column in bare))
        if each.entry.column in turned and not each.is_indicator
        else each
        for each in coded.variables
    ]
    return replace(coded, variables=variables)


def turned_columns(coded: Coded) -> set[str]:
    """Those that the codebook reverses, or whose printed numbers it gives falling values."""
    entries = enumerate(coded.codebook)
    return {entry.column for j, entry in entries if entry.reversed or coded.runs_down(j)}


def point_of(rating: Variable, answer: str) -> float:
    """The value that an answer has in every figure."""
    value, scale = rating.entry.values[answer], rating.entry.values.values()
    return min(scale) + max(scale) - value if rating.entry.reversed else value


def _true_label(rating: Variable, follows_best: bool) -> str:
    label = rating.label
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
    is_plain = follows_best or any(each.words for each in printed.values())
    names_a_code = any(int(n) in codes for n in re.findall(r"(?<=\W)\d\d?\b", label))
    needs_mark = rating.entry.reversed or not is_plain or names_a_code
    return marked_reversed(label) if needs_mark else label
