"""The inputs and settings of a report, as a saved sheet of settings gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from xlpls.analyses.index import CATALOGUE, REPORTS, TEMPLATES
from xlpls.catalogue.report import Report, Template
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.joining import Joined
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.roles import with_roles
from xlpls.workbooks.setup.stored import Stored, changed_options


@dataclass(frozen=True)
class Origin:
    """Where a report's inputs came from."""

    places: Mapping[str, Place] = field(default_factory=dict)
    record: Mapping[str, object] = field(default_factory=dict)  # what else the next run must know
    workbook: str = ""  # the name of the one that gets the report, if a macro adds it to one
    sheets: Sequence[str] = ()  # the user's own in that workbook

    def noting(self, record: Mapping[str, object]) -> Self:
        return replace(self, record={**self.record, **record})

    def __str__(self) -> str:
        data = self.places.get("data", Place())
        return " ".join(filter(None, [data.file or self.workbook, str(replace(data, file=""))]))


@dataclass(frozen=True)
class Job:
    report: Report
    inputs: dict[str, Range]
    settings: dict[str, object]
    record: Mapping[str, object] = field(default_factory=dict)  # what the next run must know of it

    @classmethod
    def of(cls, stored: Stored, inputs: Mapping[str, Range]) -> Self:
        """What a sheet of settings asks for. A report's "codebook" is the whole of its own."""
        report, settings = report_of(stored), changed_options(stored.settings)
        used, data, record = dict(inputs), inputs["data"], dict[str, str]()
        if not stored.template and (whole := used.pop("codebook", None)):
            from xlpls.workbooks.setup.codebook import read_edits

            codebook, settings, record = read_edits(whole.cells, stored.record, settings, data)
            used |= {"codebook": codebook} if codebook else {}
        if stored.template and (y := default_response(TEMPLATES[stored.template], used, settings)):
            settings["y"] = y
        table = Joined(data, used["join"]) if "join" in used else data
        return cls(report, used, with_roles(report, settings, stored.roles, table), record)


def default_response(
    template: Template, inputs: Mapping[str, Range], settings: Mapping[str, object]
) -> str:
    """What a template predicts while its y is empty, as that setting would name it."""
    if settings.get("y") or not template.default_response:
        return ""
    call = Call(template.default_response, (1, 1), optional=True)
    return "".join(str(row[1]) for row in Results(CATALOGUE, inputs, settings).cells(call)[1:])


def report_of(stored: Stored) -> Report:
    """The analysis of a report, or of a template."""
    if stored.template in TEMPLATES:
        return report_offering(TEMPLATES[stored.template])
    if (name := str(stored.record.get("report"))) in REPORTS:
        return REPORTS[name]
    raise InputError(_("This workbook was made by a later xlpls. Upgrade to read it."))


def report_offering(template: Template) -> Report:
    return next(report for report in REPORTS.values() if template in report.templates)
