"""One folder for each analysis, beside `common` for what models share. `index` gathers them."""

# Each analysis' module `report` declares the reports of these names. The line of help stands
# here, so that `xlpls --help` need not load them.
COMMANDS = {
    "pca": "Principal component analysis.",
    "pls": "Partial least squares regression; with a text --y, PLS-DA.",
    "pcr": "Principal component regression.",
    "coda": "PLS regression between compositions.",
    "survey": "Which items of a survey export go together, and which drive the outcome.",
    "path": "A questionnaire's named scales, and a PLS path model (PLS-SEM) between them.",
}
