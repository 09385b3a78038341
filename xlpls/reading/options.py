"""The options of reading a table, which every analysis has."""

from dataclasses import dataclass, replace

from xlpls.cells import as_number, folded
from xlpls.errors import InputError
from xlpls.language import LANGUAGES, N_, _
from xlpls.options.declaring import OptionSet, Section, option
from xlpls.options.kinds import (
    BOOLEAN,
    COLUMN,
    COLUMNS,
    ROWS,
    TEXT,
    Kind,
    number,
    one_of,
    several,
    whole,
)
from xlpls.reading.limits import MOST_ROWS


@dataclass(frozen=True)
class Manner(OptionSet):
    """How to answer. It is read first, so that even a bad option is reported in this way."""

    language: str | None = option(
        None, one_of(*LANGUAGES), Section.READING, N_("Language"), N_("The language: en, ja or zh.")
    )
    labels: bool = option(
        True,
        BOOLEAN,
        Section.FORMULAS,
        N_("Header and labels"),
        N_("FALSE returns the bare numbers, with no header or labels."),
        affects_fit=False,
    )
    room: tuple[int, ...] = option(
        (),
        several(whole(1, MOST_ROWS), 2),
        Section.TEMPLATES,
        N_("Room"),
        N_("Rows x columns of a fixed array formula, which the table is padded to fill: 100x5."),
        affects_fit=False,
    )
    wording: str = option(
        "options",
        one_of("options", "labels"),
        Section.TEMPLATES,
        N_("Wording of advice"),
        N_("Whether messages name options, or the labels of a template's settings."),
    )
    pad: str = option(
        "blank",
        one_of("blank", "na", "gaps"),
        Section.TEMPLATES,
        N_("Padding"),
        N_("What fills the room: blank; for charts, na in Excel and gaps in Calc."),
        affects_fit=False,
    )


def _column_or_none(text: str) -> str:
    return "" if folded(text) == "none" else text


@dataclass(frozen=True)
class Options(Manner):
    y: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.MODEL,
        N_("Columns to predict"),
        N_("The response columns: headers with commas between, or first:last."),
        is_common=True,
    )
    classes: bool | None = option(
        None,
        BOOLEAN,
        Section.MODEL,
        N_("The response is classes"),
        N_("Whether y holds classes, even if they are numbers: auto, TRUE or FALSE."),
    )
    x: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.COLUMNS,
        N_("Columns to use"),
        N_("The columns to analyse or predict from; by default all the others."),
    )
    exclude: tuple[str, ...] = option(
        (),
        COLUMNS,
        Section.COLUMNS,
        N_("Columns to leave out"),
        N_("The columns to leave out: headers with commas between, or first:last."),
        is_common=True,
    )
    exclude_rows: tuple[str, ...] = option(
        (),
        ROWS,
        Section.COLUMNS,
        N_("Rows to leave out"),
        N_("The rows to leave out: labels, or numbers counted from below the header."),
        is_common=True,
    )
    where: str | None = option(
        None,
        replace(TEXT, placeholder="CONDITIONS"),
        Section.COLUMNS,
        N_("Rows to keep"),
        N_("Conditions that a row must meet, such as Class=A,B or Class<>QC and Year>=2021."),
        is_common=True,
    )
    average: str | None = option(
        None,
        COLUMN,
        Section.COLUMNS,
        N_("Average rows by"),
        N_("A column. Rows with the same value in it become their mean."),
    )
    min_present: float | None = option(
        None,
        number(0, 1),
        Section.COLUMNS,
        N_("Least share of values"),
        N_("A column with a smaller share of measured values is left out: 0 to 1, such as 0.8."),
    )
    missing: str = option(
        "drop",
        one_of("drop", "impute", "error"),
        Section.COLUMNS,
        N_("Incomplete rows"),
        N_("drop leaves out a row with a missing value, impute fills it in, and error stops."),
        is_common=True,
    )
    id: str | None = option(
        None, COLUMN, Section.COLUMNS, N_("Row labels"), N_("The column that labels the rows.")
    )
    weights: str | None = option(
        None,
        COLUMN,
        Section.COLUMNS,
        N_("Case weights"),
        N_("The column of case weights."),
        is_common=True,
    )
    folds: str | None = option(
        None,
        COLUMN,
        Section.VALIDATION,
        N_("Column of folds"),
        N_("The column that names each row's fold."),
    )
    replicates: str | None = option(
        None,
        Kind(_column_or_none, ("auto", "none"), "auto|none|COLUMN"),
        Section.VALIDATION,
        N_("Column naming each sample"),
        N_("Replicates share a fold: auto finds them; or none, or the column that names samples."),
    )
    test: str | None = option(
        None,
        COLUMN,
        Section.VALIDATION,
        N_("Test rows"),
        N_(
            "The column that marks the test rows with TRUE, 1 or test; or a share such as 25%, "
            "which Kennard-Stone splits off. They shape no model."
        ),
    )
    group: str | None = option(
        None,
        COLUMN,
        Section.CHARTS,
        N_("Colour by group"),
        N_("The column that colours the rows in charts."),
        is_common=True,
    )
    header: bool | None = option(
        None,
        BOOLEAN,
        Section.READING,
        N_("Header row"),
        N_("Whether the first row holds the names: auto, TRUE or FALSE."),
    )
    samples: str | None = option(
        None,
        one_of("rows", "columns"),
        Section.READING,
        N_("Samples are in"),
        N_("rows or columns. auto means rows, and asks if the table looks otherwise."),
    )
    decimal: str | None = option(
        None,
        one_of("point", "comma"),
        Section.READING,
        N_("Decimal mark"),
        N_("The decimal mark in numbers stored as text: auto, point or comma."),
    )
    below_detection: str | None = option(
        None,
        one_of("replace", "missing"),
        Section.READING,
        N_("Values below detection"),
        N_(
            "Cells such as <0.5 and n.d.: replace (with 0.65 times the limit) or missing. "
            "auto replaces them, and asks if n.d. may mean not determined."
        ),
    )
    totals: str = option(
        "auto",
        one_of("auto", "keep", "drop"),
        Section.READING,
        N_("Rows of totals"),
        N_(
            "Rows that are the others' sum or average: auto sets them aside, and asks if in "
            "doubt; drop does not ask; keep uses them."
        ),
    )
    gap_codes: tuple[str, ...] = option(
        (),
        several(Kind(str.strip, placeholder="CODE")),
        Section.READING,
        N_("Codes for a missing value"),
        N_("What means no value, besides a blank: auto, none, or codes such as -999,n.a."),
    )
    matrix: bool | None = option(
        None,
        BOOLEAN,
        Section.READING,
        N_("Correlation or covariance matrix"),
        N_("Whether the table is a correlation or covariance matrix: auto, TRUE or FALSE."),
    )
    sample_size: int | None = option(
        None,
        whole(3, MOST_ROWS),
        Section.READING,
        N_("Rows behind the matrix"),
        N_("The number of rows that a correlation or covariance matrix was computed from."),
    )

    test_rows: tuple[int, ...] = ()  # no option: the rows that a share in `test` has come to mean

    @property
    def test_share(self) -> float | None:
        """The share that `test` gives in the place of a column. A cell holds 25% as 0.25."""
        share = as_number((self.test or "").replace(",", "."))
        if share is None or (share >= 1 and "%" not in str(self.test)):
            return None
        if not 0 < share < 1:
            raise InputError(_("A share in `test` must lie between 0% and 100%, as in `test=25%`."))
        return share

    @property
    def zeros_are_undetected(self) -> bool:
        """Whether a 0 in x stands for a value below detection."""
        return False
