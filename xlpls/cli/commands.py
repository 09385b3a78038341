"""The commands. The heavy modules load within each, so that help comes at once."""

import gc
import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import Any

import click

from xlpls import __version__
from xlpls.analyses import COMMANDS
from xlpls.cli.terminal import say, session

_TEMPLATE = "A workbook of live formulas: .xlsm for Excel, .xlsx for Calc."


class _Commands(click.Group):
    """The analyses' flags follow from their declarations, which are loaded only when needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of their use, not of the alphabet

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name = args[0]
        if name == "template" or name in COMMANDS:
            from xlpls.cli.workbooks import report_command, template_command

            _defer_numpys_tools()
            is_report = name in COMMANDS
            command = (
                report_command(name, COMMANDS[name]) if is_report else template_command(_TEMPLATE)
            )
            return name, command, args[1:]
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands)
@click.version_option(__version__, message="xlpls %(version)s")
def app() -> None:
    """PCA, PLS and principal component regression, from a file to a finished workbook."""


for _name, _summary in (COMMANDS | {"template": _TEMPLATE}).items():
    app.add_command(click.Command(_name, short_help=_summary))  # its line in the list of commands


@app.command()
@click.option("--language", metavar="en|ja|zh")
def install(language: str | None) -> None:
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
    """Check each link to the spreadsheet, and say how to mend it."""
    from xlpls.hosts.doctor import diagnose

    sound = True
    with session({}):
        for check in diagnose():
            say(
                [f"{'✓' if check.ok else '✗'} {check.text}"]
                + [f"  {check.remedy}"] * (not check.ok)
            )
            sound &= check.ok
    sys.exit(0 if sound else 1)


def _defer_numpys_tools() -> None:
    """SciPy's import touches all of numpy, and these two parts cost a fifth of a small report."""
    import numpy

    for name in ("f2py", "testing"):
        spec = find_spec(f"numpy.{name}")
        if spec and spec.loader and spec.name not in sys.modules:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[spec.name] = vars(numpy)[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[spec.name])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A legacy console can't show every character, which is no reason to fail.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # A large table is millions of objects with no cycles, which the collector would scan in vain.
    gc.disable()
    try:
        # On Windows, click would else expand the * and ? in a column's name into file names.
        app(prog_name="xlpls", windows_expand_args=False)
    finally:
        gc.freeze()  # or Python would scan them once more as it ends
