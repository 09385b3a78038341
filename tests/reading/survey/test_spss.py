import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from typer.testing import CliRunner

import xlpls
from tests.reading.survey.helpers import columns, opinions, roles
from xlpls.cli.commands import app
from xlpls.reading.files.loading import read_file

RATINGS = opinions(3).astype(float)
RATINGS[0, :7] = 8
BEST_FIRST = dict(enumerate(["満足", "やや満足", "普通", "やや不満", "不満"], 1)) | {
    8: "店を変えた"
}


@pytest.fixture
def sav(tmp_path):
    frame = pd.DataFrame({"v1": RATINGS[0], "v2": RATINGS[1], "v3": RATINGS[2]})
    frame["v4"] = np.resize([1.0, 2.0, 3.0, 4.0], 400)
    pyreadstat.write_sav(
        frame,
        tmp_path / "in.sav",
        column_labels=["味", "価格", None, "来店手段"],
        variable_value_labels={
            "v1": BEST_FIRST,
            "v2": BEST_FIRST,
            "v3": {1: "Poor", 5: "Excellent"},
            "v4": dict(enumerate(["徒歩", "車", "電車", "バス"], 1)),
        },
        missing_ranges={"v1": [8]},
    )
    return tmp_path / "in.sav"


def test_labels_name_the_items_and_set_their_direction(sav):
    cells = read_file(sav, labelled=True).cells
    assert roles(cells) == ["item", "item", "item", "category"]
    assert columns("CODE", cells) == {
        "味": [None] * 7 + (6 - RATINGS[0, 7:]).tolist(),
        "価格": (6 - RATINGS[1]).tolist(),
        "v3": RATINGS[2].tolist(),
    }


def test_other_analyses_get_the_codes(sav):
    header, first, *_rest = read_file(sav).cells
    assert (header, first) == (["v1", "v2", "v3", "v4"], [None, *RATINGS[1:, 0], 1])


def test_the_command_takes_a_variable_s_name(sav):
    assert CliRunner().invoke(app, ["survey", str(sav), "--outcome", "v2"]).exit_code == 0
    rows = openpyxl.load_workbook(sav.with_name("in_survey.xlsx"))["Codebook"].values
    assert any("v2. 価格" in row and "outcome" in row for row in rows)


def test_a_damaged_file_is_refused(sav):
    sav.write_bytes(sav.read_bytes()[:300])
    with pytest.raises(xlpls.InputError, match="cannot be read as an SPSS file"):
        read_file(sav)
