"""Short labels for tables and sentences: each column's own words, and no two alike."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, takewhile

from xlpls.cells import folded

# All in widths of a Latin letter, of which a Japanese or Chinese character takes two.
_LONG = 40  # what a chart's axis shows on one line
_LONGEST_TOPIC = 15  # a longer question is a sentence, which its items can do without
_SHORTEST_STEM = 20  # shared by neighbours outside a grid; a shorter one is chance
_SHORTEST_CUT = 10  # a word or two are not worth removing
_TAG = 17  # of the words that tell two grids apart, before the last of them
_LEAST_SHARED = 1 / 3  # of a label, for what it shares with its neighbour to be a stem
_FEWEST_SHARING = 3  # neighbours
_PIECE = re.compile(r"[A-Za-zÀ-ÿ0-9'’]+\s*|.\s*")
_EXAMPLES = re.compile(r"(?<=.{10}) ?[(（][^()（）]{12,}[)）]\W*$")
_PARTICLES = tuple("的のはをがにで")
_EDGES = ' /.,:;?!-–—"“”、。，：；？！…'


def short_labels(texts: Sequence[str], splits: Sequence[tuple[str, str]]) -> list[str]:
    """`splits` holds each header as (question, item), the question empty outside a grid."""
    labels: list[str] = []
    for question, grid in groupby(range(len(texts)), key=lambda j: splits[j][0]):
        own = [_own(texts[j], *splits[j]) for j in grid]
        labels += _shortened(own) if question else _without_stems(own)
    alike = defaultdict(list)
    for j, label in enumerate(labels):
        alike[folded(label)].append(j)
    for places in (places for places in alike.values() if len(places) > 1):
        questions = [splits[j][0] or texts[j].replace(labels[j], "") for j in places]
        if len(set(questions)) > 1:
            for j, tag in zip(places, _tags(_unnumbered(questions)), strict=True):
                is_whole = _width(texts[j]) <= _LONG and splits[j][0] in texts[j]
                labels[j] = texts[j] if is_whole or not tag else f"{tag}: {labels[j]}"
    # Examples in brackets at the end go too, unless they tell two labels apart.
    brief = [_EXAMPLES.sub("", label) if _width(label) > _LONG else label for label in labels]
    brief = [label.rstrip(" :：") or label for label in brief]
    counts = Counter(brief)
    return [
        short if counts[short] == 1 else label for short, label in zip(brief, labels, strict=True)
    ]


def _own(text: str, question: str, item: str) -> str:
    """The item alone, unless the question is a topic, as in "Food - Price"."""
    is_sentence = _width(question) > _LONGEST_TOPIC or question.endswith(tuple("?？:：。."))
    return item if is_sentence and item and not item.isdigit() else text


def _without_stems(labels: list[str]) -> list[str]:
    """Labels outside a grid, of which neighbours may share a stem all the same."""
    shortened: list[str] = []
    while len(shortened) < len(labels):
        run = _run(labels[len(shortened) :])
        shortened += _shortened(run) if len(run) >= _FEWEST_SHARING else run[:1]
    return shortened


def _shortened(labels: list[str]) -> list[str]:
    """Long labels without the words with which they all start or end."""
    own = _differences(labels) if max(map(_width, labels)) > _LONG else labels
    return own if all(any(map(str.isalpha, part)) for part in own) else labels


def _run(labels: list[str]) -> list[str]:
    """The first labels, as far as they share a stem that is a good part of them."""
    count = 1
    while count < len(labels) and labels[count] != labels[0]:
        pair = labels[0], labels[count]
        stem = _width(pair[0]) - _width(_differences(pair)[0])
        if stem < max(_SHORTEST_STEM, _LEAST_SHARED * min(map(_width, pair))):
            break
        count += 1
    return labels[:count]


def _differences(texts: Sequence[str]) -> list[str]:
    """Each text without a start or an end that all share, unless that is only a word or two."""
    pieces = [_PIECE.findall(text) for text in texts]
    start = _shared_start(pieces)
    end = _shared_start([own[len(start) :][::-1] for own in pieces])
    head, tail = (
        len(stem) if _width("".join(stem)) >= _SHORTEST_CUT else 0 for stem in (start, end)
    )
    return ["".join(own[head : len(own) - tail]).strip(_EDGES) for own in pieces]


def _unnumbered(questions: list[str]) -> list[str]:
    bare = [re.sub(r"^[A-Za-z]{0,3}\d+\W+", "", question) for question in questions]
    return bare if len(set(bare)) == len(set(questions)) else questions


def _tags(questions: Sequence[str]) -> list[str]:
    """For each question, a few words from where it parts from the one that is most like it."""
    tags = []
    for question in questions:
        own = _PIECE.findall(question)
        others = [_PIECE.findall(other) for other in questions if other != question]
        start = max((_shared_start([own, other]) for other in others), key=len)
        rest = own[len(start) :] if len(start) > 1 else own
        rest = rest[1:] if rest and rest[0] in _PARTICLES else rest
        kept = [piece for i, piece in enumerate(rest) if _width("".join(rest[:i])) < _TAG]
        tags.append("".join(kept).strip(_EDGES) + ("…" if len(kept) < len(rest) else ""))
    return tags


def _shared_start(pieces: list[list[str]]) -> list[str]:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*pieces, strict=False))
    return [column[0] for column in columns]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
