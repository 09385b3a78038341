"""Segments: their order, what is marked, and what stays hidden. from_r/ has R's figures."""

from contextlib import nullcontext

import numpy as np
import pytest
from scipy import stats

import xlpls
from tests.reading.survey.helpers import columns, findings, opinions, saved, table
from tests.support import run
from tests.workbooks.drawn import charts_of
from xlpls.analyses.survey.privacy.small_groups import marked_means
from xlpls.catalogue.source import Higher, Lower
from xlpls.core.groups import standing_out, summarise

PAY, BOSS, TOOLS, OVERALL = opinions(4)


def staff(sizes, **more):
    sites = np.repeat(list(sizes), list(sizes.values()))
    ratings = {"Pay": PAY, "Boss": BOSS, "Tools": TOOLS, "Overall": OVERALL}
    return table({"Site": sites} | ratings | more)


def means(cells, options=""):
    return columns("SEGMENTS", cells, None, None, f"y=Overall; by=Site; {options}")


@pytest.mark.parametrize(
    "order",
    [
        ["10歳未満", "10代", "20代", "70代以上"],
        ["Under 18", "18-24", "25-34", "65 or older"],
        ["Shop 2", "Shop 9", "Shop 10", "Shop 11"],
    ],
)
def test_segments_come_in_their_natural_order(order):
    found = means(staff({order[k]: 100 for k in (2, 0, 3, 1)}))
    assert list(found)[1:] == [f"{name} (n=100)" for name in order]


def test_one_small_segment_joins_another_so_that_subtraction_finds_nothing():
    cells = staff({"Board": 1, "North": 249, "South": 150})
    found = means(cells)
    assert list(found) == ["All (n=400)", "North (n=249)", "South + others (n=151)"]
    assert found["South + others (n=151)"][0] == pytest.approx(OVERALL[np.r_[0, 250:400]].mean())


@pytest.mark.parametrize(
    "formula", ["SEGMENT_TOP_TWO", "SEGMENT_TESTS", "SEGMENT_DRIVERS", "FREQUENCIES", "NPS"]
)
def test_no_table_names_a_small_segment(formula):
    more = {"Shift": ["Day", "Night"] * 200, "Recommend us?": opinions(1, points=11)[0] - 1}
    cells = staff({"Board": 3, "North": 247, "South": 150}, **more)
    found = str(xlpls.call(f"SURVEY_{formula}", cells, None, "y=Overall; by=Site"))
    assert "Board" not in found + findings(cells, "y=Overall; by=Site")
    assert "South + others" in found or formula == "SEGMENT_TESTS"


def test_small_segments_that_are_enough_together_are_shown_together():
    cells = staff({"Board": 6, "Audit": 6, "North": 238, "South": 150})
    assert means(cells)["Smaller segments (n=12)"][0] == pytest.approx(OVERALL[:12].mean())
    assert "Board (n=6)" in means(cells, "min_base=5")


@pytest.mark.parametrize("few", [{"Prefer not to say": 3}, {"Board": 1, "": 2}])
def test_the_few_who_name_no_segment_cannot_be_worked_out(few):
    found = means(staff(few | {"North": 247, "South": 150}))
    assert list(found) == ["All (n=400)", "North (n=247)", "South + others (n=153)"]


def test_many_who_name_no_segment_are_cover_for_a_small_one():
    found = means(staff({"Board": 2, "": 48, "North": 200, "South": 150}))
    assert list(found) == ["All (n=400)", "North (n=200)", "South (n=150)"]


def test_a_question_that_few_in_a_segment_answered_is_hidden_with_a_second_segment():
    boss = [None] * 18 + BOSS[18:].tolist()
    found = means(staff({"East": 20, "North": 230, "South": 150}, Boss=boss))
    shown = {name: values[2] for name, values in found.items() if values[2] is not None}
    assert shown == pytest.approx(
        {"All (n=400)": BOSS[18:].mean(), "North (n=230)": BOSS[20:250].mean()}
    )


