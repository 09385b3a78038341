"""Every host carries out the verbs of verbs.py, and the macros use no others."""

import ast
import inspect
import re
from pathlib import Path

from tools.addins import SOURCES
from xlpls import hosts
from xlpls.hosts.excel.active import ActiveBook
from xlpls.hosts.verbs import Host

HOSTS = Path(hosts.__file__).parent
VERBS = {
    verb: list(inspect.signature(getattr(Host, verb)).parameters)
    for verb in Host.__abstractmethods__
}


def nodes(path):
    return ast.walk(ast.parse(path.read_bytes()))


def test_calc_has_every_verb_with_its_arguments():
    """Its modules import UNO, so they are read and not imported."""
    methods = {
        node.name: [each.arg for each in (*node.args.args, node.args.vararg) if each]
        for name in ("workbook.py", "dialogs.py")
        for node in nodes(HOSTS / "calc/extension" / name)
        if isinstance(node, ast.FunctionDef)
    }
    assert {verb: methods.get(verb) for verb in VERBS} == VERBS


def test_the_vba_has_every_verb_and_no_other():
    assert set(re.findall(r'Case "(\w+)"', (SOURCES / "Macros.bas").read_text())) == set(VERBS)


def test_the_terminal_has_every_verb():
    assert issubclass(ActiveBook, Host)
    assert not inspect.isabstract(ActiveBook)


def test_the_macros_use_every_verb_and_no_other():
    used = set()
    for path in [*HOSTS.glob("macros/*.py"), HOSTS / "dialogue.py", HOSTS / "progress.py"]:
        for node in nodes(path):
            if isinstance(node, ast.Yield) and isinstance(node.value, ast.List):
                used.add(node.value.elts[0].value)
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "answer":
                used.add(node.args[0].value)
    assert used == set(VERBS)
