"""The arguments and flags that several commands share, and how --help sets them out."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from xlpls.language import _, speaking, wording
from xlpls.options.declaring import Option, Section
from xlpls.options.kinds import COLUMNS, ROWS
from xlpls.options.naming import Flags

File = Annotated[Path | None, typer.Argument(help="A csv, tsv, xlsx, xlsm, xls, xlsb or ods file.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The workbook to write.")]
SheetName = Annotated[str | None, typer.Option("--sheet", help="The sheet that holds the data.")]
Address = Annotated[str | None, typer.Option("--range", help="The cells that hold it: B3:F50.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="A text file's encoding, such as Big5.")
]
Visible = Annotated[bool, typer.Option("--visible", help="Leave out hidden rows and columns.")]
New = Annotated[Path | None, typer.Option(help="A file of new samples to score or predict.")]
Codebook = Annotated[Path | None, typer.Option(help="A report whose Codebook you edited.")]
Join = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A second table, whose rows are matched by sample name."),
]
Model = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The table of constructs, or a report in which you edited it."
    ),
]
Setup = Annotated[
    Path | None,
    typer.Option(metavar="REPORT", help="Take the settings from its Setup sheet. Flags overrule."),
]
Predictor = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write the model as a workbook that needs no add-in."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Active = Annotated[bool, typer.Option("--active", help="Run on the workbook open in Excel.")]
Sample = Annotated[str | None, typer.Option(help="Try it on sample data, such as iris.")]

# The flag of each input that an analysis can take beside its data.
INPUTS = {"new": New, "join": Join, "codebook": Codebook, "model": Model}


def with_flags(
    options: Iterable[Option],
    other_names: Mapping[str, str] | None = None,
    more: Mapping[str, Any] | None = None,
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command's **keywords a flag for each option, and `more` flags by their types."""

    def add(command: Callable[..., None]) -> Callable[..., None]:
        own = list(inspect.signature(command).parameters.values())[:-1]
        flags = {each.name: _flag(each, (other_names or {}).get(each.name)) for each in options}
        own += [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag)
            for name, flag in {**(more or {}), **flags}.items()
        ]
        setattr(command, "__signature__", inspect.Signature(own))  # noqa: B010
        return command

    return add


def _flag(option: Option, other_name: str | None) -> Any:
    dashed, kind = option.name.replace("_", "-"), option.kind
    with speaking("en"), wording(Flags()):
        meaning = str(_(option.help))
    shown: dict[str, Any] = {"help": meaning, "rich_help_panel": option.section.value}
    if isinstance(option.default, bool):
        return Annotated[bool | None, typer.Option(f"--{dashed}/--no-{dashed}", **shown)]
    names = dict.fromkeys(filter(None, [other_name, f"--{dashed}", f"--{option.name}"]))
    flag = typer.Option(*names, metavar=kind.placeholder or "|".join(option.choices), **shown)
    return (
        Annotated[list[str] | None, flag]
        if kind in (COLUMNS, ROWS)
        else Annotated[str | None, flag]
    )


class HeadedCommand(TyperCommand):
    """A command whose --help shows the flags under their sections."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Files": []}
        sections |= {section.value: [] for section in Section}
        for parameter in self.get_params(ctx):
            section = getattr(parameter, "rich_help_panel", None) or "Files"
            sections[section] += filter(None, [parameter.get_help_record(ctx)])
        for section, records in sections.items():
            if records:
                with formatter.section(section):
                    formatter.write_dl(records)
