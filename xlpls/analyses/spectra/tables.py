"""Pre-treated copies of a range of spectra."""

from dataclasses import replace

from xlpls.analyses.common.analysis import TableAnalysis
from xlpls.analyses.common.options import TreatmentOptions
from xlpls.analyses.common.treatments import fit_treatment
from xlpls.catalogue.formula import DATA, OPTIONS, Family, Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import N_


class Spectra(TableAnalysis):
    options: TreatmentOptions


SPECTRA = Family("SPECTRA", Spectra, TreatmentOptions, (DATA, OPTIONS))


@formula(
    SPECTRA,
    "SNV",
    Topic.DATA,
    N_("Standard normal variate: each spectrum centred and scaled by itself."),
)
def snv(a: Spectra) -> Table:
    return _treated(a, "snv")


@formula(
    SPECTRA,
    "MSC",
    Topic.DATA,
    N_(
        "Multiplicative scatter correction against the mean spectrum. In a model, use the option "
        "`pretreat=msc`, which cross-validation redoes in each fold."
    ),
)
def msc(a: Spectra) -> Table:
    return _treated(a, "msc")


@formula(
    SPECTRA,
    "SAVGOL",
    Topic.DATA,
    N_("Savitzky-Golay smoothing or derivative: `window=11`; `polyorder=2`; `derivative=0`."),
)
def savgol(a: Spectra) -> Table:
    return _treated(a, "savgol")


def _treated(a: Spectra, name: str) -> Table:
    _treatment, rows = fit_treatment(a.data, replace(a.options, pretreat=(name,)))
    return a.by_row(a.data.x.names, rows)
