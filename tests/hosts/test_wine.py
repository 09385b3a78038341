"""Windows Python under Wine: installing, and formulas through xlwings' real DLL and COM server."""

import shutil
from datetime import UTC, datetime

import pytest

from tests.hosts.cases import PAIR, SCRIPTS, every_call, expected, matching, values

ASR_RULES = r"Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"


def shown(result):
    return [["#VALUE!", result]] if isinstance(result, str) else list(map(list, result))


def test_every_formula_gives_what_call_gives(com):
    results = {name: com.formula(name, *values(keys)) for name, keys in every_call()}
    for name, keys in every_call():
        assert shown(results[name]) == matching(expected(name, *values(keys)), 255), name
    assert not any(isinstance(result, str) for result in results.values())


def test_blanks_na_cells_dates_and_omitted_arguments(com):
    not_available = -2146826246  # as an error cell reaches Python
    rows = [*PAIR, [None, 9.0], [8.0, not_available]]
    days = ["day", *(datetime(2026, 1, day * day, tzinfo=UTC) for day in (1, 2, 3, 4, 5, 1))]
    scores = com.formula(
        "PCA_SCORES", [[*r, d] for r, d in zip(rows, days, strict=True)], ..., None
    )
    assert shown(scores)[0] == ["day", "PC1", "PC2"]
    assert [row[:2] for row in shown(scores)[4:]] == matching(
        [["2026-01-16", 1.6431676725155], ["2026-01-25", None], ["2026-01-01", None]]
    )


@pytest.mark.parametrize(("code", "text"), [(-2146826281, "#DIV/0!"), (-2146826243, "#SPILL!")])
def test_an_error_cell_is_named_and_never_a_number(com, code, text):
    assert text in com.formula("PCA_VARIANCE", [*PAIR, [5.0, code]])


@pytest.mark.parametrize("arguments", [(PAIR, 7.0), (PAIR, None, None, "cw=1"), ("text",), (None,)])
def test_bad_input_gets_the_same_message(com, arguments):
    [[_error, message]] = expected("PCA_SCORES", *arguments)
    assert com.formula("PCA_SCORES", *arguments) == message


def test_results_keep_their_shape_and_long_texts_are_cut(com):
    one_cell = ("PCA_SCORES", PAIR, 1.0, None, "room=1x1")
    assert shown(com.formula(*one_cell)) == expected(*one_cell)
    names = com.formula("PCA_LOADINGS", [["𠮷" * 200, "b"], *PAIR[1:]])
    assert names[1][0] == "𠮷" * 127 + "…"


def test_the_vba_restarts_a_python_that_has_died(com):
    com.excel.write("A1", PAIR)
    process = com.remote.call("server_process")
    com.remote.call("kill", process)
    assert com.excel.formula('PCA_VARIANCE(Range("A:B"))')[1][1] == pytest.approx(1.8)
    assert com.remote.call("server_process") != process


def test_a_macro_holds_its_dialogue_over_com(com):
    def send(udf, argument):
        return com.remote.call("call_udf", "xlpls.hosts.excel.udfs", udf, [argument])

    assert send("start_macro", "pls") == ("selection",)
    assert send("resume_macro", [[3, 1, PAIR]]) == ("active",)
    assert send("resume_macro", "Sheet1") == ("hidden", "Sheet1", "3", "5")
    assert send("resume_macro", [False] * 5)[0] == "sheets"
    assert send("resume_macro", [["Sheet1", PAIR]])[2:] == ("a", "b")
    assert send("resume_macro", [False, True]) == ("names",)
    assert send("resume_macro", [["Sheet1", ""]]) == ("folders",)
    verb, path, *_after = send("resume_macro", ["Book1", "", ""])
    while verb == "progress":
        verb, path, *_after = send("resume_macro", True)
    assert (verb, com.account.local_path(path).is_file()) == ("insert", True)
    assert send("resume_macro", "") == ("define", "xlpls_1_data_1", "Sheet1", "A3:B7")
    assert send("resume_macro", None) == ("done",)
    assert not com.account.local_path(path).parent.exists()


