import csv
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import xlpls
from xlpls.analyses.survey.options import SurveyOptions
from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range
from xlpls.reading.survey.reader import code_export

EXPORTS = Path(__file__).with_name("exports")
GOOGLE_FORMS = Path(xlpls.__file__).with_name("samples") / "survey.csv"
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def export(name):
    return [list(row) for row in read_file(EXPORTS / name).cells]


def saved(cells, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(cells)
    return path


def sheet(columns, rows=60):
    """A header, then each column's answers over and over."""
    repeated = [islice(cycle(answers), rows) for answers in columns.values()]
    return [list(columns), *map(list, zip(*repeated, strict=True))]


def coded(cells, options=None, scale_labels=None):
    return code_export(Range(cells), SurveyOptions.read(options), scale_labels)


def roles(cells, options=None):
    return [entry.role.word for entry in coded(cells, options).codebook]


def first_values(cells, count, options=None, scale_labels=None):
    """SURVEY_CODE's first values, by item."""
    return {name: v[:count] for name, v in columns("CODE", cells, scale_labels, options).items()}


def columns(formula, *arguments):
    header, *body = xlpls.call(f"SURVEY_{formula}", *arguments)
    return {name: [row[j] for row in body] for j, name in enumerate(header) if j}


def findings(cells, options=None, scale_labels=None):
    table = xlpls.call("SURVEY_FINDINGS", cells, scale_labels, None, options)
    return "\n".join(f"{topic}: {text}" for topic, text in table[1:])


def opinions(count, people=400, points=5, middle=None, seed=0):
    """Correlated ratings from 1 to `points`, a row for each item."""
    rng = np.random.default_rng(seed)
    latent = 0.75 * rng.normal(size=people) + 0.66 * rng.normal(size=(count, people))
    centre = (points + 1) / 2 if middle is None else middle
    return np.clip(np.rint(centre + latent * points / 4), 1, points).astype(int)


def table(columns):
    """A header, then the columns as they are."""
    lists = [np.asarray(column).tolist() for column in columns.values()]
    return [list(columns), *map(list, zip(*lists, strict=True))]


def grid(answers, items="ABCDE", people=400, seed=0):
    """A grid whose answers follow one opinion, lowest first."""
    ratings = opinions(len(items), people, len(answers), seed=seed)
    worded = np.array(answers, dtype=object)[ratings - 1]
    return table({f"Tell us about it. [{i}]": row for i, row in zip(items, worded, strict=True)})


def replying(cells, *replies):
    """The list of doubts with these replies, above the codebook, as on a report's sheet."""
    header, *lines = xlpls.call("SURVEY_DOUBTS", cells)
    for line, reply in zip(lines, replies, strict=True):
        line[1] = reply
    rows = [header, *lines, [], *xlpls.call("SURVEY_CODEBOOK", cells)]
    return [[*row, *[None] * (8 - len(row))] for row in rows]
