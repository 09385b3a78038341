"""Settings as people write them: "cv=10; seed=3", a range of two columns, or keywords."""

import re
from collections.abc import Iterator, Mapping

from xlpls.cells import as_text, folded
from xlpls.errors import InputError
from xlpls.language import _

# A value in quotes may hold a semicolon; a quote within it is doubled, as in a formula.
_SETTING = re.compile(
    r'([^=＝;；\n]*)(?:[=＝]\s*(?:"((?:[^"]|"")*)"\s*(?=[;；\n]|$)|([^;；\n]*)))?'
)


def pairs(given: object) -> Iterator[tuple[str, object]]:
    """Each name as it was written, with its value."""
    if isinstance(given, Mapping):
        yield from given.items()
    elif isinstance(given, list | tuple):
        for row in given:
            cells = list(row) if isinstance(row, list | tuple) else [row]
            if len(cells) == 2 and not re.search("[=＝]", setting_text(cells[0])):
                yield setting_text(cells[0]), cells[1]
            else:
                yield from pairs(";".join(map(setting_text, cells)))
    elif given is not None:
        for name, quoted, bare in (
            match.groups() for match in _SETTING.finditer(setting_text(given))
        ):
            if name.strip() and quoted is None and bare is None:
                raise InputError(
                    _(
                        "“{text}” is not a setting. Write options as name=value, with semicolons "
                        "between them, or as a range of two columns.",
                        text=name.strip(),
                    )
                )
            yield name, (bare or "").strip() if quoted is None else quoted.replace('""', '"')


def quoted_setting(name: str, value: str) -> str:
    """One option as text, whatever its value holds. An empty value gives no setting."""
    return f'{name}="{value.replace(chr(34), chr(34) * 2)}"' if value else ""


def is_automatic(value: object) -> bool:
    return value is None or (
        isinstance(value, str) and folded(value) in ("", "auto", "自動", "自动")
    )


def setting_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list | tuple):
        return ",".join(map(setting_text, value))
    return as_text(value if value is None or isinstance(value, float | int) else str(value))
