"""All that a macro can ask of a spreadsheet program.

Calc's extension, Excel's VBA and `--active` each carry out every one of these, which a test checks.
Arguments are always texts. Rows and columns count from 1. A verb that can be refused, as by a
protected workbook, returns "" or what went wrong.
"""

from abc import ABC, abstractmethod

from xlpls.cells import Cells


class Host(ABC):
    # Reading the active workbook

    @abstractmethod
    def active(self) -> str:
        """The name of the active sheet."""

    @abstractmethod
    def selection(self) -> list[tuple[int, int, Cells]]:
        """Each selected area's first row, first column and cells, trimmed to the cells in use.

        One selected cell stands for the region around it.
        """

    @abstractmethod
    def hidden(self, sheet: str, first: str, count: str) -> list[bool]:
        """For each of these rows, whether it is hidden."""

    @abstractmethod
    def sheets(self, count: str) -> list[tuple[str, Cells]]:
        """Each sheet's name and first rows, in order."""

    @abstractmethod
    def sheet(self, name: str) -> Cells:
        """The sheet's cells, from A1."""

    @abstractmethod
    def names(self) -> list[tuple[str, str]]:
        """(name, "") for each sheet, and (name, its reference) for each defined name."""

    @abstractmethod
    def formulas(self, *texts: str) -> list[tuple[str, str]]:
        """The place and text of each formula that holds one of these texts.

        It may be a cell's, a defined name's or a chart's. A sheet is skipped if its name is among
        the texts. The place is for the user to read: Sheet1!B2, or the name of the name or chart.
        """

    @abstractmethod
    def folders(self) -> list[str]:
        """The workbook's file name, its folder, and the default folder for documents."""

    # Talking to the user. A question or a wait that is cancelled returns None.

    @abstractmethod
    def inform(self, text: str) -> None:
        """Show a message."""

    @abstractmethod
    def confirm(self, question: str) -> bool | None:
        """Yes, or No, which is the default."""

    @abstractmethod
    def ask(self, question: str) -> str | None:
        """The text typed."""

    @abstractmethod
    def pick(self, question: str, *items: str) -> list[bool] | None:
        """For each item, whether it is the one picked. The first is the default."""

    @abstractmethod
    def choose(self, question: str, *items: str) -> list[bool] | None:
        """For each item, whether it is among those chosen."""

    @abstractmethod
    def progress(self, text: str) -> bool | None:
        """Show the text in the status bar until the macro ends, and return True."""

    # Changing the active workbook

    @abstractmethod
    def insert(self, path: str, after: str) -> str:
        """Add that workbook's sheets and names after this sheet, and show the first of them.

        Hidden sheets stay hidden. If the open file can't hold them, as a CSV file can't, they go
        into a new workbook after a copy of the active sheet, and that becomes the active one.
        """

    @abstractmethod
    def define(self, name: str, sheet: str, address: str) -> None:
        """Give these cells that name. If the name exists, formulas that use it now read them."""

    @abstractmethod
    def set_formulas(self, *texts: str) -> str:
        """Give each of the last `formulas` its new text, or with "" leave it as it is."""

    @abstractmethod
    def rename_sheet(self, old: str, new: str) -> str:
        """References to the sheet follow it."""

    @abstractmethod
    def delete_sheets(self, *names: str) -> str:
        """Without asking."""

    @abstractmethod
    def delete_names(self, *names: str) -> None:
        """Defined names, that is."""

    # Files

    @abstractmethod
    def save_copy(self, folder: str) -> str:
        """Save a copy of the workbook there, and return its path."""

    @abstractmethod
    def open(self, path: str) -> None:
        """Open that workbook."""

    @abstractmethod
    def unlock_addin(self) -> str:
        """Let go of the add-in so that it can be rewritten, and return its file or its folder."""
