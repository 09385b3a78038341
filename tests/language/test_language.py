"""The Japanese and Chinese catalogues cover the source, and reach what users read."""

from string import Formatter

import openpyxl
import polib
import pytest

import xlpls
from tests.support import SAMPLES, run, sample
from tools.messages import CATALOGUES, messages
from xlpls.analyses.index import CATALOGUE, TEMPLATES
from xlpls.language import _, speaking
from xlpls.language.settings import save_language

every_language = pytest.mark.parametrize("language", ["ja", "zh"])


def placeholders(text):
    return {(name, style) for _text, name, style, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_every_message_is_translated_with_its_placeholders(path):
    """If not, run python -m tools.messages and fill in the new entries."""
    translations = {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}
    assert translations.keys() == set(messages())
    assert [text for text, other in translations.items() if not other] == []
    assert [
        text for text, other in translations.items() if placeholders(text) != placeholders(other)
    ] == []


def test_messages_are_found_wherever_they_stand(tmp_path):
    lines = [
        "cell = f\"=IF(A1,{_('Inside')})\"",
        'LATER = N_("In two " "parts")',
        'text = _("{a} or {b}", a=_("Inside"), b=_(LATER)) + other("No message")',
    ]
    (tmp_path / "source.py").write_text("\n".join(lines))
    assert messages(tmp_path) == ["Inside", "In two parts", "{a} or {b}"]


@pytest.mark.parametrize("call", ['_(f"{n} rows")', '_("Row " + n)', 'N_("{}".format(n))'])
def test_a_message_that_no_catalogue_could_hold_is_refused(tmp_path, call):
    (tmp_path / "source.py").write_text(f"n = 1\n{call}")
    with pytest.raises(ValueError, match=r"source\.py:2"):
        messages(tmp_path)


@every_language
def test_help_fits_excels_limit(language):
    with speaking(language):
        assert max(len(_(formula.help)) for formula in CATALOGUE.values()) <= 255


@pytest.mark.parametrize(("language", "term"), [("ja", "寄与率"), ("zh", "贡献率")])
def test_a_formula_speaks_the_language_asked_for_or_installed(
    monkeypatch, tmp_path, language, term
):
    iris = sample("iris")
    assert xlpls.call("PCA_VARIANCE", iris, 1, True, f"language={language}")[0][3] == term
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))
    save_language(language)
    assert xlpls.call("PCA_VARIANCE", iris)[0][3] == term
    with pytest.raises(xlpls.InputError, match=r"[一-鿿]"):
        xlpls.call("PCA_VARIANCE", iris, 9)


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows has no LC_ALL")
def test_the_command_follows_the_locale(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert "平行分析" in run("pca", SAMPLES / "iris.csv", "-o", tmp_path / "r.xlsx").stdout


@every_language
@pytest.mark.parametrize("name", TEMPLATES)
def test_every_workbook_is_written_in_it_and_read_back(tmp_path, language, name):
    first, second = tmp_path / "first.xlsx", tmp_path / "second.xlsx"
    assert run("template", name, "--language", language, "-o", first).exit_code == 0
    assert run("template", "--data", first, "--values", "-o", second).exit_code == 0
    names = openpyxl.load_workbook(second, read_only=True).sheetnames
    assert set(filter(str.isascii, names)) <= {"OPLS"}


@every_language
def test_one_formulas_table_is_anothers_input(language):
    options = f"language={language}"
    there = xlpls.call("CODA_CLR", [["a", "b"], [1, 3], [2, 2], [4, 1]], options)
    assert xlpls.call("CODA_CLR_INV", there, options)[1][1:] == pytest.approx([0.25, 0.75])
