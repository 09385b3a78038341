"""The copy that goes to the client: what it holds, what it doesn't, and how it prints."""

import re
import zipfile

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.reading.survey.helpers import AGREE, opinions, saved, table
from tests.support import named_tables, run
from tests.workbooks.drawn import charts_of

PEOPLE, ITEMS = 500, 36
SITES = np.repeat(["Board", "North", "South"], [2, 298, 200])
*RATINGS, OVERALL, LIKELY = opinions(ITEMS + 2, PEOPLE)
RATINGS = np.clip(np.array(RATINGS) + (SITES == "South") * (np.arange(ITEMS) < 3)[:, None], 1, 5)
LIKELY = 2 * LIKELY - np.arange(PEOPLE) % 3
STATEMENTS = [
    f"Topic {j} was handled, all things considered, in the way that I had been led to expect {j}"
    for j in range(ITEMS)
]
ANSWERS = {
    "Member": [f"M{70000 + i}" for i in range(PEOPLE)],
    "Site": SITES,
    "Weight": 1 + np.arange(PEOPLE) / 7919,
    **{
        f"Do you agree? [{text}]": np.array(AGREE)[own - 1]
        for text, own in zip(STATEMENTS, RATINGS, strict=True)
    },
    "Overall": OVERALL,
    "Would you recommend us?": LIKELY,
    "Came by": np.where(np.arange(PEOPLE) % np.where(SITES == "South", 8, 2), "Car", "Bus"),
    "Comments": [f"Zelda said {i} things" for i in range(PEOPLE)],
}


def written(folder, *flags):
    file, path = saved(table(ANSWERS), folder / "s.csv"), folder / "client.xlsx"
    done = run("survey", file, "--outcome=Overall", "--by=Site", "--client", "-o", path, *flags)
    assert done.exit_code == 0, done.output
    return path


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return written(tmp_path_factory.mktemp("client"))


def texts(path):
    cells = (cell for sheet in openpyxl.load_workbook(path) for row in sheet.rows for cell in row)
    return [cell.value for cell in cells if cell.data_type == "s"]


def test_no_part_of_the_file_holds_a_respondent(tmp_path):
    path = written(tmp_path, "--weights=Weight")
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, part in parts.items():
        assert not re.search(r"M70\d\d\d|Zelda|Board", part), name
        assert f"{ANSWERS['Weight'][77]:.12f}"[:12] not in part, name
        assert all(int(count) < 100 for count in re.findall(r'ptCount val="(\d+)"', part)), name
    assert sum("charts/chart" in name for name in parts) > 6
    book = openpyxl.load_workbook(path)
    assert [sheet.title for sheet in book if sheet.sheet_state != "visible"] == ["Chart data"]
    assert all(sheet.max_row < PEOPLE / 2 and sheet.max_column < PEOPLE / 2 for sheet in book)


def test_it_has_the_report_and_no_working_notes(copy):
    assert openpyxl.load_workbook(copy).sheetnames == [
        *("Summary", "Answers", "Drivers", "Segments", "Structure", "Chart data")
    ]
    for text in texts(copy):
        assert not re.search(r"codebook|Setup|run again|RC\d|\b[a-z_]{2,}=", text), text


def test_short_labels_stand_in_every_table_chart_and_sentence(tmp_path):
    short = {text: f"T{j}" for j, text in enumerate(STATEMENTS)}
    short |= {"Site": "Branch", "Came by": "Travel", "Would you recommend us?": "Advocacy"}
    header, *rows = xlpls.call("SURVEY_CODEBOOK", table(ANSWERS))
    rows = [[*row[:6], short.get(row[6], row[6])] for row in rows]
    path = written(tmp_path, "--codebook", saved([header, *rows], tmp_path / "codebook.csv"))
    shown = " ".join([*texts(path), *(chart.title for chart in charts_of(path))])
    assert all(label in shown for label in short.values())
    assert not re.search("all things|Site|Came by|recommend us", shown)


def test_its_maker_is_still_told_what_was_assumed(tmp_path):
    file = saved(table({name: ANSWERS[name] for name in ("Site", "Overall")}), tmp_path / "s.csv")
    assert "best=low" in run("survey", file, "--client").output
    assert not any("best" in text for text in texts(tmp_path / "s_client.xlsx"))


