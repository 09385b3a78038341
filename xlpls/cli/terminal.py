"""What a command shows: its language, errors, progress and findings."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from xlpls.errors import InputError
from xlpls.language import _, current_language, speaking, wording
from xlpls.language.references import for_reader
from xlpls.language.settings import installed_language, locale_language
from xlpls.options.naming import Flags
from xlpls.reading.options import Manner
from xlpls.workbooks.progress import watching


@contextmanager
def session(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The settings given, in the user's language. Bad input ends in one line and exit code 2."""
    try:
        with speaking(installed_language(locale_language())), wording(Flags()):
            language = Manner.read({"language": options.get("language")}).language
            with speaking(language or current_language()):
                given = {name: value for name, value in options.items() if value not in (None, [])}
                yield given | {"language": current_language()}
    except InputError as error:
        click.echo(f"xlpls: {' '.join(str(error).split())}", err=True)
        raise SystemExit(2) from None


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, a line that shows the step being worked on and the time so far."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.description}", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as line:
        task = line.add_task(_("Reading…"))
        with watching(lambda step: line.update(task, description=step, refresh=True)):
            yield


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(for_reader(line))
