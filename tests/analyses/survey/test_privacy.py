"""No copy that is passed on lets a small group be seen or worked out, over seeded surveys."""

import re
import zipfile

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.reading.survey.helpers import columns, findings, opinions, saved, table
from tests.support import named_tables, run
from xlpls.analyses.survey.privacy.small_groups import shown_cells, shown_groups

SITES = np.array(["North", "South", "East", "Board", "Audit", None])
GENDERS = np.array(["Woman", "Man", "Nonbinary", "Agender", None])
TOOLS = np.array(["Laptop", "Tablet", "Wheelchair", "Badge"])


def staff_survey(seed):
    """Its answers and a `min_base`. Groups of every size from none up come by chance."""
    rng = np.random.default_rng(seed)
    people, least = int(rng.integers(90, 260)), int(rng.choice([5, 10, 10, 20]))

    def drawn(answers, common):
        few = rng.choice([0, 1, 2, least - 1, least, least + 3], len(answers) - common)
        rest = rng.choice(answers[:common], people - few.sum())
        return rng.permutation(np.r_[np.repeat(answers[common:], few), rest])

    site = drawn(SITES, 2)
    pay, boss, desk, overall = opinions(4, people, seed=seed).astype(object)
    boss[rng.random(people) < np.where(site == rng.choice(SITES[:3]), 0.9, 0.05)] = None
    ticks = rng.random((people, 4)) < [0.6, 0.3, rng.choice([0.02, 0.1]), rng.choice([0.5, 0.98])]
    answers = {"Site": site, "Gender": drawn(GENDERS, 2)}
    answers |= {"Pay": pay, "Boss": boss, "Desk": desk, "Overall": overall}
    return answers | {"Tools": [", ".join(TOOLS[own]) for own in ticks]}, least


def is_small(count, least):
    return 0.5 < count < least - 0.5


def solvable(cells, row_totals, column_totals):
    """What subtraction gives: the blanks of each line together, and each blank that they fix."""
    blanks = np.argwhere(np.isnan(cells))
    rests = np.r_[row_totals - np.nansum(cells, axis=1), column_totals - np.nansum(cells, axis=0)]
    lines = np.vstack([blanks[:, k] == np.arange(cells.shape[k])[:, None] for k in (0, 1)]) * 1.0
    inverse = np.linalg.pinv(lines)
    return [*rests, *(inverse @ rests)[np.isclose(np.diag(inverse @ lines), 1)]]


def counts_in_reach(lines):
    """Every count of people that one question's lines show, or that can be solved for."""
    (heading, _count, _share, *bases), *answers = lines
    everyone = float(re.search(r"n=(\d+)", heading)[1])
    bases = np.array([base and base.removeprefix("n=") for base in bases], dtype=float)
    has_base = ~np.isnan(bases)
    totals = np.array([answer[1] for answer in answers], dtype=float)
    cells = (np.array([answer[3:] for answer in answers], dtype=float) * bases)[:, has_base]
    bases = np.r_[bases[has_base], everyone - np.nansum(bases)]
    yield from (*totals, *bases, *cells[~np.isnan(cells)])
    for rows in np.arange(len(totals))[:, None] if "several" in heading else [slice(None)]:
        known = np.pad(cells[rows], ((0, 1), (0, 1)), constant_values=np.nan)
        row_totals = np.r_[totals[rows], everyone - totals[rows].sum()]
        known[row_totals == 0] = 0
        known[:, bases == 0] = 0
        for _pass in range(2):  # a line's only blank is as good as shown
            for each, sums in ((known, row_totals), (known.T, bases)):
                alone = np.isnan(each) & (np.isnan(each).sum(axis=1, keepdims=True) == 1)
                each[alone] = (sums - np.nansum(each, axis=1))[alone.any(axis=1)]
        yield from (*row_totals, *known[~np.isnan(known)], *solvable(known, row_totals, bases))


def by_question(cells):
    starts = [i for i, row in enumerate(cells) if i and not row[0].startswith(" ")]
    return [cells[i:j] for i, j in zip(starts, [*starts[1:], len(cells)], strict=True)]


def members(heading, site, named):
    """Who is in a segment, from its heading's name and base."""
    name, count = re.fullmatch(r"(.*) \(n=(\d+)\)", heading).groups()
    own = site == name.removesuffix(" + others")
    unnamed = ~np.isin(site.astype(str), named)
    guesses = (own, own | unnamed, own | unnamed & site.astype(bool))
    return next(who for who in guesses if who.sum() == int(count))


