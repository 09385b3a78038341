"""How PCA is offered."""

from xlpls.analyses.pca import sheets, solver
from xlpls.analyses.pca.options import PcaOptions
from xlpls.catalogue.report import READING_SETTINGS, Report, Template, settings_of
from xlpls.catalogue.results import Room
from xlpls.language import N_

PCA_REPORT = Report(
    "pca",
    PcaOptions,
    sheets.sheets,
    label=N_("PCA"),
    tip=N_("Add a principal component analysis of the selected data to this workbook."),
    office_icon="ChartTypeXYScatterInsertGallery",
    templates=[
        Template(
            "pca",
            sheets.sheets,
            {"data": "iris", "new": "iris_new", "join": None},
            settings_of(PcaOptions),
            label=N_("PCA: summarise many variables"),
        ),
        Template(
            "solver",
            solver.sheets,
            {"data": "iris"},
            ["names", "standardize", "divisor", "exclude", "group", "language", *READING_SETTINGS],
            label=N_("PCA laid out as a Solver sheet"),
            defaults={"standardize": "FALSE", "divisor": "n"},
            for_sample={"name_1": "Size", "name_2": "Sepal shape"},
            room=Room(rows=500, variables=12),
        ),
    ],
)