def test_two_segments_of_which_one_is_small_are_not_compared():
    cells = staff({"Board": 4, "Staff": 396})
    assert "are not compared" in findings(cells, "y=Overall; by=Site")
    assert [name.partition(" (")[2] for name in means(cells)] == ["n=400)"] * 2


def test_with_weights_welchs_test_takes_the_effective_sizes():
    weights = np.resize([0.5, 1, 3], 400)
    cells = staff({"North": 250, "South": 150}, Weight=weights)
    found = columns("SEGMENT_TESTS", cells, None, "y=Overall; by=Site; weights=Weight")
    summaries = []
    for own in (slice(250), slice(250, None)):
        y, w = OVERALL[own], weights[own]
        size = w.sum() ** 2 / (w @ w)
        summaries += [np.average(y, weights=w), np.sqrt(np.cov(y, aweights=w)), size]
    t, p = stats.ttest_ind_from_stats(*summaries, equal_var=False)
    assert (found["Welch's F"][0], found["p"][0]) == pytest.approx((t**2, p))


def test_the_findings_name_who_stands_out_and_not_a_small_extreme():
    overall = np.r_[[5, 5, 1, 5, 1, 5, 5, 5, 1, 5], [4, 3, 4, 4, 3] * 39, [2, 3, 3] * 65]
    cells = staff({"Annex": 10, "North": 195, "South": 195}, Overall=overall)
    told = "clearly higher in “North” (3.60). It is clearly lower in “South” (2.67)."
    assert told in findings(cells, "y=Overall; by=Site")
    found = columns("SEGMENT_TESTS", cells, None, "y=Overall; by=Site")
    assert (found["Higher in"][0], found["Lower in"][0]) == ("North", "South")


def test_equal_shares_are_marked_in_under_one_table_in_twenty():
    rng, group = np.random.default_rng(0), np.repeat(range(4), [60, 60, 60, 1000])
    tables = (summarise([1.0 * (rng.random(1180) < 0.15)], None, group, 4) for _ in range(300))
    assert np.mean([standing_out(each.of_shares()).any() for each in tables]) < 0.05


@pytest.mark.parametrize("size", [9, 10])
def test_a_segment_is_shown_from_min_base_up(size):
    found = means(staff({"Board": size, "North": 250 - size, "South": 150}))
    assert ("Board (n=10)" in found, "South + others (n=159)" in found) == (size == 10, size == 9)


@pytest.mark.parametrize("answered", [9, 10])
def test_a_segments_mean_needs_min_base_answers_to_that_question(answered):
    boss = [None] * (20 - answered) + BOSS[20 - answered :].tolist()
    found = means(staff({"East": 20, "North": 230, "South": 150}, Boss=boss))
    assert (found["East (n=20)"][2] is None) == (answered == 9)


def test_a_difference_must_survive_holms_correction_across_the_items():
    """Welch's p is 0.02, which is too little among four items."""
    pay = np.r_[[1, 2, 3, 4, 5] * 40, [1, 2, 3, 4, 5] * 33, [5] * 35]
    same = {name: np.resize([1, 2, 3, 4, 5], 400) for name in ("Boss", "Tools", "Overall")}
    cells = staff({"North": 200, "South": 200}, Pay=pay, **same)
    found = columns("SEGMENT_TESTS", cells, None, "by=Site")
    assert 0.05 / 4 < found["p"][0] < 0.05 / 2
    assert found["p (Holm)"][0] == pytest.approx(4 * found["p"][0])
    assert not any(found["Higher in"])
    assert "no mean differs" in findings(cells, "by=Site")


