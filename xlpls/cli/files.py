"""The files that a command reads and writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.options import Options
from xlpls.samples import SAMPLES

if TYPE_CHECKING:
    from xlpls.reading.frame import Range


@dataclass(frozen=True)
class Reader:
    """What a command says of how to read its files."""

    decimal: str | None
    encoding: str | None
    visible: bool
    labelled: bool = False

    def __call__(self, path: Path, sheet: str | None = None, address: str | None = None) -> "Range":
        from xlpls.reading.files.loading import read_file

        decimal = Options.read({"decimal": self.decimal}).decimal
        return read_file(path, sheet, address, decimal, self.encoding, self.visible, self.labelled)


def required(file: Path | None) -> Path:
    if file is None:
        raise InputError(_("Name a file to analyse, or try --sample iris."))
    return file


def sample_file(name: str) -> Path:
    samples = {path.stem: path for path in sorted(SAMPLES.glob("*.csv"))}
    if name not in samples:
        raise InputError(_("The samples are: {names}.", names=", ".join(samples)))
    return samples[name]


def check_outputs(
    paths: Sequence[Path],
    inputs: Sequence[Path | None],
    force: bool,
    suffixes: Sequence[str] = (".xlsx",),
) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(_("{path} is named for two outputs. Give each its own.", path=paths[0]))
    for path in paths:
        if path.suffix.lower() not in suffixes:
            ends = " / ".join(suffixes)
            raise InputError(_("The output's name must end in {suffix}.", suffix=ends))
        if path.exists() and any(p and p.exists() and path.samefile(p) for p in inputs):
            raise InputError(_("{path} is an input. Give the output another name.", path=path))
        if path.exists() and not force:
            raise InputError(
                _("{path} exists. Give the output another name, or add --force.", path=path)
            )
