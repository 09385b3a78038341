"""Answers that state how often or how much: "twice a month", 週に2～3回, "1-2 hours"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from xlpls.cells import tidy
from xlpls.reading.survey.answers import FEWEST_POINTS, Label, parse
from xlpls.reading.survey.scales.scale import Scale
from xlpls.reading.survey.scales.spelling import respelled
from xlpls.reading.survey.vocabulary import expression, spaced

_DAYS = {
    "minutes?|mins?|分钟|分": 1 / 1440,
    "hours?|hourly|hrs?|时间|小时": 1 / 24,
    "weekdays?": 1.4,
    "days?|daily|everyday|nights?|nightly|日|天|晩|dias?|jours?|tage?n?|giorn[oi]": 1,
    "weeks?|weekly|weekends?|周间?|星期|礼拜|semanas?|semaines?|wochen?|settiman[ae]": 7,
    "fortnight|fortnightly|biweekly|隔周|半个?月": 14,
    "months?|monthly|[ヶケかカヵ箇个]?月|mes|meses|mois|monate?n?|mes[ei]": 30,
    "quarter|quarterly|季度?": 91,
    "semester|term|半年|学期": 182,
    "years?|yearly|annually|yrs?|年|ann?os?|ans?|jahre?n?": 365,
}
# Vague counts have the values that put them in their usual order among the exact ones.
_COUNTS = {
    "once|one|single|一|una|uma|une|einmal": 1,
    "twice|two|couple|other|二|两|dos|duas|deux|due|zweimal": 2,
    "three|thrice|三|tres|trois|tre|dreimal": 3,
    "few|some|几|数|何|algunas|algumas|quelques|alcune": 3.2,
    "several|multiple|多|复数|複数|varias|plusieurs|mehrmals|diverse": 3.6,
    "four|四": 4,
    "five|五": 5,
    "many|most": 5.5,
    "six|六": 6,
    "seven|七": 7,
    "ten|十": 10,
}
# Other ways to say what the patterns below read.
_REWORDED = {
    r"^(on )?(most|some|several|a few) days$": r"\2 days a week",
    r"^most (week|month)s$": r"almost every \1",
    "bi weekly": "biweekly",
    "un par de": "two",
    r"\b(veces|vez|vezes|fois|mal|volt[ae])\b": "times",
    rf"\b(al|a la|alla|ao|por|par|pro|im|am|in der)(?= ({'|'.join(_DAYS)})\b)": "a",
    r"\b(tod[oa]s l?[oa]s|cada|tou(te)?s les|chaque|jede[nrs]?|ogni)\b": "every",
    r"\b(diari(amente|o|a)|quotidiennement|taglich)\b": "daily",
    r"\b(semanalmente|wochentlich)\b": "weekly",
    r"\b(mens[u]?almente|monatlich)\b": "monthly",
    r"^(no|not|nao|nem|pas|nicht) (?=every)": "less than ",
}
_SELDOM = 0.01  # times a year, for "rarely": more than never, and less than any stated rate
_BELOW, _ABOVE = 0.9, 1.1  # factors that put "less than" and "or more" beside their number
_NUDGE = 0.01  # the power of those for amounts, whose bands lie close: "Under 18" follows "10-12"
_OFFSET = 0.1  # added to an amount, so that a factor can move 0 too
_MINUTES = 1440  # in a day
_THOUSANDS = {"k": 1e3, "千": 1e3, "万": 1e4, "億": 1e8, "亿": 1e8}
_WORD = r"(?<![a-z])(?:{})(?![a-z])"
_PERIOD = re.compile(_WORD.format("|".join(_DAYS)))
_COUNT = re.compile(r"\d+|" + _WORD.format("|".join(_COUNTS)))
_FIGURE = r"(\d+(?:,\d{3})*(?:\.\d+)?) ?(k\b|[千万億亿])?"
_RANGE = re.compile(rf"{_FIGURE}(?:\D{{1,8}}{_FIGURE})?")


def rate_scale(labels: Sequence[Label]) -> Scale | None:
    written = [label.text for label in labels]
    pairs = zip(map(rate, written), map(rate, respelled(written)), strict=True)
    # "Less than monhly" has no rate as it is written.
    return _scale(labels, [meant if size is None else size for size, meant in pairs])


def amount_scale(labels: Sequence[Label]) -> Scale | None:
    scale = _scale(labels, amounts([label.text for label in labels]))
    return scale and replace(scale, is_loose=True)


def _scale(labels: Sequence[Label], measures: Sequence[float | None]) -> Scale | None:
    """The scale, if every answer has a size of its own and two or more state one."""
    found = {lb: size for lb, size in zip(labels, measures, strict=True) if size is not None}
    stated = [size for size in found.values() if _SELDOM < size < float("inf")]
    if len(set(found.values())) < max(len(labels), FEWEST_POINTS) or len(stated) < 2:
        return None
    return Scale.ranking(sorted(labels, key=found.__getitem__))


def natural_order(answers: Iterable[str]) -> list[str]:
    """By their codes, rates or amounts where most have one (10歳未満, 10代), else as they came."""
    answers = list(answers)
    found = sizes(answers)
    return sorted(answers, key=lambda answer: found.get(answer, float("inf")))


def sizes(answers: Iterable[str]) -> dict[str, float]:
    """The answers' codes, rates or amounts, whichever most of them have first."""
    labels = {answer: parse(answer) or Label(None) for answer in answers}
    for found in (
        {answer: label.number for answer, label in labels.items()},
        {answer: rate(label.text) for answer, label in labels.items()},
        dict(zip(labels, amounts(list(labels)), strict=True)),
    ):
        sized = {answer: size for answer, size in found.items() if size is not None}
        if 2 * len(set(sized.values())) > len(labels):
            return sized
    return {}


