"""Which settings a sheet opens on. The others are folded away."""

from collections.abc import Collection, Mapping, Sequence

from xlpls.analyses.index import OPTIONS
from xlpls.language import option_name
from xlpls.reading.dataset import Dataset
from xlpls.workbooks.setup.stored import is_changed, is_name_cell

MOST_SHOWN = 15  # which fill a laptop's screen
_MANY_VARIABLES = 20  # fewer are seldom a profile that calls for a pre-treatment


def main_settings(
    settings: Mapping[str, str], findings: Sequence[str], idle: Collection[str]
) -> set[str]:
    """All that were changed. Then, while there is room, those advised, and the common ones."""
    if len(settings) <= MOST_SHOWN:
        return set(settings)
    changed = [key for key in settings if key != "language" and is_changed(key, settings[key])]
    options = [key for key in settings if not is_name_cell(key)]
    said = "\n".join(findings)
    advised = [key for key in options if option_name(key) in said]
    common = [key for key in options if OPTIONS[key].is_common and key not in idle]
    ranked = list(dict.fromkeys([*changed, *advised, *common]))
    return set(ranked[: max(MOST_SHOWN, len(changed))])


def idle_for(data: Dataset) -> set[str]:
    """The common settings that such a table gives no reason to change."""
    calls_for = {
        "pretreat": len(data.x.columns) >= _MANY_VARIABLES,
        "derivative": data.x.is_spectrum,
    }
    return {name for name, is_called_for in calls_for.items() if not is_called_for}
