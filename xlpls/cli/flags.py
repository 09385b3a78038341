"""The arguments and flags that several commands share, and how --help sets them out."""

from pathlib import Path
from typing import Any

import click

from xlpls.language import _, speaking, wording
from xlpls.options.declaring import Option, Section
from xlpls.options.kinds import COLUMNS, ROWS
from xlpls.options.naming import Flags

# Whether a file can be read or written is told later, in the user's language.
PATH = click.Path(path_type=Path, readable=False)


def file_flag(name: str, meaning: str, *short: str, metavar: str = "FILE") -> click.Option:
    return click.Option([name, *short], type=PATH, metavar=metavar, help=meaning)


def switch(name: str, meaning: str) -> click.Option:
    return click.Option([name], is_flag=True, help=meaning)


FILE_FLAGS = [
    file_flag("--output", "The workbook to write.", "-o"),
    click.Option(["--sheet"], metavar="NAME", help="The sheet that holds the data."),
    click.Option(["--range", "address"], metavar="CELLS", help="The cells that hold it: B3:F50."),
    click.Option(["--encoding"], metavar="NAME", help="A text file's encoding, such as Big5."),
    switch("--visible", "Leave out hidden rows and columns."),
    switch("--force", "Replace the output if it exists."),
]
# The flag of each input that an analysis can take beside its data.
INPUTS = {
    "new": file_flag("--new", "A file of new samples to score or predict."),
    "join": file_flag("--join", "A second table, whose rows are matched by sample name."),
    "codebook": file_flag("--codebook", "A report whose Codebook you edited."),
    "model": file_flag("--model", "The table of constructs, or a report in which you edited it."),
}


class OptionFlag(click.Option):
    """The flag of one of the formulas' options. It is None unless it is given."""

    def __init__(self, option: Option, other_name: str | None = None) -> None:
        self.section = option.section.value
        dashed = option.name.replace("_", "-")
        with speaking("en"), wording(Flags()):
            meaning = str(_(option.help))
        if isinstance(option.default, bool):
            super().__init__([f"--{dashed}/--no-{dashed}", option.name], default=None, help=meaning)
            return
        names = dict.fromkeys(filter(None, [other_name, f"--{dashed}", f"--{option.name}"]))
        super().__init__(
            [*names, option.name],
            metavar=option.kind.placeholder or "|".join(option.choices),
            multiple=option.kind in (COLUMNS, ROWS),
            callback=_none_if_empty,
            help=meaning,
        )


def _none_if_empty(_context: click.Context, _flag: click.Parameter, value: Any) -> Any:
    """A flag that can be repeated gives a tuple."""
    return (list(value) or None) if isinstance(value, tuple) else value


class HeadedCommand(click.Command):
    """A command whose --help shows the flags under their sections."""

    def format_options(self, ctx: click.Context, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Files": []}
        sections |= {section.value: [] for section in Section}
        for parameter in (p for p in self.get_params(ctx) if isinstance(p, click.Option)):
            section = getattr(parameter, "section", "Files")
            sections[section] += filter(None, [parameter.get_help_record(ctx)])
        for section, records in sections.items():
            if records:
                with formatter.section(section):
                    formatter.write_dl(records)