def rate(text: str) -> float | None:
    """Times a year, if that is what the answer says."""
    text = spaced(text)
    for wording, plain in _REWORDED.items():
        text = re.sub(wording, plain, text)
    if match := _stated_rate(text):
        periods = _PERIOD.findall(match["period"])
        days = _count(match["period"]) * _listed(_DAYS, periods[-1])
        return 365 * _count(match["times"] or "") / days * _bound(text)
    for size, name in ((0.0, "never"), (_SELDOM, "seldom"), (float("inf"), "constantly")):
        if expression(name).search(text):
            return size
    return None


def _stated_rate(text: str) -> re.Match[str] | None:
    period, count = _PERIOD.pattern, rf"(?:{_COUNT.pattern})"
    span = rf"{count}(?: ?(?:to|or|of|至|到|から)? ?{count})?"
    patterns = (
        # "2-3 times a week", "every few months"
        rf"(?:(?P<times>{span}) ?(?:or \w+ )?(?:of )?(?:times?|x|days?|nights?)? ?(?:or \w+ )?)?"
        rf"\b(?:an?|per|each|every|in an?|in|/) (?P<period>(?:{span} )?(?:of )?{period})",
        # "twice daily", "weekly"
        rf"(?:(?P<times>{span}) (?:times? )?)?(?P<period>(?=\w+ly\b|everyday){period})",
        # 週に2～3回, 2～3ヶ月に1回, 每月1-2次
        rf"(?P<period>(?:{span} ?)?{period}) ?(?:に|あたり|内|大约|约|至少|少于|不到|不足|\w\w)?? ?"
        rf"(?P<times>{span}) ?[回度次日天]",
        # 毎日, 每周, 週1
        rf"(?:毎|每|天(?=天)|(?=隔周|周\d))(?P<period>(?:{span})?{period})(?P<times>{span})?",
    )
    matches = [match for pattern in patterns if (match := re.search(pattern, text))]
    return min(matches, key=lambda match: match.start(), default=None)


def amounts(texts: Sequence[str]) -> list[float | None]:
    """Where each range, such as "$25,000 - $49,999", starts. Units count where they differ."""
    units = [_PERIOD.search(re.sub(r"^\D*", "", spaced(text))) for text in texts]
    minutes = [_MINUTES * _listed(_DAYS, unit[0]) if unit else None for unit in units]
    differ = len(set(minutes) - {None}) > 1
    return [
        _amount(text, unit if differ and unit else 1)
        for text, unit in zip(texts, minutes, strict=True)
    ]


def _amount(text: str, unit: float) -> float | None:
    match = _RANGE.search(tidy(text).casefold())
    if not match:
        return (
            0.0
            if any(expression(name).search(spaced(text)) for name in ("never", "first"))
            else None
        )
    first, thousands, second, later_thousands = match.groups()
    size = float(first.replace(",", ""))
    if not thousands and second and size < float(second.replace(",", "")):
        thousands = later_thousands  # "1-2万"
    size *= _THOUSANDS.get(thousands, 1) * unit
    bound = 1.0 if second else _bound(spaced(text.replace("<", "under ").replace(">", "over ")))
    return float((size + _OFFSET) * bound**_NUDGE)


def _bound(text: str) -> float:
    """A factor for "less than" or "or more"."""
    if expression("less").search(text):
        return _BELOW
    return _ABOVE if expression("more").search(text) else 1.0


def _count(text: str) -> float:
    """The middle of "2 to 3" or "once or twice"; 1 where there is no number."""
    words = _COUNT.findall(text)
    counts = [float(word) if word.isdigit() else _listed(_COUNTS, word) for word in words]
    return fmean(counts) if any(counts) else 1.0


def _listed(table: dict[str, float], word: str) -> float:
    return next(size for words, size in table.items() if re.fullmatch(words, word))
