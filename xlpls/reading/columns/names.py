"""Finding columns by their headers, and telling from a header what a column is for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import groupby, islice
from textwrap import shorten

from xlpls.cells import folded, tidy
from xlpls.errors import InputError
from xlpls.language import _, joined
from xlpls.reading.spectra.axis import position, series

_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id)|.*[^A-Z]I[Dd]|(?i:(sample|subject|user|row|case)id)")
_COUNTER = re.compile(
    r"""(.*[\W_])?(no|nr|num|number|\#|index|code)\.? | no\.?\ ?\d* | n[°º] | № | idx | serial | seq
    | obs(ervation)? | rows? | rownames | case | sample | subject
    | respondent | participant | record | specimen | patient | unnamed:\ 0 | \.\.\.1
    | .*(番号|编号|編號|序号|序號|コード|学号) | 連番 | 通番
    | 試料 | サンプル | 回答者 | 被験者 | 样本 | 样品 | 行号?""",
    re.VERBOSE | re.IGNORECASE,
)
_SAMPLE = re.compile(
    r"""(sample|specimen|subject|patient|proben?|échantillon|muestra|amostra
     |試料|検体|サンプル|被験者|[样樣][品本])
    [\W_]* (name|no|nr|number|code|\#|名称?|番号|编号)? \.?""",
    re.VERBOSE | re.IGNORECASE,
)
_LABELS = re.compile(
    r"""(sample|specimen|file|spectrum|product|compound)?[\W_]*(names?|labels?|id|no\.?)
    | samples? | specimen | file | class | group | type | species | probe
    | (試料|サンプル|検体|样品|样本)(名|名称)? | 名前 | 名称""",
    re.VERBOSE | re.IGNORECASE,
)
_ROW_NUMBERS = re.compile(
    r"No\.?|no\.|NO\.|(?i:#|№|row|rownames|unnamed: 0|\.\.\.1|[序番]号|編号|编号|連番|通番|)"
)
_DATE = re.compile(
    r"(.*[\W_](?<!to[\W_]))?(date|datetime|timestamp|datum)|date[\W_](of|time)\b.*"
    r"|.*(日付|日時|年月日|日期|[定査施取入]日)",
    re.IGNORECASE,
)


def names_an_identifier(name: str) -> bool:
    """ID, Sample_ID, SampleID."""
    return bool(_IDENTIFIER.fullmatch(tidy(name)))


def names_a_counter(name: str) -> bool:
    """No., Index, 番号, or nothing: row numbers have such headers, but so do measurements."""
    return not name or bool(_COUNTER.fullmatch(tidy(name)))


def names_a_sample(name: str) -> bool:
    """Sample, Subject no., 試料番号: what repeats under these is one sample, measured again."""
    return bool(_SAMPLE.fullmatch(tidy(name))) or names_an_identifier(name)


def names_the_rows(name: str) -> bool:
    """ID, Sample, No., 序号, or nothing: a header that a first column has only for names."""
    return names_a_sample(name) or bool(_ROW_NUMBERS.fullmatch(tidy(name)))


def names_the_labels(name: str) -> bool:
    """Sample, Name, 試料名: a row that starts so is a header, even if the rest of it is numbers."""
    return bool(_LABELS.fullmatch(tidy(name)))


def names_a_date(name: str) -> bool:
    """Date, Sampling date, 測定日; but not Sales to date."""
    return bool(_DATE.fullmatch(tidy(name)))


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a repeated one numbered: a, a (2), a (3)."""
    if len(set(names)) == len(names):
        return list(names)
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct(result)


def find_column(names: Sequence[str], wanted: str, option: str) -> int:
    """The column with this header or, failing that, the only one whose header contains it."""
    if wanted in names:
        return names.index(wanted)
    key, keys = folded(wanted), [folded(name) for name in names]
    found = [j for j, name in enumerate(keys) if key == name]
    found = found or [j for j, name in enumerate(keys) if key and key in name]
    if len(found) > 1 and key.isdecimal():  # 900 is "900 nm", and not "1900 nm"
        found = [j for j in found if position(names[j]) == position(key)] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(
            _(
                "{option}: “{wanted}” fits several columns ({names}). Give more of the header.",
                option=option,
                wanted=wanted,
                names=listed([names[j] for j in found]),
            )
        )
    raise InputError(
        _(
            "{option}: no column is headed “{wanted}”. The nearest headers are: {names}.",
            option=option,
            wanted=wanted,
            names=listed(get_close_matches(wanted[:200], names, n=4, cutoff=0)),
        )
    )


def find_columns(
    names: Sequence[str], wanted: Sequence[str], option: str, with_spans: bool = True
) -> list[int]:
    """The columns that headers, lists of headers and first:last spans name, each once."""
    if not wanted:
        return []
    keys, found = {folded(name) for name in names}, list[int]()
    for text in wanted:
        for part in split_list(text, keys):
            ends = [end.strip() for end in re.split("[:：]", part)]
            if len(ends) != 2 or any(folded(part) in key for key in keys):
                found.append(find_column(names, part, option))
            elif with_spans:
                is_named = all(folded(end) in keys for end in ends)
                by_value = None if is_named else _by_value(names, ends, option)
                found += by_value or _by_header(names, ends, option)
    return list(dict.fromkeys(found))


def _by_header(names: Sequence[str], ends: list[str], option: str) -> range:
    first, last = sorted(find_column(names, end, option) for end in ends)
    return range(first, last + 1)


def _by_value(names: Sequence[str], ends: list[str], option: str) -> list[int] | None:
    """The columns of an axis that lie between two numbers, which need not be headers."""
    limits = [position(end) for end in ends if re.match(r"-?\d", tidy(end))]
    axis = next(iter(series(names)), {})
    if len(axis) < 3 or len(limits) < 2 or None in limits:
        return None
    low, high = sorted(limit for limit in limits if limit is not None)
    if found := [j for j, place in axis.items() if low <= place <= high]:
        return found
    raise InputError(
        _(
            "{option}: no header lies from {low:g} to {high:g}. They run from {first:g} to "
            "{last:g}.",
            option=option,
            low=low,
            high=high,
            first=min(axis.values()),
            last=max(axis.values()),
        )
    )


def listed(items: Sequence[object], most: int = 5) -> str:
    """A few of the items, short enough for a message."""
    shown = [text if len(text) <= 40 else text[:39] + "…" for text in map(str, items[:most])]
    return joined([*shown, "…"] if len(items) > most else shown)


def spans(numbers: Iterable[int], most_letters: int = 170) -> str:
    """3, 4, 5, 9 as "3–5, 9", cut to what a cell can hold."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    members = ([number for _place, number in run] for _key, run in islice(runs, 60))
    text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in members)
    return shorten(text, most_letters, placeholder=" …")


def split_list(text: str, keys: set[str]) -> list[str]:
    """Split at commas, except those within one of the `keys`, which are folded names."""
    pieces, parts, start = re.split("([,，、])", text), [], 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + 41), start, -2)
        end = next((e for e in ends if folded("".join(pieces[start:e])) in keys), start + 1)
        parts.append("".join(pieces[start:end]).strip())
        start = end + 1
    return [part for part in parts if part]


def wavelengths(names: Sequence[str]) -> list[float] | None:
    """The numbers in headers such as "900 nm", where they all have one and rise or fall."""
    positions = [place for place in map(position, names) if place is not None]
    if not 2 <= len(names) == len(positions):
        return None
    ordered = sorted(set(positions))
    return positions if positions in (ordered, ordered[::-1]) else None
