"""Which questions get a Net Promoter Score, and how their answers vote."""

import re
from collections.abc import Sequence

import numpy as np

from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.lookup import choose
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scoring import Variable

_RECOMMENDING = re.compile(
    r"recomm?[ae]nd(?!ations)|promoter|(?<![a-z])e?nps(?![a-z])|empfehl|aanbevel|consigli"
    r"|推[奨薦荐]|[薦勧奨]め|すすめ|ススメ|추천",
    re.IGNORECASE,
)


def promoter_questions(coded: Coded, named: Sequence[str]) -> list[Variable]:
    """Those that the option `nps` names, or else those on recommending."""
    scored = {v.entry.column: v for v in coded.variables if has_eleven_points(v)}
    if not named:
        return [v for column, v in scored.items() if _RECOMMENDING.search(f"{column} {v.label}")]
    if [name.casefold() for name in named] == ["none"]:
        return []
    wanted = [coded.codebook[j].column for j in choose(coded.sheet, named, "nps")]
    for column in wanted:
        if column not in scored:
            raise InputError(
                _("nps: “{column}” is no item or outcome from 0 to 10.", column=column[:100])
            )
    return [scored[column] for column in wanted]


def has_eleven_points(variable: Variable) -> bool:
    """In a small or happy sample nobody gives 0, and the scale is then read as starting at 1."""
    return variable.direction_known and variable.ends in ((0, 10), (1, 10), (0, 9), (1, 11))


def votes(question: Variable) -> Array:
    """1 for a promoter (9 or 10), 0 for a passive, −1 for a detractor (up to 6)."""
    score = question.values - 1 if question.ends == (1, 11) else question.values
    return np.select([score >= 9, score > 6, score <= 6], [1.0, 0.0, -1.0], np.nan)
