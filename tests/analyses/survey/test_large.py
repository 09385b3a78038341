import numpy as np

import xlpls
from tests.reading.survey.helpers import opinions, table
from xlpls.reading.files.loading import read_file
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report


def test_a_long_survey_s_answers_keep_their_cells_in_the_report(tmp_path):
    ratings = opinions(5, people=20_100).astype(object)
    ratings[np.random.default_rng(0).random(ratings.shape) < 0.05] = None
    ids = [f"P{i:05}" if i % 2 else f"P&{i:05}" for i in range(20_100)]
    cells = table({"ID": ids} | dict(zip("ABCDE", ratings, strict=True)))
    write_report("survey", {"data": Range(cells)}, tmp_path / "out.xlsx", {})
    written = read_file(tmp_path / "out.xlsx", "Respondents").cells[-200:]
    assert [row[-6:] for row in written] == cells[-200:]


def test_more_items_than_can_be_analysed_can_still_be_coded():
    ratings = np.random.default_rng(0).integers(1, 6, (40, 320))
    coded = xlpls.call("SURVEY_CODE", [[f"Item {j}" for j in range(320)], *ratings.tolist()])
    assert [row[1:] for row in coded[1:]] == ratings.tolist()
