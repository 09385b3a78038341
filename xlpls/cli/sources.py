"""The files and settings of a report: those on the command line, and those that --setup recalls."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from xlpls.catalogue.report import Report
from xlpls.cells import Cells, folded
from xlpls.cli.files import Reader
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.options.naming import SETTINGS, SETUP, Labels
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import assign_roles
from xlpls.reading.files.workbook import sheet_heads
from xlpls.reading.frame import Range
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.rows.selection import live_rows
from xlpls.workbooks.setup.job import Job, Origin, report_of
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.stored import HEAD_ROWS, Stored, as_cells, changed_options, stored_in
from xlpls.workbooks.templates.data_sheets import extent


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

    def others(self, keys: Iterable[str], data: Source) -> dict[str, Source]:
        """Those of these inputs that it names, such as new samples."""
        folders = [data.path.parent, self.path.parent]
        return {key: self._source(key, folders, f"--{key}") for key in keys if self._names(key)}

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
        """A form among the `inputs`, like any of the `flags`, overrules the report's own."""
        forms = report_of(self.stored).forms
        own = {key: held for key, held in inputs.items() if key not in forms}
        for key, is_form in forms.items():
            if key not in inputs and (sheet := self._sheet_of(key, is_form)):
                own[key] = Reader(None, None, False)(self.path, sheet)
        # The flags can bear on how the codebook is guessed, and must outlast its roles.
        stored = replace(self.stored, settings=self.stored.settings | as_cells(flags))
        job = Job.of(stored, own)
        return replace(job, inputs={**job.inputs, **inputs}, settings={**job.settings, **flags})

    def check_rows(self, job: Job) -> None:
        """On another file, a row's number would leave out some other sample."""
        wanted = job.report.options.read(job.settings).exclude_rows
        parts = (part for text in wanted for part in re.split("[,，、:：]", text))
        numbers = [folded(part) for part in parts if folded(part).isdecimal()]
        if numbers and not set(numbers) <= _sample_names(job):
            raise InputError(
                _(
                    "The sheet {sheet} leaves out rows by their numbers ({rows}), which in "
                    "another file are other samples. Give --exclude-rows with the rows to leave "
                    'out here, or --exclude-rows "" for none.',
                    sheet=self.sheet,
                    rows=listed(wanted),
                )
            )

    def _sheet_of(self, key: str, is_form: Callable[[Cells], bool]) -> str | None:
        if self.stored.template:
            return self.stored.inputs[key] if self._names(key) else None
        heads = sheet_heads(self.path, HEAD_ROWS)
        after = dropwhile(self.sheet.__ne__, heads)
        return next((name for name in after if is_form(heads[name])), None)

    def _place(self, key: str) -> Place:
        text = self.stored.inputs.get(key, "")
        return Place(text) if self.stored.template else Place.read(text)

    def _names(self, key: str) -> bool:
        """Whether it has this input. A template has a sheet for each, even if that is empty."""
        place = self.stored.inputs.get(key)
        if not (place and self.stored.template):
            return bool(place)
        return extent(sheet_heads(self.path, HEAD_ROWS).get(place, []))[0] > 0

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


def read_inputs(
    report: Report, sources: Mapping[str, Source], read: Reader
) -> tuple[dict[str, Range], Origin]:
    inputs = {
        key: _read_form(key, source.path, report, read) if key in report.forms else read(*source)
        for key, source in sources.items()
    }
    places = {key: source.place for key, source in sources.items() if key not in report.forms}
    return inputs, Origin(places, {"encoding": read.encoding, "visible": read.visible})


def _read_form(key: str, path: Path, report: Report, read: Reader) -> Range:
    """A file of its own, or the newest such sheet of a workbook."""
    if key == "codebook":
        from xlpls.reading.survey.codebook.stored import read_codebook

        return Range(read_codebook(path))
    heads = sheet_heads(path, HEAD_ROWS) if path.is_file() else {}
    sheet = next((name for name in reversed(heads) if report.forms[key](heads[name])), None)
    return replace(read, visible=False)(path, sheet)


def _sample_names(job: Job) -> set[str]:
    """The labels of a table's rows, if a column gives them."""
    with suppress(InputError):
        options = job.report.options.read(job.settings)
        frame = read_frame(job.inputs["data"], "data", options)
        if label := assign_roles(frame, None, options, live_rows(frame)).label:
            return set(map(folded, frame.texts(label[1])))
    return set()
