"""Settings that a table plainly calls for. They are offered, and never applied unasked."""

import re
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from xlpls.cells import folded, tidy
from xlpls.core.arrays import Indices
from xlpls.language import _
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
# Who or what repeats the measurement of each product. Two crossed columns alone are any experiment.
_REPEATER = re.compile(
    r"""(judge|panell?ist|assessor|taster|rater|juge|consumer|batch|パネル|パネリスト|評価者|バッチ
    | 评价员|品评员|评委|批次)s? [\W_]* (id|no\.?|number|name|code|番号|编号)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FEWEST_LEVELS = 3  # the means of two products have no components
_CROSSED = 0.9  # the share of all pairs that occur, since a judge may miss a product
_MOST_CLASSES = 50
_FIRST_COLUMNS = 10  # where a table has the codes of its design


def offers(data: Dataset, options: Options) -> Iterator[Remark]:
    if not data.roles:
        return
    frame, roles = data.x.frame, data.roles
    labels = [column for column, why in roles.others.items() if why in (IS_TEXT, IS_COUNTER)]
    labels += filter(None, [roles.group, roles.label, roles.replicates, roles.folds])
    response = [(data.y.frame, data.y.columns[0])] if data.y and data.classes else []
    if not options.where:
        for column in dict.fromkeys([*response, *labels]):
            yield from _check_samples(data, column, column in response)
    if not (options.average or data.y):
        first = [(frame, j) for j in range(min(len(frame.names), _FIRST_COLUMNS))]
        yield from _crossed(data, list(dict.fromkeys([*labels, *first])))


def _check_samples(data: Dataset, column: Column, is_response: bool) -> Iterator[Remark]:
    """A class of pooled quality-control samples or blanks, among others."""
    frame, j = column
    if not (frame.headers and j in frame.worded):
        return
    cells = dict.fromkeys(frame.worded[j][1][data.rows.used].tolist())
    classes = (
        [tidy(cell) for cell in cells if isinstance(cell, str)]
        if len(cells) <= _MOST_CLASSES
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


def _crossed(data: Dataset, columns: list[Column]) -> Iterator[Remark]:
    """Judges who each rate every product. Of several such columns, the product has most levels."""
    names = {column: column[0].names[column[1]] for column in columns}
    if not (judges := [c for c in columns if _REPEATER.fullmatch(tidy(names[c]))]):
        return
    levels = {column: _levels(data, column) for column in columns}
    found = [
        (
            product[1] in product[0].worded,
            int(levels[product].max()) + 1,
            names[judge],
            names[product],
        )
        for judge, product in permutations(columns, 2)
        if judge in judges and product not in judges and _cross(levels[judge], levels[product])
    ]
    if found:
        _is_text, count, judge, product = max(found, key=lambda each: each[:2])
        text = _(
            "Each {judge} has a row for each {product}. To compare the {count:,} means of "
            "{product} instead of single rows, say `average={product}`.",
            judge=judge,
            product=product,
            count=count,
        )
        yield Remark(_("Averaging"), text, Weight.ADVICE)


def _levels(data: Dataset, column: Column) -> Indices:
    return np.unique(data.texts(column), return_inverse=True)[1]


def _cross(judges: Indices, products: Indices) -> bool:
    """Whether nearly every pair occurs equally often, as by design and never by chance."""
    counts = np.unique(judges * (products.max() + 1) + products, return_counts=True)[1]
    pairs = (judges.max() + 1) * (products.max() + 1)
    is_even = np.bincount(counts).max() >= _CROSSED * pairs
    return bool(is_even and judges.max() > 0 and products.max() + 1 >= _FEWEST_LEVELS)
