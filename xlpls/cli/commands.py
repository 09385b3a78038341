"""The commands. The heavy modules load within each, so that help comes at once."""

import gc
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from xlpls import __version__
from xlpls.analyses import COMMANDS
from xlpls.cli.terminal import say, session

_WORKBOOKS = COMMANDS | {
    "template": "A workbook of live formulas: .xlsm for Excel, .xlsx for Calc."
}


class _Commands(TyperGroup):
    """The analyses' flags follow from their declarations, which are loaded only when needed."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in _WORKBOOKS:
            from xlpls.cli.workbooks import command

            self.commands[args[0]] = command(args[0], _WORKBOOKS[args[0]])
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
    help="PCA, PLS and principal component regression, from a file to a finished workbook.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _name, _summary in _WORKBOOKS.items():
    app.command(_name, help=_summary)(lambda: None)  # its line in the list of commands


def _show_version(asked: bool) -> None:
    if asked:
        say([f"xlpls {__version__}"])
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version.", callback=_show_version)


@app.callback()
def _before_any_command(version: Annotated[bool, _VERSION] = False) -> None:
    pass


@app.command()
def install(language: Annotated[str | None, typer.Option(metavar="en|ja|zh")] = None) -> None:
    """Add xlpls to Excel and LibreOffice Calc, for this user."""
    from xlpls.hosts import install

    with session({"language": language}) as settings:
        say(install.install(settings["language"]))


@app.command()
def uninstall() -> None:
    """Remove all that install added."""
    from xlpls.hosts import install

    with session({}):
        say(install.uninstall())


@app.command()
def doctor() -> None:
    """Check each link between the spreadsheet and Python, and say how to mend a broken one."""
    from xlpls.hosts.doctor import diagnose

    sound = True
    with session({}):
        for check in diagnose():
            say(
                [f"{'✓' if check.ok else '✗'} {check.text}"]
                + [f"  {check.remedy}"] * (not check.ok)
            )
            sound &= check.ok
    raise typer.Exit(0 if sound else 1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A legacy console can't show every character, which is no reason to fail.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # A large table is millions of objects with no cycles, which the collector would scan in vain.
    gc.disable()
    app(prog_name="xlpls")
