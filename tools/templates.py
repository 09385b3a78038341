"""Rebuilds the ready-made workbooks from the layouts: python -m tools.templates."""

from pathlib import Path

from xlpls.analyses.index import TEMPLATES
from xlpls.workbooks.templates.book import write_template

FOLDER = Path(__file__).parents[1] / "workbook_templates"
FILES = [f"{name}{suffix}" for name in TEMPLATES for suffix in (".xlsm", ".xlsx")]

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file in FILES:
        write_template(Path(file).stem, FOLDER / file)