def test_python_finds_the_settings_though_the_code_page_cannot_spell_their_folder(com):
    _verb, path = com.remote.call("call_udf", "xlpls.hosts.excel.udfs", "start_macro", ["help"])
    assert path == r"C:\users\山田 太郎\AppData\Roaming\xlpls\xlpls-help.xlsx"
    assert com.account.local_path(path).is_file()


def test_the_doctor_finds_nothing_wrong(com):
    checks = com.account.diagnose()
    assert [check for check in checks if not check[0]] == []
    assert (True, "The xlwings DLL starts Python and gets the right answer.", "") in checks


def test_the_doctor_reports_what_would_block_the_add_in(com):
    settings = [
        ("HKEY_LOCAL_MACHINE", ASR_RULES, "D4F940AB-401B-4EFC-AADC-AD5F3C50688A", "1"),
        ("HKEY_LOCAL_MACHINE", ASR_RULES, "92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b", "2"),  # audit
        ("HKEY_CURRENT_USER", r"Software\Microsoft\Office\16.0\Excel\Security", "VBAWarnings", 4),
    ]
    # Wine has no alternate data streams, and shows a file of this name in the place of one.
    mark = com.addin.with_name("xlpls.xlam:Zone.Identifier")
    mark.write_text("[ZoneTransfer]\nZoneId=3\n")
    for setting in settings:
        com.remote.call("set_registry", *setting)
    try:
        problems = [text for ok, text, remedy in com.account.diagnose() if not ok and remedy]
    finally:
        mark.unlink()
        for *place, _value in settings:
            com.remote.call("set_registry", *place, None)
    assert problems == [
        "The add-in is marked as a download, and Excel may block it.",
        "Excel is set to block unsigned macros, so templates will not calculate.",
        "A Microsoft Defender rule keeps Office from starting other programs, and so Python.",
    ]


def test_uninstalling_leaves_nothing_and_both_can_be_repeated(com):
    roaming = com.account.home / "AppData/Roaming"
    installed = com.addin.read_bytes()
    for _twice in range(2):
        com.account.uninstall()
    assert [path for path in roaming.rglob("*") if "xl" in path.name.lower()] == []
    assert "is missing" in next(text for ok, text, _remedy in com.account.diagnose() if not ok)
    for _twice in range(2):
        com.account.install()
    assert com.addin.read_bytes() == installed


def test_installing_refuses_a_python_whose_xlwings_has_no_dll(com):
    com.account.uninstall()
    hidden = [dll.rename(dll.with_suffix(".away")) for dll in com.account.dlls]
    try:
        with pytest.raises(AssertionError, match="It needs an x86-64 Python"):
            com.account.install()
        assert not com.addin.exists()
    finally:
        for dll in hidden:
            dll.rename(dll.with_suffix(".dll"))
        com.account.install()


def save(com, name):
    code = f"with new_workbook(Path({name!r})) as book: book.add_worksheet()"
    com.account.evaluate("xlpls.workbooks.saving", f"exec({code!r})")


def test_saving_in_a_folder_that_may_not_be_written_is_refused(com):
    (com.account.root / "share").mkdir(0o555)
    with pytest.raises(AssertionError, match="cannot be written"):
        save(com, "share/report.xlsx")


def test_saving_replaces_a_file_and_leaves_no_draft(com):
    com.account.run("sh", "-c", "mkdir own && echo old > own/report.xlsx")
    save(com, "own/report.xlsx")
    [saved] = (com.account.root / "own").iterdir()
    assert (saved.name, saved.read_bytes()[:2]) == ("report.xlsx", b"PK")


def test_these_tests_run_the_python_that_the_installer_picks(com):
    major, minor = com.account.evaluate("sys", "version_info[:2]")
    assert f"'cpython-{major}.{minor}-windows-x86_64-none'" in (SCRIPTS / "install.ps1").read_text()


@pytest.mark.parametrize("script", ["install.cmd", "uninstall.cmd"])
def test_a_script_that_is_started_inside_a_zip_file_says_to_extract_it(com, script):
    shutil.copy(SCRIPTS / script, com.account.root)
    assert "choose Extract All" in com.account.run("wine", "cmd", "/c", f"call {script} & exit 0")
