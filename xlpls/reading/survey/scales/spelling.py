"""Near spellings: "helpfull" beside "helpful", or "Nuetral"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from xlpls.reading.survey.vocabulary import known_words

_SHORTEST = 5  # letters of a word that is corrected to; shorter ones are too like one another
_WORD = re.compile("[a-z]{4,}")


def respelled(texts: Sequence[str]) -> list[str]:
    """The texts, each unknown word replaced by a known or commoner one that is one typo away."""
    texts = [text.lower() for text in texts]
    counts = Counter(word for text in texts for word in set(_WORD.findall(text)))
    common = [(word, count) for word, count in counts.most_common() if count > 1]

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        if word in known_words():
            return word
        commoner = [other for other, count in common if count > counts[word]]
        meant = (other for other in commoner if _is_typo(word, other))
        return next(meant, None) or _known_spelling(word)

    return [_WORD.sub(mended, text) for text in texts]


@lru_cache(maxsize=4096)
def _known_spelling(word: str) -> str:
    return next((known for known in _known_from(word[0]) if _is_typo(word, known)), word)


@cache
def _known_from(letter: str) -> list[str]:
    return sorted(word for word in known_words() if word[0] == letter)


def _is_typo(word: str, meant: str) -> bool:
    """Whether one letter was added, lost, changed or swapped."""
    if len(meant) < _SHORTEST or word[0] != meant[0] or abs(len(word) - len(meant)) > 1:
        return False
    return not _shortened(word).isdisjoint(_shortened(meant))


@lru_cache(maxsize=4096)
def _shortened(word: str) -> frozenset[str]:
    return frozenset(word[:i] + word[i + 1 :] for i in range(len(word) + 1))
