"""python -m benchmarks [PART ...] prints the tables of docs/performance.md.

It fails only if answers disagree.
"""

import os
import platform
import sys
import traceback
from importlib.metadata import version

from benchmarks import (
    catalogue,
    commands,
    fits,
    hosts,
    paths,
    reports,
    scaling,
    search,
    templates,
    validation,
)

PARTS = {
    "pls": validation.standardised,
    "unscaled": validation.unscaled,
    "folds": validation.few_folds,
    "pcr": validation.pcr,
    "search": search.speed,
    "fits": fits.fits,
    "sheet": fits.twelve_formulas,
    "heavy": catalogue.heavy_jobs,
    "formulas": catalogue.every_formula,
    "reports": reports.whole_reports,
    "paths": paths.bootstrap,
    "large_paths": paths.large,
    "commands": commands.commands,
    "survey": commands.large_survey,
    "memory": scaling.memory,
    "growth": scaling.growth,
    "hosts": hosts.round_trips,
    "templates": templates.templates,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
packages = ", ".join(
    f"{name} {version(name)}" for name in ("numpy", "pandas", "scikit-learn", "ikpls")
)
machine = f"{os.cpu_count()} cores ({platform.machine()})"
print(f"Measured on {machine}, with Python {platform.python_version()}, {packages}.")
failed = []
for name in sys.argv[1:] or PARTS:
    print(f"\n## {PARTS[name].__doc__}\n")
    try:
        PARTS[name]()
    except Exception:  # the other parts are still worth their minutes
        traceback.print_exc()
        failed.append(name)
if failed:
    sys.exit(f"These parts failed: {', '.join(failed)}.")
