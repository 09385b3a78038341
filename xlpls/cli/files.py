"""From the files that a command names to the report that it writes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xlpls.cli.terminal import progress, say
from xlpls.language import _
from xlpls.reading.errors import InputError
from xlpls.reading.options import read_options
from xlpls.samples import SAMPLES

if TYPE_CHECKING:
    from xlpls.reading.frame import Range


def report(
    analysis: str,
    settings: dict[str, Any],
    file: Path | None,
    output: Path | None,
    sheet: str | None,
    address: str | None,
    force: bool,
    active: bool,
    sample: str | None,
    *,
    new: Path | None = None,
    codebook: Path | None = None,
) -> None:
    if active:
        from xlpls.hosts.excel.active import run

        return say(run(analysis, settings))
    source = sample_file(sample) if sample else required(file)
    path = output or Path("" if sample else source.parent, f"{source.stem}_{analysis}.xlsx")
    check_output(path, [source, new, codebook], force, [".xlsx"])
    with progress() as on_sheet:
        from xlpls.reading.survey.stored import read_codebook
        from xlpls.workbooks.reports import write_report

        data = read(source, settings, sheet, address)
        added = read(new, settings) if new else None
        edited = read_codebook(codebook) if codebook else None
        found = write_report(
            analysis, data, path, settings, new=added, codebook=edited, on_sheet=on_sheet
        )
    return say([*found, _("Wrote {path}", path=path)])


def read(
    path: Path, settings: dict[str, Any], sheet: str | None = None, address: str | None = None
) -> "Range":
    from xlpls.reading.files import read_file

    return read_file(
        path, sheet, address, read_options({"decimal": settings.get("decimal")}).decimal
    )


def required(file: Path | None) -> Path:
    if file is None:
        raise InputError(_("Name a file to analyse, or try --sample iris."))
    return file


def sample_file(name: str) -> Path:
    samples = {path.stem: path for path in sorted(SAMPLES.glob("*.csv"))}
    if name not in samples:
        raise InputError(_("The samples are: {names}.", names=", ".join(samples)))
    return samples[name]


def check_output(
    path: Path, inputs: Iterable[Path | None], force: bool, suffixes: list[str]
) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(_("The output's name must end in {suffix}.", suffix=" / ".join(suffixes)))
    if path.exists() and any(p and p.exists() and path.samefile(p) for p in inputs):
        raise InputError(_("{path} is an input. Choose another output with -o.", path=path))
    if path.exists() and not force:
        raise InputError(
            _("{path} exists. Choose another name with -o, or add --force.", path=path)
        )