@pytest.mark.parametrize("seeds", [range(start, start + 25) for start in (0, 25, 50, 75)], ids=str)
def test_no_small_group_can_be_solved_for(seeds):
    shown = 0
    for seed in seeds:
        answers, least = staff_survey(seed)
        cells, options = table(answers), f"y=Overall; by=Site; client=TRUE; min_base={least}"
        for lines in by_question(
            xlpls.call("SURVEY_FREQUENCIES", cells, None, f"{options}; as_report=TRUE")
        ):
            assert not [n for n in counts_in_reach(lines) if is_small(n, least)], (seed, lines)
            shown += sum(share is not None for line in lines[1:] for share in line[3:])
        (_by, _all, *segments), *rows = xlpls.call("SURVEY_SEGMENTS", cells, None, None, options)
        named = [heading.partition(" (")[0].removesuffix(" + others") for heading in segments]
        for item, _mean, *means in (row for row in rows if row[0] in answers):
            answered = answers[item].astype(bool)
            bases = [
                (members(heading, answers["Site"], named) & answered).sum()
                for heading, mean in zip(segments, means, strict=True)
                if mean is not None
            ]
            rest = answered.sum() - sum(bases)
            assert not [n for n in (*bases, rest) if is_small(n, least)], (seed, item)
    assert shown > 3 * len(seeds)  # a copy that shows nothing would pass too