def test_drivers_are_sorted_and_lie_within_their_intervals(copy):
    header, *rows = named_tables(copy)["tbl_survey_drivers"]
    assert header[1:6] == ["Rank", "Quadrant", "Share of R²", "Lower 95%", "Upper 95%"]
    ranks, shares, lower, upper = np.array([[row[1], *row[3:6]] for row in rows], dtype=float).T
    assert ranks.tolist() == list(range(1, ITEMS + 2))
    assert (np.diff(shares) <= 0).all()
    assert shares.sum() == pytest.approx(1)
    assert ((lower < shares) & (shares < upper)).all()
    [bars] = next(c for c in charts_of(copy)[2:] if c.title == "Drivers: Overall").series
    assert bars.y == pytest.approx(shares[:20])


def test_distributions_are_headed_by_their_wordings_and_every_item_is_drawn(copy):
    assert named_tables(copy)["tbl_survey_distribution"][0][1:] == AGREE
    charts = [c for c in charts_of(copy) if c.title == "How people answered: Do you agree?"]
    assert all([series.name for series in chart.series] == AGREE for chart in charts)
    drawn = [share for chart in charts for share in chart.series[-1].y]
    assert sorted(drawn) == pytest.approx(sorted((RATINGS == 5).mean(axis=1)))


def test_the_charts_of_segments_draw_their_shares(copy):
    charts = {chart.title.partition(":")[0]: chart.series for chart in charts_of(copy)}
    members = [SITES != "", SITES == "North", SITES != "North"]
    detractors, _passives, promoters = charts["Promoters and detractors"]
    assert promoters.y == pytest.approx([np.mean(LIKELY[own] >= 9) for own in members])
    assert detractors.y == pytest.approx([np.mean(LIKELY[own] <= 6) for own in members])
    north, _south = charts["Where the segments differ most"]
    expected = np.mean(RATINGS[:3, members[1]] >= 4, axis=1)
    assert sorted(north.y) == pytest.approx(sorted(expected))


def test_what_differs_is_marked(copy):
    book = openpyxl.load_workbook(copy)

    def marks(sheet):
        found = {
            str(row[0].value).strip(): "".join(
                re.findall("[▲▼]", "".join(c.number_format.split(";")[0] for c in row))
            )
            for row in book[sheet].rows
        }
        return {label: own for label, own in found.items() if own}

    assert [*marks("Segments").values()] == ["▼▲▼▲"] * 3  # the means, then the top-two shares
    assert marks("Answers") == {"Car": "▼▲", "Bus": "▲▼"}


def test_it_prints_on_few_pages_that_cut_no_chart(copy):
    pages = 0
    for sheet in openpyxl.load_workbook(copy).worksheets[:-1]:
        areas = re.findall(r"\$(\d+):\$[A-Z]+\$(\d+)", sheet.print_area)
        ends = [int(bottom) for _top, bottom in areas]
        tops = np.cumsum([0, *(sheet.row_dimensions[i].height or 15.75 for i in range(1, 600))])
        for chart in sheet._charts:
            top = tops[chart.anchor._from.row]
            bottom = top + chart.anchor.ext.height / 12700
            assert not any(top < tops[end] < bottom for end in ends), sheet.title
        pages += len(areas)
    assert 5 <= pages <= 15


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_sentences_have_their_own_punctuation(tmp_path, language):
    for _topic, text in named_tables(written(tmp_path, "--language", language))["tbl_headlines"][
        1:
    ]:
        outside_names = re.sub("「.*?」|“.*?”", "", text)
        assert text.endswith("。"), text
        assert not re.search(r"[,.:;] |[()]", outside_names), text


def test_without_drivers_the_cover_shows_the_top_of_a_long_grid(tmp_path):
    grid = {name: own for name, own in ANSWERS.items() if name.startswith("Do you agree")}
    assert run("survey", saved(table(grid), tmp_path / "s.csv"), "--client").exit_code == 0
    chart = charts_of(tmp_path / "s_client.xlsx")[0]
    assert chart.title == "The top 10 of 36 ratings"
    lower = np.array([series.y for series in chart.series[:3]]).T @ [1, 1, 0.5]
    expected = np.mean(RATINGS < 3, axis=1) + np.mean(RATINGS == 3, axis=1) / 2
    assert lower == pytest.approx(np.sort(expected)[:10])
