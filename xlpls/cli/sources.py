"""The files and settings of a report: those on the command line, and those that --setup recalls."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from xlpls.catalogue.report import Report
from xlpls.cli.files import Reader
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.options.naming import SETTINGS, SETUP, Labels
from xlpls.reading.files.workbook import sheet_heads
from xlpls.reading.frame import Range
from xlpls.reading.survey.codebook.rows import is_codebook
from xlpls.workbooks.setup.job import Job, report_of
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.stored import HEAD_ROWS, Stored, as_cells, changed_options, stored_in


class Source(NamedTuple):
    path: Path
    sheet: str | None = None
    address: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.sheet or "", (self.address,) if self.address else (), self.path.name)


@dataclass(frozen=True)
class Earlier:
    """A saved report or filled template, by one of its sheets of settings."""

    path: Path
    sheet: str
    stored: Stored

    @classmethod
    def read(cls, path: Path, report: Report) -> Self:
        """Of several, the last that is of this analysis."""
        found = [cls(path, sheet, stored) for sheet, stored in stored_in(path)]
        if not found:
            raise InputError(
                _("{path} is no report with a Setup sheet, and no filled template.", path=path)
            )
        return ([each for each in found if report_of(each.stored) is report] or found)[-1]

    @property
    def labels(self) -> Labels:
        return Labels(SETTINGS if self.stored.template else SETUP)

    def data(self, file: Path | None, sheet: str | None, address: str | None) -> Source:
        """The same cells as before, unless the command names others."""
        if file is None:
            own = self._source("data", [self.path.parent], "FILE", whole=bool(address))
        elif self.is_about(file):
            own = self._source("data", [], "FILE", whole=bool(address), path=file)
        else:
            own = Source(file)
        return Source(own.path, sheet or own.sheet, address or (None if sheet else own.address))

    def new(self, data: Source) -> Source | None:
        if not self.stored.inputs.get("new") or self._is_empty("new"):
            return None
        return self._source("new", [data.path.parent, self.path.parent], "--new")

    def is_about(self, file: Path) -> bool:
        return file.name == (self._place("data").file or self.path.name)

    def reader(self, given: Reader, data: Source) -> Reader:
        """How the file was read before, where the command does not say."""
        record = self.stored.record if self.is_about(data.path) else {}
        decimal = changed_options(self.stored.settings).get("decimal")
        return replace(
            given,
            decimal=given.decimal or (str(decimal) if decimal else None),
            encoding=given.encoding or record.get("encoding"),
            visible=given.visible or record.get("visible", False),
        )

    def job(self, inputs: Mapping[str, Range], flags: Mapping[str, Any]) -> Job:
        """A codebook among the `inputs`, like any of the `flags`, overrules the report's own."""
        own = {"data": inputs["data"]}
        if "codebook" not in inputs and (sheet := self._codebook()):
            own["codebook"] = Reader(None, None, False)(self.path, sheet)
        # The flags can bear on how the codebook is guessed, and must outlast its roles.
        stored = replace(self.stored, settings=self.stored.settings | as_cells(flags))
        job = Job.of(stored, own)
        return replace(job, inputs={**job.inputs, **inputs}, settings={**job.settings, **flags})

    def _codebook(self) -> str | None:
        if "codebook" not in report_of(self.stored).inputs:
            return None
        if self.stored.template:
            return None if self._is_empty("codebook") else self.stored.inputs["codebook"]
        heads = sheet_heads(self.path, HEAD_ROWS)
        after = dropwhile(self.sheet.__ne__, heads)
        return next((name for name in after if is_codebook(heads[name])), None)

    def _place(self, key: str) -> Place:
        text = self.stored.inputs.get(key, "")
        return Place(text) if self.stored.template else Place.read(text)

    def _is_empty(self, key: str) -> bool:
        """A template has a sheet for every input, whether it is used or not."""
        if not self.stored.template:
            return False
        return not sheet_heads(self.path, 1).get(self.stored.inputs.get(key, ""))

    def _source(
        self,
        key: str,
        folders: list[Path],
        flag: str,
        whole: bool = False,
        path: Path | None = None,
    ) -> Source:
        place = self._place(key)
        beside = (folder / Path(place.file).name for folder in folders)
        path = path or (next(filter(Path.is_file, beside), None) if place.file else self.path)
        if path is None or (len(place.areas) > 1 and not whole):
            raise InputError(
                _(
                    "The sheet {sheet} names “{place}”, which cannot be read from here. Give that "
                    "table as {flag}, or change the cell.",
                    sheet=self.sheet,
                    place=place,
                    flag=flag if path is None or key != "data" else "--range",
                )
            )
        sheet = place.sheet or (None if place.file else self._place("data").sheet)
        return Source(path, sheet or None, next(iter(place.areas), None))