@pytest.mark.parametrize("seed", range(4))
def test_no_part_of_either_file_names_a_small_group_or_the_source(tmp_path, seed):
    answers, least = staff_survey(seed)
    people = len(answers["Site"])
    answers |= {
        "ID": [f"M{70000 + i}" for i in range(people)],
        "Comments": [f"Zelda said {i} things" for i in range(people)],
    }
    source = saved(table(answers), tmp_path / "merger_plan.csv")
    given = [*answers["Site"], *answers["Gender"], *", ".join(answers["Tools"]).split(", ")]
    secrets = [name for name in (*SITES, *GENDERS, *TOOLS) if name and given.count(name) < least]
    flags = ["--by=Site", f"--min-base={least}", "--y=Overall", "-o", tmp_path / "copy.xlsx"]
    if seed % 2:
        done = run("template", "survey", "--data", source, "--values", *flags)
    else:
        done = run("survey", source, "--client", "--items=Gender,Tools,Pay,Boss,Desk", *flags)
    assert done.exit_code == 0, done.output
    with zipfile.ZipFile(tmp_path / "copy.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert {"docProps/core.xml", "xl/charts/chart1.xml"} <= parts.keys()
    for name, part in parts.items():
        assert not re.search("|".join([*secrets, "merger_plan", r"M70\d\d\d", "Zelda"]), part), name
        assert all(int(count) < 40 for count in re.findall(r'ptCount val="(\d+)"', part)), name
    tables = named_tables(tmp_path / "copy.xlsx")
    assert "tbl_survey_items" in tables
    assert max(map(len, tables.values())) < 40
    for sheet in openpyxl.load_workbook(tmp_path / "copy.xlsx"):
        assert sum(any(isinstance(c, int | float) for c in row) for row in sheet.values) < 80


def ratings(people=200, **more):
    return table(dict(zip(["Pay", "Boss", "Overall"], opinions(3, people), strict=True)) | more)


def repeated(counts):
    return np.repeat(list(counts), list(counts.values()))


def shown_to_client(cells, options=""):
    found = xlpls.call("SURVEY_FREQUENCIES", cells, None, f"client=TRUE; as_report=TRUE; {options}")
    return {row[0].strip(): row[1:] for row in found[1:]}


@pytest.mark.parametrize(
    ("rare", "expected"),
    [
        ({"Nonbinary": 10}, {"Woman": 110, "Man": 80, "Nonbinary": 10}),
        ({"Nonbinary": 9}, {"Woman": 110, "Man + others": 89}),
        ({"Nonbinary": 6, "Agender": 4}, {"Woman": 110, "Man": 80, "Other answers": 10}),
        ({"Nonbinary": 5, "Agender": 4}, {"Woman": 110, "Man + others": 89}),
    ],
)
def test_an_answer_is_shown_from_min_base_up_and_else_pooled(rare, expected):
    gender = repeated({"Woman": 110, "Man": 80} | rare)
    _heading, *lines = shown_to_client(ratings(len(gender), Gender=gender)).items()
    assert {name: figures[0] for name, figures in lines} == expected


@pytest.mark.parametrize("few", [9, 10])
def test_a_box_that_few_ticked_or_few_left_empty_has_no_count(few):
    ticks = np.arange(200)[:, None] < [200, 100, few, 200 - few]
    boxes = np.where(ticks, "Selected", "Not selected").T
    found = shown_to_client(
        ratings(**{f"Tools [{n}]": b for n, b in zip(TOOLS, boxes, strict=True)})
    )
    heading, *lines = found.items()
    hidden = {"Wheelchair": 10, "Badge": 190} if few == 10 else {}
    assert {name: own[0] for name, own in lines} == {"Laptop": 200, "Tablet": 100} | hidden
    assert ("nearly all chose “Badge”" in heading[0]) == (few == 9)


@pytest.mark.parametrize("women", [9, 10])
def test_a_small_cell_is_hidden_in_a_block_and_the_rest_is_shown(women):
    site = repeated({"East": 40, "North": 100, "South": 60})
    gender = np.resize(["Woman", "Man"], 200)
    gender[:40] = repeated({"Woman": women, "Man": 40 - women})
    found = shown_to_client(ratings(Site=site, Gender=gender), "by=Site")
    assert found["Woman"][2:] == ([0.25, 0.5, 0.5] if women == 10 else [None, 0.5, None])


def test_a_hidden_block_grows_by_the_smallest_lines_only():
    counts = np.array([[40, 30, 50], [3, 20, 25], [15, 20, 25], [0, 60, 60]])
    assert (~shown_cells(counts, 10)).tolist() == [
        [False, False, False],
        [True, True, False],
        [True, True, False],
        [False, False, False],
    ]


@pytest.mark.parametrize(
    ("sizes", "others", "expected"),
    [
        ([30, 10, 20], {}, [True, True, True]),
        ([30, 9, 20], {}, [True, False, False]),
        ([30, 0, 20], {}, [True, False, True]),
        ([30, 6, 4, 20], {}, [True, False, False, True]),
        ([30, 20], {"hidden": 1, "cover": 8}, [True, False]),
        ([30, 20], {"hidden": 1, "cover": 9}, [True, True]),
    ],
)
def test_groups_are_hidden_until_min_base_people_are(sizes, others, expected):
    assert shown_groups(sizes, 10, **others) == expected


def test_one_who_names_no_segment_cannot_be_had_by_subtraction():
    cells = ratings(Site=repeated({None: 1, "North": 119, "South": 80}))
    assert list(columns("SEGMENTS", cells, None, None, "by=Site; client=TRUE")) == [
        *("All (n=200)", "North (n=119)", "South + others (n=81)")
    ]


@pytest.mark.parametrize("few", [9, 10])
def test_an_item_that_singles_out_a_few_is_left_out(few):
    more = {
        "Leading a team": [*opinions(1, few)[0], *[None] * (200 - few)],
        "Disabled": repeated({"Yes": few, "No": 200 - few}),
        "Resident": repeated({"No": few, "Yes": 200 - few}),
        "Gender": repeated({"Woman": 110, "Man": 90 - few, "Nonbinary": few}),
    }
    cells, options = ratings(**more), f"y=Overall; items=Pay,Boss,{','.join(more)}; client=TRUE"
    items = {row[0] for row in xlpls.call("SURVEY_ITEMS", cells, None, options)[1:]}
    always = {"Overall", "Pay", "Boss", "Gender: Woman"}
    others = {"Leading a team", "Disabled", "Resident", "Gender: Man", "Gender: Nonbinary"}
    assert items == (always | others if few == 10 else always)
    assert ("fewer than 10 people: 5." in findings(cells, options)) == (few == 9)


def test_a_yes_or_no_is_a_count_of_people_even_as_the_outcome():
    rare = np.r_[repeated({"Yes": 2, "No": 98}), np.resize(["Yes", "No"], 100)]
    more = {"Carer": rare, "Stay": ["Yes", "Yes", *rare[:98], *rare[100:]]}
    more |= {"Parent": np.resize(["Yes", "No"], 100).repeat(2)}
    more |= {"Shift": np.resize(["Day", "Night", "Weekend"], 200)}
    cells = ratings(Site=repeated({"North": 100, "South": 100}), **more)
    options = "y=Stay; items=Pay,Carer,Parent,Shift; by=Site; client=TRUE"
    found = {row[0]: row[2:] for row in xlpls.call("SURVEY_SEGMENTS", cells, None, None, options)}
    assert (found["Stay"], found["Parent"]) == ([None, None], [0.5, 0.5])
    assert found["Shift: Day"] == [None, None]
    assert "Carer" not in found  # whose correlation with Stay would give the 2 who differ
    drivers = columns("SEGMENT_DRIVERS", cells, None, options)
    assert [own[0] is None for own in drivers.values()] == [False, True, True]


@pytest.mark.parametrize("rare", ["Yes", "No"])
def test_an_outcome_that_few_affirmed_or_denied_gives_no_copy(rare):
    def shares(few):
        answers = repeated({rare: few, "No" if rare == "Yes" else "Yes": 200 - few})
        return columns("ITEMS", ratings(Bullied=answers), None, "y=Bullied; client=TRUE")["Mean"]

    assert shares(10)[0] == (0.05 if rare == "Yes" else 0.95)
    with pytest.raises(xlpls.InputError, match="one of the answers to “Bullied”"):
        shares(9)


@pytest.mark.parametrize(("client", "base"), [("TRUE", 198), ("FALSE", 200)])
def test_the_answers_of_those_with_no_outcome_cannot_be_had_by_subtraction(client, base):
    more = {
        "Happy": [None, None, *opinions(1, 198)[0].tolist()],
        "Would you recommend us?": np.resize(range(11), 200).tolist(),
        "Shift": np.resize(["Day", "Night", "Weekend"], 200),
        "Drink": np.resize(["Tea", "Coffee"], 200),
    }
    cells = ratings(**more)
    options = f"y=Happy; items=Pay,Boss,Shift,recommend; client={client}; as_report=TRUE"
    assert columns("NPS", cells, None, options)["n"] == [base]
    headings = {row[0] for row in xlpls.call("SURVEY_FREQUENCIES", cells, None, options)}
    assert {f"Shift (n={base})", "Drink (n=200)"} <= headings


def test_too_few_respondents_give_no_copy():
    cells = ratings(Site=repeated({"Board": 9, "Audit": 10, "North": 181}))
    assert columns("ITEMS", cells, None, "client=TRUE; where=Site=Audit")["Answered"] == [10] * 3
    with pytest.raises(xlpls.InputError, match="only 9 respondents can be analysed"):
        columns("ITEMS", cells, None, "client=TRUE; where=Site=Board")


def test_each_answer_is_hidden_by_its_own_cells():
    drink = np.r_[
        repeated({"Tea": 50, "Coffee": 35, "Juice": 15}),
        repeated({"Tea": 70, "Coffee": 27, "Juice": 3}),
    ]
    cells = ratings(Site=repeated({"North": 100, "South": 100}), Drink=drink)
    found = shown_to_client(cells, "by=Site")
    assert [found[name][2:] for name in ("Tea", "Coffee", "Juice")] == [
        *([0.5, 0.7], [None, None], [None, None])
    ]


def test_two_boxes_that_overlap_are_judged_one_by_one():
    ticks = np.arange(200)[:, None] < [100, 197]
    boxes = np.where(ticks, "Selected", "Not selected").T
    found = shown_to_client(ratings(**{"Tools [Laptop]": boxes[0], "Tools [Tablet]": boxes[1]}))
    assert [*found][1:] == ["Laptop"]


def test_people_who_have_no_weight_or_gave_no_answer_are_no_cover():
    gender = repeated({"Woman": 100, "Man": 70, "Nonbinary": 12, None: 18})
    weight = np.r_[np.ones(175), np.zeros(7), np.ones(18)]
    found = shown_to_client(ratings(Gender=gender, Weight=weight), "weights=Weight")
    assert {name: own[0] for name, own in found.items()} == {
        "Gender (n=175)": None,
        "Woman": 100,
        "Man + others": 75,
    }


@pytest.mark.parametrize("few", [{"Nonbinary": 6, "Agender": 6}, {"Nonbinary": 9, "Agender": 9}])
def test_pooled_answers_keep_their_share_in_the_segments(few):
    gender = repeated({"Woman": 50, "Man": 50 - sum(few.values())} | few)
    gender = np.r_[gender, repeated({"Woman": 50, "Man": 50})]
    cells = ratings(Site=repeated({"North": 100, "South": 100}), Gender=gender)
    found = shown_to_client(cells, "by=Site; min_base=10")
    assert found["Other answers"][2:] == pytest.approx([sum(few.values()) / 100, 0])


def test_those_who_skipped_a_yes_or_no_are_no_cover_for_its_few():
    carer = repeated({"Yes": 60, "No": 2, None: 38}).tolist() + ["Yes", "No"] * 50
    cells = ratings(Site=repeated({"North": 100, "South": 100}), Carer=carer)
    options = "items=Pay,Boss,Carer; by=Site; client=TRUE"
    found = {row[0]: row[2:] for row in xlpls.call("SURVEY_SEGMENTS", cells, None, None, options)}
    assert found["Carer"] == [None, None]


@pytest.mark.parametrize(("client", "is_shown"), [("TRUE", False), ("FALSE", True)])
def test_only_a_client_is_kept_from_the_few_of_no_segment_who_answered(client, is_shown):
    site = repeated({None: 20, "North": 100, "South": 80})
    cells = ratings(Site=site, Desk=[None] * 18 + opinions(1, 182)[0].tolist())
    found = columns("SEGMENTS", cells, None, None, f"by=Site; client={client}")
    assert (found["South (n=80)"][3] is not None) == is_shown


def test_a_few_of_no_segment_are_left_out_of_a_choice_and_hide_no_segment():
    site = repeated({None: 20, "North": 100, "South": 80})
    drink = [None] * 18 + ["Tea", "Coffee"] * 91
    assert shown_to_client(ratings(Site=site, Drink=drink), "by=Site")["Tea"] == [90, 0.5, 0.5, 0.5]
