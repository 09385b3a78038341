"""A table that can be read in more than one way, so that only the user can say which is meant."""

from typing import NamedTuple

from xlpls.errors import InputError


class Alternative(NamedTuple):
    """One way to read the table, and the setting that chooses it."""

    label: str  # a short answer in the user's language, such as "999 is a missing value"
    option: str
    value: str  # as it is typed on Setup. It takes the place of the option's present value


class AmbiguityError(InputError):
    """The message names the cell and the setting for each alternative.

    A macro asks the `question` instead, offers the `alternatives`, and writes the answer on Setup.
    """

    def __init__(self, message: str, question: str, *alternatives: Alternative) -> None:
        super().__init__(message)
        self.question = question
        self.alternatives = alternatives

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Lets the error cross between processes, as in scikit-learn's parallel searches."""
        return type(self), (str(self), self.question, *self.alternatives)
