"""Settings that a table plainly calls for. They are offered, and never applied unasked."""

import re
from collections.abc import Iterator
from itertools import chain, islice, permutations

import numpy as np

from xlpls.cells import folded, tidy
from xlpls.core.arrays import Indices, ratio
from xlpls.language import _, sentences
from xlpls.reading.columns.categories import MOST_CLASSES, holds_text
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.roles import Column
from xlpls.reading.columns.usable import IS_COUNTER, IS_TEXT
from xlpls.reading.dataset import Dataset
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark, Weight

_CHECK_SAMPLE = re.compile(
    r"""(pooled[\W_]*)?qcs?([\W_]*(pool(ed)?|samples?))? | quality[\W_]control
    | ((solvent|extraction|process|method|reagent)[\W_]*)?blanks?
    | ブランク | 空白(样品?)? | 质控(样品?)?""",
    re.IGNORECASE | re.VERBOSE,
)
# Who or what repeats the measurement of each product.
_JUDGE = re.compile(
    r"""(judge|panell?ist|assessor|taster|rater|expert|evaluator|juge|consumer|batch|パネル|パネリスト|評価者|バッチ
    | 评价员|品评员|评委|批次)s? [\W_]* (id|no\.?|number|name|code|番号|编号)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FEWEST_LEVELS = 3  # the means of two products have no components
_PANEL = 5  # judges, and products. Unless a header says so, fewer are an experiment's levels
_FEWEST_VARIABLES = 3  # with fewer, crossed columns are the factors of an ordinary experiment
_CROSSED = 0.9  # the share of all pairs that occur, since a judge may miss a product
_FIRST_COLUMNS = 10  # where a table has the codes of its design


def offers(data: Dataset, options: Options) -> Iterator[Remark]:
    if not data.roles:
        return
    roles = data.roles
    labels = [column for column, why in roles.others.items() if why in (IS_TEXT, IS_COUNTER)]
    labels += filter(None, [roles.group, roles.label, roles.replicates, roles.folds])
    response = [(data.y.frame, data.y.columns[0])] if data.y and data.classes else []
    if not options.where:
        found = (_check_samples(data, c, c in response) for c in [*response, *labels])
        yield from islice(chain.from_iterable(found), 1)
    if not (options.average or data.y):
        yield from _crossed(data, labels)


def _check_samples(data: Dataset, column: Column, is_response: bool) -> Iterator[Remark]:
    """A class of pooled quality-control samples or blanks, among others."""
    frame, j = column
    if not (frame.headers and j in frame.worded):
        return
    cells = dict.fromkeys(frame.worded[j][1][data.rows.used].tolist())
    classes = (
        [tidy(cell) for cell in cells if isinstance(cell, str)]
        if len(cells) <= MOST_CLASSES
        else []
    )
    checks = list({folded(c): c for c in classes if _CHECK_SAMPLE.fullmatch(c)}.values())
    is_quebec = "ON" in classes  # as QC is beside Ontario
    if checks and len(classes) > len(checks) and not is_quebec:
        text = _(
            "{name} has {classes}, which may be checks of the method and no samples. They shape "
            "the model like any other row. To leave them out, say `where={condition}`.",
            name=listed([frame.names[j]]),
            classes=listed(checks),
            condition=f"{frame.names[j]}<>{','.join(checks)}",
        )
        yield Remark(_("Check samples"), text, Weight.CAUTION if is_response else Weight.ADVICE)


def _crossed(data: Dataset, labels: list[Column]) -> Iterator[Remark]:
    """Judges who each rate every product, on several variables.

    A header says which column has the judges, or else it is the one whose means differ less.
    """
    frame = data.x.frame
    first = [(frame, j) for j in range(min(len(frame.names), _FIRST_COLUMNS))]
    names = {column: column[0].names[column[1]] for column in [*labels, *first]}
    named = [column for column, name in names.items() if _JUDGE.fullmatch(tidy(name))]
    texts = [c for c in names if c in labels and holds_text(*c, data.rows.used)]
    columns = list(names) if named else texts
    if len(columns) < 2 or len(data.x.columns) < _FEWEST_VARIABLES:
        return
    levels = {column: _levels(data, column) for column in columns[: 2 * _FIRST_COLUMNS]}
    pairs = [
        (judge, product)
        for judge, product in permutations(levels, 2)
        if (judge in named or not named)
        and product not in named
        and _cross(levels[judge], levels[product], bool(named))
    ]
    if pairs:
        judge, product = max(pairs, key=lambda p: (p[1] in labels, _between(data, levels[p[1]])))
        text = _(
            "Each {judge} has a row for each {product}. To compare the {count:,} means of "
            "{product} instead of single rows, say `average={product}`.",
            judge=names[judge],
            product=names[product],
            count=levels[product].max() + 1,
        )
        if judge[0] is frame and judge[1] in data.x.columns:
            text = sentences(text, _("Add `exclude={judge}`.", judge=names[judge]))
        yield Remark(_("Averaging"), text, Weight.ADVICE)


def _between(data: Dataset, levels: Indices) -> float:
    """The variance of the levels' means, as a share of each variable's own, summed."""
    x = data.x.values
    means = np.array([x[levels == level].mean(axis=0) for level in range(levels.max() + 1)])
    return float(np.nansum(ratio(means.var(axis=0), x.var(axis=0))))


def _levels(data: Dataset, column: Column) -> Indices:
    return np.unique(data.texts(column), return_inverse=True)[1]


def _cross(judges: Indices, products: Indices, is_named: bool) -> bool:
    """Whether the pairs occur equally often, as they do by design and never by chance."""
    fewer, more = sorted([int(judges.max()) + 1, int(products.max()) + 1])
    counts = np.unique(judges * more + products, return_counts=True)[1]
    even = int(np.bincount(counts).max()) / (fewer * more)
    if is_named:
        return even >= _CROSSED and fewer >= _FEWEST_LEVELS
    return even == 1 and fewer >= _PANEL and more <= MOST_CLASSES
