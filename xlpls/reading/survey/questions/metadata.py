"""What one column shows by itself: ids, names, timestamps and write-ins."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice

from xlpls.cells import as_text, is_date
from xlpls.reading.columns.names import names_a_counter, names_an_identifier
from xlpls.reading.survey.answers import MOST_POINTS, Label, answer_kind, parse
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import MOST_LISTED, is_checkbox, worded_mark
from xlpls.reading.survey.scales.ends import NO_ANSWER
from xlpls.reading.survey.vocabulary import header_is, phrases

MOST_CLOSED_ANSWERS = 5000  # different ones, counting each combination of ticked options

_SAMPLED = 40  # different answers, which are enough to tell a column's kind
_MOST_ON_A_SCALE = 2 * MOST_POINTS  # answers, with other spellings and ways of not answering
_LEAST_NAMES = 2 / 3  # of answers; many choices, such as New York, have the same shape
_LEAST_EMAILS = 0.25  # a low bar, since they must not be shown
_LEAST_DISTINCT = 0.9  # of ids; some people answer twice
_SURELY_WRITTEN, _LEAST_UNKNOWN = 2000, 0.75  # different answers, and the share that are words
_LEAST_REPEATED = 0.7  # of a closed question's answers; the rest are write-ins under "Other"
# To overrule a header that promises comments or names, answers must be many and nearly all shared.
_FEWEST_CHOSEN, _NEARLY_ALL = 30, 0.95
_FEWEST_COMMENTS = 8  # answers given once each, which are more than a few typing errors
_LONGEST_NAME = 3  # in words
_MOST_OFF_SCALE = 2  # answers beside a scale of numbers, such as 99 and N/A
_REACH, _FEWEST_ALIKE = 4, 2  # how far to look for columns with the same answers, and how many

_HINTS = ("personal", "metadata", "text")  # kinds of header that promise no closed question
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
    return len(names) > _LEAST_NAMES * len(answers)


def metadata_role(column: AnswerColumn) -> Role | None:
    """The role of a column that answers no closed question."""
    heading, sample = column.heading, list(islice(column.counts, _SAMPLED))
    headers = [text for text in (heading.text, heading.code) if text]
    if not sample:
        return Role.EMPTY
    is_personal = any(header_is("personal", text) for text in (*headers, heading.item))
    if (is_personal or worded_mark(column)) and is_checkbox(column):  # an option such as Email
        return None
    kinds = Counter(map(answer_kind, sample))
    # An item can be headed "Time" or "Staff name", and then its answers say so.
    is_rated = 2 < len(column.counts) <= _MOST_ON_A_SCALE and (
        2 * kinds["wording"] > len(sample) or (is_closed(column) and _is_short_scale(sample))
    )
    is_rated |= kinds["wording"] == len(sample) == 2 and bool(heading.question)
    is_service = any(header_is("metadata", text) or _RECORDED.match(text) for text in headers)
    if is_personal and not (is_rated or _are_statements(column)):
        return Role.METADATA if is_service else Role.PERSONAL
    if sum(bool(_EMAIL.search(answer)) for answer in sample) > _LEAST_EMAILS * len(sample):
        return Role.PERSONAL
    is_distinct = len(column.counts) > _LEAST_DISTINCT * sum(column.counts.values())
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
    is_written = len(column.counts) > _SURELY_WRITTEN and kinds["other"] > _LEAST_UNKNOWN * _SAMPLED
    return Role.FREE_TEXT if is_written and is_distinct else None


def is_answered_like_neighbours(j: int, columns: Mapping[int, AnswerColumn]) -> bool:
    """Whether a column has the same worded answers as questions beside it, whatever its header."""
    own = columns[j].label_counts if len(columns[j].counts) <= _MOST_ON_A_SCALE else Counter()
    if sum(bool(label.words) for label in own) < 2:
        return False
    alike = 0
    for i in range(j - _REACH, j + _REACH + 1):
        if i == j or i not in columns or len(columns[i].counts) > _MOST_ON_A_SCALE:
            continue
        theirs = columns[i].label_counts
        shared = sum(count for label, count in own.items() if label in theirs)
        if len(own.keys() & theirs.keys()) > 1 and shared >= _LEAST_REPEATED * own.total():
            has_hint = any(header_is(kind, columns[i].heading.item) for kind in _HINTS)
            alike += not has_hint
    return alike >= _FEWEST_ALIKE


def is_plainly_closed(column: AnswerColumn) -> bool:
    """Whether many people chose among a few answers, with hardly a write-in."""
    if len(column.counts) > _MOST_ON_A_SCALE:
        return False
    counts = [count for answer, count in column.counts.items() if not _says_nothing(answer)]
    repeated = [count for count in counts if count > 1]
    return len(repeated) > 1 and sum(repeated) >= max(_FEWEST_CHOSEN, _NEARLY_ALL * sum(counts))


def _are_statements(column: AnswerColumn) -> bool:
    """Whether people chose among answers too long for names, as under "Who should decide?"."""
    are_long = (len(a.split()) > _LONGEST_NAME and not re.search(r"\d", a) for a in column.labels)
    return is_plainly_closed(column) and all(are_long)


def _is_short_scale(answers: list[str]) -> bool:
    points = {lb.number for lb in map(parse, answers) if lb and lb.number in range(MOST_POINTS)}
    return len(points) > max(2, len(answers) - _MOST_OFF_SCALE - 1)


def is_closed(column: AnswerColumn) -> bool:
    """Whether people chose among a few answers, and did not write their own."""
    counts = list(column.counts.values())
    has_many = len(counts) > _MOST_ON_A_SCALE or counts.count(1) >= _FEWEST_COMMENTS
    if has_many and len(counts) <= MOST_CLOSED_ANSWERS:
        # However many had nothing to say, the others wrote their own.
        counts = [count for answer, count in column.counts.items() if not _says_nothing(answer)]
    repeated = [count for count in counts if count > 1]
    # A long list of choices leaves few to write in, where typed names recur in many spellings.
    are_mostly_unique = len(counts) - len(repeated) > 2 * len(repeated)
    most = _MOST_ON_A_SCALE if are_mostly_unique else MOST_LISTED
    return len(repeated) <= most and sum(repeated) >= _LEAST_REPEATED * sum(counts)


def _says_nothing(answer: str) -> bool:
    label = parse(answer)
    return not label or label.words in phrases("nothing") or label in map(Label, NO_ANSWER)
