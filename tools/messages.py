"""Brings the message catalogues in line with the source: python -m tools.messages.

New messages are added untranslated, and those no longer used are removed.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

from xlpls.language import LANGUAGES

PACKAGE = Path(__file__).parents[1] / "xlpls"
CATALOGUES = [PACKAGE / "language" / f"{code}.po" for code in LANGUAGES if code != "en"]


def messages(package: Path = PACKAGE) -> list[str]:
    """Each message once, in the order of the source."""
    sources = sorted(package.rglob("*.py"), key=lambda path: path.parts)
    return list(dict.fromkeys(text for source in sources for text in _messages_in(source)))


def _messages_in(source: Path) -> Iterator[str]:
    marked = [
        node.args[0]
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
    ]
    for message in sorted(marked, key=lambda node: (node.lineno, node.col_offset)):
        match message:
            case ast.Constant(str(text)):
                yield text
            case ast.Name() | ast.Attribute() | ast.Subscript():
                pass  # Marked with N_ where it is written.
            case _:
                raise ValueError(
                    f"{source}:{message.lineno}: a message that is put together as the program "
                    "runs cannot be translated. Use one literal, with {placeholders}."
                )


if __name__ == "__main__":
    for path in CATALOGUES:
        catalogue = polib.pofile(str(path), wrapwidth=0)
        known = {entry.msgid: entry.msgstr for entry in catalogue}
        catalogue[:] = [
            polib.POEntry(msgid=text, msgstr=known.get(text, "")) for text in messages()
        ]
        catalogue.save()
