"""Writes the formula reference from the catalogue: python -m tools.reference."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from xlpls.analyses.index import CATALOGUE, OPTIONS, REPORTS
from xlpls.catalogue.formula import Formula, Topic
from xlpls.options.declaring import Option, Section
from xlpls.options.kinds import BOOLEAN

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
INTRODUCTION = """# Formula reference

Generated from the catalogue by `python -m tools.reference`. [Formulas](formulas.md) explains how
ranges are read and what the defaults are. Arguments in brackets may be left out.
"""
SECTIONS = {
    "Principal component analysis": ("PCA",),
    "PLS and principal component regression": ("PLS", "PCR", "OPLS", "OLS", "REGRESSION"),
    "Spectra": ("SPECTRA",),
    "Compositions": ("CODA", "CODA_PLS"),
    "Surveys": ("SURVEY",),
}
TEMPLATES_OWN = """## What templates call

Templates also call formulas with `_PLOT_` in their names, whose tables are arranged for
charts, and the options `room` and `pad`, which pad a table to the size of a fixed array formula.
They will keep working, but are not meant for your own sheets."""


def page() -> str:
    formulas = [formula for formula in CATALOGUE.values() if formula.is_listed]
    titles = {prefix: title for title, prefixes in SECTIONS.items() for prefix in prefixes}
    sections: dict[str, list[Formula]] = {title: [] for title in SECTIONS}
    for formula in formulas:
        prefix = formula.family.prefix
        sections.setdefault(titles.get(prefix, prefix), []).append(formula)
    lines = [INTRODUCTION]
    for title, members in sections.items():
        lines += _section(title, members)
    lines += [*_options(each for each in OPTIONS.values() if each.is_listed), TEMPLATES_OWN]
    return "\n".join(lines) + "\n"


def _section(title: str, formulas: list[Formula]) -> Iterator[str]:
    [(usual, _count)] = Counter(map(_signature, formulas)).most_common(1)
    yield f"## {title}\n\nUnless shown, the arguments are `{usual}`.\n"
    for topic in Topic:
        # Formulas that differ only in their prefix share a line.
        lines: dict[tuple[str, str], list[str]] = {}
        for formula in formulas:
            if formula.declared.topic is topic:
                own = "" if _signature(formula) == usual else _signature(formula)
                lines.setdefault((own, formula.help), []).append(formula.name)
        if lines:
            yield f"| {topic.value} | Returns |\n|---|---|"
            for (own, help), names in lines.items():
                shown = [*names[:-1], names[-1] + own]
                yield _row(", ".join(f"`{name}`" for name in shown), help)
            yield ""


def _options(options: Iterable[Option]) -> Iterator[str]:
    ordered = sorted(options, key=lambda each: each.name)
    yield "## Options\n\nThe last column names the commands on which the option is a flag.\n"
    for section in Section:
        if under := [each for each in ordered if each.section is section]:
            yield f"| {section.value} | Default | Meaning | Commands |\n|---|---|---|---|"
            for each in under:
                users = [name for name, r in REPORTS.items() if each in r.options.offered()]
                yield _row(f"`{each.name}`", each.default_text, _meaning(each), ", ".join(users))
            yield ""


def _meaning(option: Option) -> str:
    """Its help, and any choices that follow from a table and so are not written there."""
    choices = () if option.kind.placeholder or option.kind is BOOLEAN else option.kind.choices
    if all(choice in option.help for choice in choices):
        return option.help
    return f"{option.help} The choices are {', '.join(choices)}."


def _signature(formula: Formula) -> str:
    return "(" + ", ".join(f"[{a.name}]" if a.optional else a.name for a in formula.arguments) + ")"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
