"""What a regression method must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from xlpls.core.block import Block
from xlpls.core.methods.components import Components
from xlpls.core.methods.training import TrainingSets
from xlpls.core.models import Regression

# From training sets, the number of components, and whether to keep their vectors.
Algorithm: TypeAlias = Callable[[TrainingSets, int, bool], Components]


class Batched(NamedTuple):
    """A way to fit many training sets at once."""

    algorithm: Algorithm
    vectors: int  # about how many vectors over the variables each set holds meanwhile


@dataclass(frozen=True)
class Method(ABC):
    name: str

    # Whether y has a part in choosing the components, as in PLS.
    guided_by_y: ClassVar[bool]
    # Whether each fold of wide data may need a full decomposition of its own.
    refits_wide_folds: ClassVar[bool] = False

    @abstractmethod
    def fit(self, x: Block, y: Block, ncomp: int, fits: int = 1) -> Regression:
        """The model with `ncomp` components, or with as many as x has.

        `fits` is how many fits of this x will follow, and can share the cost of compressing it.
        """

    @abstractmethod
    def batched(self, x: Block, ncomp: int) -> Batched | None:
        """How to fit the folds of this data together, or None if refitting each is quicker."""
