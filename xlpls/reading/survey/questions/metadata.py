"""What one column shows by itself: ids, names, timestamps and write-ins."""

import re
from collections import Counter
from itertools import islice

from xlpls.cells import as_text, is_date
from xlpls.reading.columns.names import names_a_counter, names_an_identifier
from xlpls.reading.survey.answers import MOST_POINTS, Label, answer_kind, parse
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import MOST_CHOICES
from xlpls.reading.survey.scales.ends import NO_ANSWER
from xlpls.reading.survey.vocabulary import header_is, phrases

_EMAIL = re.compile(r"[^@\s]@[^@\s]+\.\w")
# LimeSurvey heads what it computed with the formula, and Qualtrics notes each respondent's device.
_RECORDED = re.compile(r"\{\w+\(|\w+_(Browser|Version|Operating System|Resolution|User Agent)$")
_PERSON = re.compile(
    r"""[A-Z][a-zà-ÿ.]*(,?\ [A-Z][A-Za-zà-ÿ'.-]*){1,2}
    | [一-鿿]{1,3}\s[一-鿿ぁ-ヿ]{1,4} | .+(さん|様|先生|老师)
    | [王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐][一-鿿]{1,2}""",
    re.VERBOSE,
)


def are_names(answers: list[str]) -> bool:
    """Whether most of these answers have the shape of people's names."""
    names = [text for text in answers if _PERSON.fullmatch(text) and answer_kind(text) == "other"]
    return 3 * len(names) > 2 * len(answers)


def clerical_role(column: AnswerColumn) -> Role | None:
    """The role of a column that answers no closed question."""
    heading, sample = column.heading, list(islice(column.counts, 40))
    headers = [text for text in (heading.text, heading.code) if text]
    if not sample:
        return Role.EMPTY
    kinds = Counter(map(answer_kind, sample))
    # An item can be headed "Time" or "Staff name", and then its answers say so.
    is_rated = 2 < len(column.counts) <= 2 * MOST_POINTS and (
        2 * kinds["wording"] > len(sample) or (is_closed(column) and _is_short_scale(sample))
    )
    is_rated |= kinds["wording"] == len(sample) == 2 and bool(heading.question)
    is_service = any(header_is("metadata", text) or _RECORDED.match(text) for text in headers)
    if not is_rated and any(header_is("personal", text) for text in (*headers, heading.item)):
        return Role.METADATA if is_service else Role.PERSONAL
    if 4 * sum(bool(_EMAIL.search(answer)) for answer in sample) > len(sample):
        return Role.PERSONAL
    is_distinct = len(column.counts) > 0.9 * sum(column.counts.values())
    counts_rows = any(names_an_identifier(text) or names_a_counter(text) for text in headers)
    is_named_id = names_an_identifier(heading.text) or (is_distinct and counts_rows)
    if is_named_id and not kinds["wording"]:
        return Role.ID
    if (
        len(sample) > MOST_POINTS
        and sample == [as_text(n) for n in range(1, len(sample) + 1)]
        and is_distinct
    ):
        return Role.ID
    is_derived = is_service and not (is_rated and header_is("ambiguous", heading.text))
    if is_derived or 2 * sum(map(is_date, sample)) > len(sample):
        return Role.METADATA
    if header_is("weight", heading.text) and not is_rated:
        return Role.WEIGHT
    is_written = len(column.counts) > 2000 and kinds["other"] > 30 and is_distinct
    return Role.FREE_TEXT if is_written else None


def _is_short_scale(answers: list[str]) -> bool:
    points = {lb.number for lb in map(parse, answers) if lb and lb.number in range(11)}
    return len(points) > max(2, len(answers) - 3)


def is_closed(column: AnswerColumn) -> bool:
    """Whether people chose among a few answers, and did not write their own."""
    counts = list(column.counts.values())
    if 2 * MOST_POINTS < len(counts) <= 5000:
        # However many had nothing to say, the others wrote their own.
        counts = [count for answer, count in column.counts.items() if not _says_nothing(answer)]
    repeated = [count for count in counts if count > 1]
    # A long list of choices leaves few to write in, where typed names recur in many spellings.
    most = 2 * (MOST_POINTS if len(counts) > 3 * len(repeated) else MOST_CHOICES)
    return len(repeated) <= most and sum(repeated) >= 0.7 * sum(counts)


def _says_nothing(answer: str) -> bool:
    label = parse(answer)
    return not label or label.words in phrases("nothing") or label in map(Label, NO_ANSWER)
