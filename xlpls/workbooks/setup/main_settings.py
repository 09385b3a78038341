"""Which settings a sheet opens on. The others are folded away."""

from collections.abc import Mapping, Sequence

from xlpls.analyses.index import OPTIONS
from xlpls.language import option_name
from xlpls.reading.dataset import Dataset
from xlpls.reading.rows.selection import INCOMPLETE
from xlpls.workbooks.setup.stored import is_changed, is_name_cell

MOST_SHOWN = 15  # which fill a laptop's screen
_MANY_VARIABLES = 20  # fewer are seldom a profile or spectrum that needs a pre-treatment
_MOST_FACTORS = 8  # designed experiments seldom vary more
_ROWS_TO_SPARE = 40  # a quarter of fewer is too small a test set


def main_settings(
    settings: Mapping[str, str], findings: Sequence[str], data: Dataset | None
) -> set[str]:
    """All that were changed. Then, while there is room, those advised, and the usual ones."""
    if len(settings) <= MOST_SHOWN:
        return set(settings)
    changed = [key for key in settings if key != "language" and is_changed(key, settings[key])]
    options = [key for key in settings if not is_name_cell(key)]
    said, suits = "\n".join(findings), _suited_to(data) if data else {}
    advised = [key for key in options if option_name(key) in said]
    common = [key for key in options if OPTIONS[key].is_common and suits.get(key, True)]
    suited = [key for key in options if suits.get(key)]
    ranked = list(dict.fromkeys([*changed, *advised, *common, *suited]))
    return set(ranked[: max(MOST_SHOWN, len(changed))])


def _suited_to(data: Dataset) -> dict[str, bool]:
    """For the options that serve only some tables: whether this is one."""
    variables, rows = len(data.x.columns), data.rows
    has_missing = bool(data.imputed) or INCOMPLETE in rows.dropped
    has_names = not isinstance(rows.labels, range) and len(set(rows.labels)) == len(rows.labels)
    return {
        "pretreat": variables >= _MANY_VARIABLES,
        "derivative": data.x.is_spectrum,
        "min_present": has_missing,
        "terms": 1 < variables <= _MOST_FACTORS and not data.classes,
        "test": data.y is not None and len(rows) >= _ROWS_TO_SPARE,
        **dict.fromkeys(("ranking", "lower_is_better"), has_names and variables < _MANY_VARIABLES),
    }
