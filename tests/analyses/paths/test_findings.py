"""What a path model's sentences say, and when they caution."""

import re

import numpy as np
import pytest

from tests.analyses.paths.loyalty import (
    DATA,
    ITEMS,
    MODEL,
    SCALES,
    call,
    cautions,
    changed,
    findings,
    model,
    with_column,
)

NOISE = np.random.default_rng(0).integers(1, 8, (len(ITEMS), 2)).astype(float)


def test_a_sound_model_has_no_cautions_and_tells_its_paths():
    told = dict(call("FINDINGS", options="runs=2000")[::-1])
    assert "Caution" not in told
    assert told["Paths"].endswith("6 of 7.")
    assert "higher with more “Satisfaction” (0.46), “Service” (0.15)." in told["Loyalty"]
    assert told["Loyalty"].endswith("No clear path comes from “Value”.")


def test_mediation_is_told_as_full_or_partial():
    told = " ".join(findings(options="runs=2000"))
    assert "“Value” is linked to “Loyalty” through “Satisfaction”, with no clear direct" in told
    assert "“Service” is linked to “Loyalty” both directly and through “Satisfaction”" in told


def test_a_negative_path_is_told_as_such():
    table = model(Value={4: "value1:value3"})
    assert any("It is lower with more “Quality” (" in text for text in findings(table=table))


def test_no_sentence_claims_a_cause():
    told = " ".join([*findings(options="by=Customer"), *findings(table=SCALES)])
    assert not re.search(r"\b(caus|drive|lead|influenc|affect|impact|increas|rais|result)", told)


@pytest.mark.parametrize(
    ("data", "table", "said"),
    [
        (
            DATA,
            model(Service={4: None}),
            "run against the other items of their construct: “service3”",
        ),
        (
            with_column("odd", NOISE[:, 0]),
            model(Value={1: "value1:value3, odd"}),
            "under 0.4: “odd”",
        ),
        (with_column("odd", NOISE[:, 0]), model(Value={1: "value1, odd"}), "α under 0.7: “Value”"),
        (DATA, [["A", "quality1, value1, service1, loyal1"]], r"AVE under 0.5\): “A”"),
        (DATA, [["A", "service1, service4"], ["B", "service2, service3"]], "above 0.9: “A – B”"),
        (DATA[:41], MODEL, "only 40 respondents"),
        (
            with_column("near", ITEMS[:, 8] + (NOISE[:, 0] > 6) * (ITEMS[:, 8] < 7)),
            [["A", "value1"], ["B", "near"], ["C", "loyal1", "A, B"]],
            r"paths are unstable \(VIF above 5\)",
        ),
        (
            with_column("near", ITEMS[:, 8] + (NOISE[:, 0] > 6) * (ITEMS[:, 8] < 7)),
            model(Value={1: "value1:value3, near", 3: True}),
            "formative items overlap",
        ),
    ],
)
def test_a_weakness_gets_a_caution(data, table, said):
    assert re.search(said, cautions(data, table))


def test_formative_items_need_not_go_together():
    table = [["A", "quality1, value1, service1", None, True], ["B", "loyal1:loyal3", "A"]]
    assert not cautions(table=table)
    assert call("RELIABILITY", table=table)[1][1:5] == [None] * 4


def test_resamples_that_fail_are_counted():
    """An item on which one person differs is constant in a share 1/e of the resamples."""
    data = changed("value2", lambda i, _cell: 4.0 + (i == 0))
    failed = dict(call("SUMMARY", data, options="runs=1000"))["Resamples that failed"]
    assert failed == pytest.approx(1000 / np.e, abs=50)
    assert f"{failed} of 1,000 bootstrap resamples failed" in cautions(data, options="runs=1000")


def test_segments_are_compared_and_small_ones_hidden():
    assert "By “Customer”, these paths differ: “Value → Satisfaction”." in findings(
        options="by=Customer"
    )
    few = changed("Customer", lambda i, cell: "Staff" if i < 3 else cell)
    assert "Staff" not in str(
        [call(name, few, options="by=Customer") for name in ("SEGMENTS", "SEGMENT_COEF")]
    )


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_sentences_fit_a_cell_whatever_the_names(language):
    long = {row[0]: f"{row[0]} of the café as its customers perceive it " * 3 for row in MODEL[1:]}
    table = [
        [long[row[0]], row[1], ", ".join(long[k] for k in row[2].split(", ")) if row[2] else None]
        for row in MODEL[1:]
    ]
    for own in (table, [row[:2] for row in table]):
        told = findings(DATA[:80], own, f"by=Customer; language={language}")
        assert max(map(len, told)) <= 255
