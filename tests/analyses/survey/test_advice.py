"""A strength or a priority is named only where it follows from the answers."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.reading.survey.helpers import columns, findings, opinions, table

PEOPLE = 600
SWAHILI = np.array(["Kamwe", "Nadra", "Wastani", "Aghalabu", "Daima"])


def rate(latent, middle=3.0, high=5):
    return np.clip(np.rint(middle + latent), 1, high).astype(int)


def hotel(people=PEOPLE):
    """Room and Breakfast matter; Room and Pool are liked."""
    z = np.random.default_rng(1).normal(size=(5, people))
    middles = {"Room": 3.9, "Breakfast": 2.4, "Pool": 3.8, "Lobby": 2.5}
    items = {
        name: rate(own, middle) for own, (name, middle) in zip(z, middles.items(), strict=False)
    }
    return items | {"Overall": rate(0.6 * z[0] + 0.6 * z[1] + 0.1 * (z[2] + z[3]) + 0.4 * z[4])}


def verdicts(answers):
    header, *rows = xlpls.call("SURVEY_KEY_DRIVERS", table(answers), None, "y=Overall")
    return {row[0]: row[header.index("Quadrant")] for row in rows}


def test_clear_items_get_their_quadrants():
    assert verdicts(hotel()) == {
        "Room": "Key strength",
        "Breakfast": "Improve first",
        "Pool": "Maintain",
        "Lobby": "Low priority",
    }


def test_an_item_that_runs_against_the_outcome_is_not_turned_round():
    answers = hotel()
    noise = np.random.default_rng(2).normal(size=PEOPLE)
    answers["Parking"] = rate(0.7 * noise - 0.25 * (answers["Overall"] - 3), 4.5)
    found = columns("KEY_DRIVERS", table(answers), None, "y=Overall")
    assert found["Mean"][-1] == pytest.approx(answers["Parking"].mean())
    assert verdicts(answers) == verdicts(hotel()) | {"Parking": None}
    assert "mark the item as reversed" in findings(table(answers), "y=Overall")


def test_where_most_items_run_against_the_outcome_none_gets_a_verdict():
    answers = hotel()
    rng = np.random.default_rng(2)
    for name in ("Noise", "Smell", "Queues", "Dirt", "Crowds"):
        answers[name] = rate(rng.normal(size=PEOPLE) - 0.5 * (answers["Overall"] - 3))
    assert set(verdicts(answers).values()) == {None}
    assert "Most items run against" in findings(table(answers), "y=Overall")


def test_means_that_hardly_differ_get_no_opposite_verdicts():
    z = np.random.default_rng(3).normal(size=(5, PEOPLE))
    items = {name: rate(own) for name, own in zip("ABCD", z, strict=False)}
    answers = items | {"Overall": rate(0.6 * z[0] + 0.6 * z[1] + 0.4 * z[4])}
    assert set(verdicts(answers).values()) == {"Too close to call"}
    assert "Important for" not in findings(table(answers), "y=Overall")


def test_an_outcome_whose_good_end_is_unknown_gives_no_strength():
    answers = hotel()
    rng = np.random.default_rng(4)
    for name in ("Overall", "Again", "Friends", "Family"):
        own = rate(answers["Room"] + answers["Breakfast"] - 6.3 + 0.6 * rng.normal(size=PEOPLE))
        answers[f"Maoni [{name}]"] = SWAHILI[own - 1]
    del answers["Overall"]
    assert set(verdicts(answers).values()) == {None}
    assert "not known which answer to " in findings(table(answers), "y=Overall")


def test_items_whose_good_end_is_unknown_get_no_verdict():
    *items, overall = opinions(6, PEOPLE)
    grid = {f"Maoni [{name}]": SWAHILI[own - 1] for name, own in zip("ABCDE", items, strict=True)}
    assert set(verdicts(grid | {"Overall": overall}).values()) == {None}
    assert "highest means" not in findings(table(grid | {"Overall": overall}), "y=Overall")


def test_being_recommended_is_nothing_to_improve_first():
    answers = hotel()
    noise = np.random.default_rng(5).normal(size=PEOPLE)
    answers["Would you recommend us?"] = rate(2 * (answers["Overall"] - 3 + noise), 5, 11) - 1
    assert verdicts(answers)["Would you recommend us?"] is None
    assert "is an outcome itself" in findings(table(answers), "y=Overall")


def test_too_few_respondents_give_no_verdict_and_no_perfect_fit():
    *items, overall = opinions(31, people=34)
    answers = {f"Item {j}": own for j, own in enumerate(items)} | {"Overall": overall}
    text = findings(table(answers), "y=Overall")
    assert "no strength or priority is named" in text
    assert "and for" not in text  # least squares' R², beside the cross-validated one
    assert set(verdicts(answers).values()) == {None}


def test_means_are_ranked_within_one_scale():
    satisfied = np.array(
        ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"]
    )
    often = np.array(["Never", "Rarely", "Sometimes", "Often", "Always"])
    answers = {name: satisfied[own - 1] for name, own in hotel().items()}
    answers["Came by car"] = often[opinions(1, PEOPLE, middle=4.8)[0] - 1]
    [line] = [text for text in findings(table(answers)).splitlines() if "highest means" in text]
    assert "Of the 5 items" in line
    assert "“Room”" in line
    assert "Came by car" not in line


def test_alpha_and_correlations_come_from_real_answers():
    *items, overall = opinions(5)
    real = pd.DataFrame(dict(zip("ABCD", items, strict=True)), dtype=float)
    real = real.mask(np.random.default_rng(6).random(real.shape) < 0.3).dropna(how="all")
    overall = pd.Series(overall)[real.index]
    cells = table(
        {name: own.replace(np.nan, None) for name, own in real.items()} | {"Overall": overall}
    )

    def alpha(frame):
        count, covariances = frame.shape[1], frame.cov().to_numpy()
        return count / (count - 1) * (1 - np.trace(covariances) / covariances.sum())

    header, *rows = xlpls.call("SURVEY_RELIABILITY", cells, None, 1, "y=Overall")
    assert len(rows) == 4
    for row in rows:
        found = [row[header.index(name)] for name in ("Cronbach's α", "α without the item")]
        assert found == pytest.approx([alpha(real), alpha(real.drop(columns=row[0]))])
    correlations = columns("KEY_DRIVERS", cells, None, "y=Overall")["Correlation"]
    assert correlations == pytest.approx(real.corrwith(overall).tolist())


def test_a_share_lies_within_its_interval_however_few_answered():
    *items, overall = opinions(41, people=45)
    answers = {f"Item {j}": own for j, own in enumerate(items)}
    found = columns(
        "RANKING", table(answers | {"Twin": overall, "Overall": overall}), None, "y=Overall"
    )
    assert found["Lower 95%"][0] < found["Share of R²"][0] <= found["Upper 95%"][0]