def test_a_choice_that_differs_is_told_and_drawn_even_without_ratings(tmp_path):
    drink = np.r_[["Tea"] * 60, np.resize(["Tea", "Coffee", "Juice"], 240)]
    site = np.repeat(["East", "North", "South"], [120, 90, 90])
    cells = table({"Site": site, "Drink": drink, "Paid by": ["Cash", "Card"] * 150})
    done = run("survey", saved(cells, tmp_path / "s.csv"), "--by=Site", "-o", tmp_path / "r.xlsx")
    assert "“Drink” differs by “Site”. 67% in “East” chose “Tea”, against 33% in" in done.output
    assert "“Paid by” differs" not in done.output
    chart = next(c for c in charts_of(tmp_path / "r.xlsx") if len(c.series) == 3)
    assert [series.y[0] for series in chart.series] == pytest.approx([2 / 3, 1 / 3, 1 / 3])


def test_each_option_of_a_multiple_choice_is_tested_by_itself():
    had = ["Soup, Salad", "Soup, Cake"] * 100 + ["Salad", "Soup, Cake", "Soup", "Cake"] * 50
    cells = staff({"North": 200, "South": 200}, Had=had)
    found = {row[0]: row[1:] for row in xlpls.call("SURVEY_CHOICE_TESTS", cells, None, "by=Site")}
    expected = stats.chi2_contingency([[200, 100], [0, 100]], correction=False)
    assert found["Had: Soup"][:3] == pytest.approx([expected.statistic, 1, expected.pvalue])
    assert found["Had: Cake"] == pytest.approx([0, 1, 1, 0, 1])


def test_whiskers_end_with_the_scale():
    overall = np.r_[[5] * 11, 4, OVERALL[12:]]
    cells = staff({"Annex": 12, "North": 388}, Overall=overall)
    mean, margin, below, above, place, *_rest = xlpls.call(
        "SURVEY_PLOT_SEGMENTS", cells, None, "y=Overall; by=Site"
    )[1][1:]
    assert (below, mean + above, place) == pytest.approx((margin, 5, (59 / 12 - 1) / 4))


@pytest.mark.parametrize(
    ("few", "heading"),
    [
        ({"Board": 5, "Audit": 5}, "Smaller segments (n=10)"),
        ({"Board": 7, "": 7}, "Smaller segments (n=14)"),
        ({"Board": 2, "": 10}, "North (n=150)"),
        ({"Board": 2}, "North + others (n=152)"),
        ({"": 2}, "North (n=150)"),
    ],
)
def test_where_the_few_go(few, heading):
    found = means(staff(few | {"North": 150, "South": 250 - sum(few.values())}))
    assert set(found) >= {heading, f"South (n={250 - sum(few.values())})"}


def test_the_findings_count_the_small_segments_of_those_analysed():
    overall = [None, *OVERALL[1:]]
    cells = staff({"Annex": 1, "Audit": 1, "Board": 3, "North": 245, "South": 150}, Overall=overall)
    assert "There are 2 of those." in findings(cells, "y=Overall; by=Site")


@pytest.mark.parametrize(
    ("large", "small", "is_refused"),
    [(20, 0, False), (21, 0, True), (22, 0, True), (1, 0, True), (1, 20, False), (1, 21, True)],
)
def test_a_column_must_give_two_to_twenty_segments(large, small, is_refused):
    sizes = {f"Shop {k}": 15 for k in range(1, large)} | {f"Stall {k}": 2 for k in range(small)}
    cells = staff(sizes | {"Main": 400 - sum(sizes.values())})
    with pytest.raises(xlpls.InputError, match="2 to 20") if is_refused else nullcontext():
        assert means(cells)


def test_two_large_segments_are_compared_among_any_number_of_small_ones():
    stalls = {f"Stall {k}": 2 for k in range(25)}
    assert "Smaller segments (n=50)" in means(staff(stalls | {"North": 200, "South": 150}))


def test_addresses_are_no_segments():
    with pytest.raises(xlpls.InputError, match="2 to 20"):
        means(staff({"ann@example.com": 200, "bob@example.com": 200}))


def test_only_means_that_stand_out_are_marked():
    shift = np.repeat([1, 0, -1], 100)
    groups = summarise([np.resize([2.0, 3, 4], 300) + shift], None, 1 - shift, 3)
    assert [type(mean) for mean in marked_means(groups)[0]] == [Higher, float, Lower]
