"""Headers that are numbers, and the axis of a spectrum."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_close, labels, numbers

RNG = np.random.default_rng(3)
WAVENUMBERS = 1e7 / np.linspace(1500, 1800, 36)
PEAKS = np.exp(-(((np.arange(36) - np.array([[10], [24]])) / 7.0) ** 2))
AMOUNTS = RNG.uniform(1, 3, (25, 2))
SPECTRA = AMOUNTS @ PEAKS + RNG.normal(0, 0.003, (25, 36))
Y = [["Oil"], *AMOUNTS[:, :1].tolist()]


def table(names, values=SPECTRA):
    return [list(names), *np.asarray(values).tolist()]


def named(corner, rows):
    return [[f"lot {i}" if i else corner, *row] for i, row in enumerate(rows)]


def said(formula, *arguments):
    return " ".join(str(row[1]) for row in xlpls.call(formula, *arguments))


MASSES = [301.141, 118.086, 760.585, 204.123, 496.34]


@pytest.mark.parametrize(("corner", "size"), [("Extract", 1), (None, 1), ("Sample", 900)])
def test_unsorted_masses_beside_a_title_are_names(corner, size):
    data = named(corner, table(MASSES, SPECTRA[:, :5] * size))
    assert labels("PCA_LOADINGS", data) == [str(mass) for mass in MASSES]
    assert "header=FALSE" in said("PCA_FINDINGS", data)
    assert len(numbers("PCA_SCORES", data, 1, None, "header=FALSE")) == 26
    assert "header=FALSE" not in said("PCA_FINDINGS", data, None, None, "header=TRUE")


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("size", [1, 3000])
def test_an_uneven_axis_above_few_spectra_is_no_sample(count, size):
    data = table(WAVENUMBERS.round(1), SPECTRA[:count] * size)
    assert labels("SPECTRA_SNV", named("Lot", data)) == [f"lot {i + 1}" for i in range(count)]
    assert_close(numbers("SPECTRA_SNV", data), numbers("SPECTRA_SNV", named("Lot", data)))


@pytest.mark.parametrize("rise", [0, 1])
def test_hundreds_of_bare_wavelengths_are_a_header(rise):
    spectra = RNG.uniform(0.2, 0.201, (9, 700)) + rise * np.linspace(0, 2, 700) ** 2
    assert labels("PCA_LOADINGS", table(range(1100, 2500, 2), spectra), 1)[:2] == ["1100", "1102"]


def test_a_first_sample_far_above_the_others_is_not_taken_for_names_unasked():
    rows = [
        ["Tokyo", 9000, 70000, 800],
        *([name, *x] for name, x in zip("abcdefg", SPECTRA[:7, :3], strict=True)),
    ]
    with pytest.raises(xlpls.InputError, match="header=FALSE"):
        xlpls.call("PCA_SCORES", rows)


def test_ordered_numbers_beside_a_blank_corner_are_not_taken_for_a_sample_unasked():
    data = named(None, table([0.4, 0.6, 1.16, 1.3], SPECTRA[:, 8:12]))
    with pytest.raises(xlpls.InputError, match="header=TRUE"):
        xlpls.call("PCA_SCORES", data)


@pytest.mark.parametrize("count", [1, 2, 3, 25])
def test_spectra_with_no_header_are_all_samples(count):
    rows = SPECTRA[:count].tolist()
    for data in (rows, named("lot 0", rows)):
        assert len(numbers("SPECTRA_SNV", data)) == count


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
@pytest.mark.parametrize(
    "written", [np.round, np.floor, lambda axis: [f"{w:.1f} cm-1" for w in axis]]
)
def test_a_new_spectrum_is_matched_by_the_value_of_its_axis(written, order):
    known = Y, table(WAVENUMBERS.round(3))
    new = table(np.asarray(written(WAVENUMBERS[order])).tolist(), SPECTRA[:1, order])
    assert_close(numbers("PLS_PREDICT", *known, new, 2), numbers("PLS_FITTED", *known, 2)[:1])


def test_a_new_spectrum_on_another_axis_is_refused_and_one_with_none_is_taken_in_order():
    known = Y, table(WAVENUMBERS.round(3))
    with pytest.raises(xlpls.InputError):
        xlpls.call("PLS_PREDICT", *known, table((WAVENUMBERS + 9).tolist(), SPECTRA[:1]), 2)
    bare = numbers("PLS_PREDICT", *known, SPECTRA[:1].tolist(), 2)
    assert_close(bare, numbers("PLS_FITTED", *known, 2)[:1])


def test_a_much_stronger_first_sample_is_no_header():
    shape = np.array([1.31, 1.07, 1.88, 1.52, 1.2])
    rows = [[name, *(shape * size)] for name, size in (("Stock", 900), ("Low", 1), ("High", 2))]
    assert labels("PCA_SCORES", rows) == ["Stock", "Low", "High"]


def test_an_axis_in_two_units_gives_no_sample():
    names, *rows = named("Wavenumber", table(WAVENUMBERS.round(1)))
    twice = [names, ["Wavelength", *(1e7 / WAVENUMBERS).tolist()], *rows]
    assert_close(numbers("PCA_LOADINGS", twice), numbers("PCA_LOADINGS", [names, *rows]))


def test_spectra_down_the_columns_are_pointed_out():
    down = [[i, w, *row] for i, (w, row) in enumerate(zip(WAVENUMBERS, SPECTRA.T, strict=True))]
    data = [[None, "Wavenumber", *(f"lot {i}" for i in range(25))], *down]
    with pytest.raises(xlpls.InputError, match="say samples=columns"):
        said("PCA_FINDINGS", data)
    assert len(numbers("PCA_SCORES", data, 2, None, "samples=rows")) == len(down)
    assert "samples=columns" not in said("PCA_FINDINGS", data, None, None, "samples=columns")
    found = numbers("PCA_SCORES", data, 2, None, "samples=columns")
    assert_close(found, xlpls.pca(SPECTRA, 2).scores())


def beside_lab_values(names, values=SPECTRA):
    lab = np.column_stack([4 - AMOUNTS[:, 0], RNG.normal(200, 30, 25)])
    return table(["Water", *names, "Mass"], np.column_stack([lab[:, 0], values, lab[:, 1]]))


@pytest.mark.parametrize(
    "names",
    [
        WAVENUMBERS.round(1).tolist(),
        [f"{900 + j} nm" for j in range(36)],
        [f"X{900 + 2 * j}" for j in range(36)],
        [f"{w:.0f}cm-1" for w in WAVENUMBERS],
    ],
)
def test_columns_beside_a_spectrum_are_left_out_unless_named(names):
    mixed = beside_lab_values(names)
    for options in ("", "pretreat=snv"):
        found, alone = (numbers("PLS_Q2", Y, x, 3, None, options) for x in (mixed, table(names)))
        assert_close(found, alone)
    assert "Water, Mass (it is no part of the spectrum" in said("PLS_FINDINGS", Y, mixed)
    both = f"x=Mass, {mixed[0][1]}:{mixed[0][-2]}"
    assert len(labels("PLS_VIP", Y, mixed, 2, None, both)) == 37


@pytest.mark.parametrize(
    ("names", "values"),
    [
        ([f"Q{j + 1}" for j in range(36)], RNG.normal(size=(25, 36))),
        ([f"TI{j + 101}" for j in range(36)], RNG.normal(size=(25, 36))),
        (list(range(1985, 2021)), SPECTRA),
        ([450, 550, 650], SPECTRA[:, :3]),
        ([f"{400 + 20 * j} nm" for j in range(16)], SPECTRA[:, :16]),
        (list(range(0, 180, 5)), SPECTRA),
        ([f"{200 + 5 * j} min" for j in range(36)], SPECTRA),
        ([f"Day {200 + 7 * j}" for j in range(36)], SPECTRA),
    ],
)
def test_questions_sensors_years_and_short_curves_are_no_spectrum(names, values):
    assert len(labels("PLS_VIP", Y, beside_lab_values(names, values), 2)) == len(names) + 2


def test_columns_beside_a_curve_with_no_wavelengths_are_used_with_a_caution():
    mixed = beside_lab_values([f"x_{j + 1:03}" for j in range(36)])
    assert len(labels("PLS_VIP", Y, mixed, 2)) == 38
    assert "Water, Mass: used beside 36 columns" in said("PLS_FINDINGS", Y, mixed)


@pytest.mark.parametrize("form", ["{}", "{} nm", "A{}"])
@pytest.mark.parametrize("axis", [range(990, 1062, 2), range(1060, 988, -2)])
def test_wavelengths_are_picked_by_value(form, axis):
    def picked(options):
        data = named("Lot", table([form.format(w) for w in axis]))
        return labels("PCA_LOADINGS", data, 1, None, options)

    assert picked("x=997:1004.5") == [form.format(w) for w in axis if 997 < w < 1005]
    assert picked("exclude=1051:993") == [form.format(w) for w in axis if not 993 < w < 1051]
    assert picked("x=900:990, 1059 nm:2000 nm") == [form.format(990), form.format(1060)]
    with pytest.raises(xlpls.InputError, match=r"from 400 to 500\. They run from 990 to 1060"):
        picked("x=400:500")


def test_other_columns_that_escape_a_spectrums_treatment_are_named():
    mixed = beside_lab_values([f"{900 + j} nm" for j in range(36)])
    for options, expected in (("pretreat=snv", True), ("", False), ("pretreat=log", False)):
        found = said("PLS_FINDINGS", Y, mixed, 2, None, f"x=Mass, 900:935; {options}")
        assert ("was pre-treated, and not Mass" in found) == expected


@pytest.mark.parametrize("steps", ["snv", "msc,savgol"])
def test_a_variable_named_beside_a_spectrum_escapes_its_treatment(steps):
    axis, heat = [f"{w:.0f} cm-1" for w in WAVENUMBERS], np.linspace(20, 60, len(SPECTRA))
    data = [["Heat", *axis], *np.column_stack([heat, SPECTRA]).tolist()]
    both = numbers("PCA_CENTERED", data, None, False, f"x=Heat:{axis[-1]}; pretreat={steps}")
    assert_close(both[:, 0], heat - heat.mean())
    assert_close(both[:, 1:], numbers("PCA_CENTERED", data, None, False, f"pretreat={steps}"))


def test_an_axis_written_with_exponents_is_one_axis():
    names = [f"{place:.4e}" for place in range(980, 1052, 2)]
    assert len(numbers("PCA_LOADINGS", named("Sample", table(names)), 1)) == 36
