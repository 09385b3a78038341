"""The scales of ratings that are numbers already, as SURVEY_ALPHA and SURVEY_DRIVERS take them."""

import numpy as np

from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.usable import Variables
from xlpls.reading.frame import Frame
from xlpls.reading.survey.answers import FEWEST_POINTS, HIGHEST, MOST_POINTS, REACH, answer_kind
from xlpls.reading.survey.options import RatingOptions
from xlpls.reading.survey.scales.ends import LONG_SCALE, Tally, bare_scales, off_scale, undirected

_SAMPLED_ROWS = 200  # enough to tell a column of answers from one of names


def rated(parts: list[Variables], options: RatingOptions) -> list[tuple[Array, Array]]:
    """For each part: its values with the best answer highest, and its columns' scale ends."""
    columns = [(part.frame, j) for part in parts for j in part.columns]
    tallies = {place: _tally(frame, j) for place, (frame, j) in enumerate(columns)}
    scales = bare_scales({place: tally for place, tally in tallies.items() if tally}, options.scale)
    values = np.hstack([part.values for part in parts])
    ends = np.full((len(columns), 2), np.nan)
    for place, scale in scales.items():
        if scale.points >= FEWEST_POINTS:
            ends[place] = scale.low, scale.high
    if options.best == "low":
        turned = undirected(scales)
        values[:, turned] = ends[turned].sum(axis=1) - values[:, turned]
    cuts = np.cumsum([len(part.columns) for part in parts])[:-1]
    return list(zip(np.hsplit(values, cuts), np.vsplit(ends, cuts), strict=True))


def refuse_texts(frame: Frame) -> None:
    """Refuse answers in words, which would otherwise be passed over as a column of labels."""
    for j in frame.worded:
        texts = frame.texts(j)[:_SAMPLED_ROWS]
        worded = [row for row, text in enumerate(texts) if answer_kind(text) == "wording"]
        if 2 * len(worded) > sum(map(bool, texts)):
            message = _(
                "{where} holds the answer “{text}”. Turn answers into numbers with SURVEY_CODE "
                "first.",
                where=frame.where(worded[0], j),
                text=texts[worded[0]],
            )
            raise InputError(message)


def _tally(frame: Frame, j: int) -> Tally | None:
    column = frame.numbers[:, j]
    given = column[~np.isnan(column)]
    numbers, counts = (
        part[: 2 * MOST_POINTS].tolist() for part in np.unique(given, return_counts=True)
    )
    off = off_scale(set(numbers), set(LONG_SCALE), len(given))
    points = set(numbers) - off
    if not points or not points <= set(range(-REACH, HIGHEST + 1)):
        return None
    # With two points, -1 and 1 are as likely a yes and a no.
    for code in sorted(code for code in off if abs(code) > REACH or len(points) >= FEWEST_POINTS)[
        :1
    ]:
        raise InputError(
            _(
                "{where} holds {code:g}, which lies off the rating scale and probably means “no "
                "answer”. Clear it, or pass the data through SURVEY_CODE.",
                where=frame.where(int(np.argmax(column == code)), j),
                code=code,
            )
        )
    return Tally(dict(zip(numbers, counts, strict=True)))
