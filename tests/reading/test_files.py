"""Files as people save them."""

import subprocess
import sys
from datetime import date

import pytest
import xlsxwriter

import xlpls
from tests.support import SAMPLES, assert_close, labels, numbers, run, sample
from xlpls.reading.files.loading import read_file

IRIS = sample("iris")
CLEAN = numbers("PCA_VARIANCE", IRIS, None, False)
TEXT = (SAMPLES / "iris.csv").read_text()
HEADER, *LINES = TEXT.splitlines()
BODY = "\n".join(LINES)


def variance(path, **picked):
    return numbers("PCA_VARIANCE", read_file(path, **picked), None, False)


def saved(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "data.csv"
    path.write_bytes(content.encode(encoding))
    return path


def workbook(tmp_path, **sheets):
    with xlsxwriter.Workbook(tmp_path / "data.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return tmp_path / "data.xlsx"


def numbered(separator):
    rows = (f'"{i}",{line}' for i, line in enumerate(LINES, 1))
    return "\n".join([HEADER, *rows]).replace(",", separator)


TEXTS = {
    "tabs": TEXT.replace(",", "\t"),
    "semicolons": TEXT.replace(",", ";"),
    "decimal commas": HEADER.replace(",", ";") + "\n" + BODY.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": HEADER.replace(",", "\t")
    + "\n"
    + BODY.replace(",", "\t").replace(".", ","),
    "a declared separator": "sep=|\n" + TEXT.replace(",", "|"),
    "a byte order mark and CRLF": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "a title and blank lines": f"Iris, measured in 1935\n\n{HEADER}\n\n{BODY}\n\n\n",
    "trailing separators": TEXT.replace("\n", ",,\n"),
    "a stray cell in a far row": TEXT + ",,,,\n" * 50_000 + ",,7,,",
    "R's write.table": numbered(" "),
    "R's write.table with commas": numbered(","),
}


@pytest.mark.parametrize("content", TEXTS.values(), ids=TEXTS)
def test_text_gives_the_clean_result(tmp_path, content):
    path = saved(tmp_path, content)
    assert_close(variance(path), CLEAN)
    assert labels("PCA_LOADINGS", read_file(path)) == IRIS[0][:4]


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("cp932", "がく片の長さ,がく片の幅,花弁の長さ①,花弁の幅,品種"),
        ("cp932", "身長,体重,胸囲,座高,性別"),
        ("gbk", "花萼长度,花萼宽度,花瓣长度,花瓣宽度,品种"),
        ("utf-16", "がく片の長さ,花萼宽度,花弁の長さ,花瓣宽度,品種"),
        ("cp1252", "Kelchlänge,Kelchbreite,Blütenlänge,Blütenbreite,Art"),
        ("cp1252", "Größe,Breite,Masse,Dichte,Art"),
        ("cp950", "花萼長度,花萼寬度,花瓣長度,花瓣寬度,品種"),
    ],
)
def test_encodings(tmp_path, encoding, header):
    path = saved(tmp_path, f"{header}\n{BODY}", encoding)
    assert labels("PCA_LOADINGS", read_file(path)) == header.split(",")[:4]


def test_the_encoding_is_named_and_can_be_given(tmp_path):
    path = saved(tmp_path, f"Größe,Breite,Masse,Dichte,Art\n{BODY}", "cp1252")
    assert "read as Windows-1252" in dict(xlpls.call("PCA_SUMMARY", read_file(path)))["Encoding"]
    assert not read_file(saved(tmp_path, TEXT)).remarks
    path = saved(tmp_path, f"길이,너비,무게,밀도,종\n{BODY}", "cp949")
    assert "길이" in run("pca", path, "--encoding", "cp949").output
    for wrong in ("utf-8", "no such"):
        with pytest.raises(xlpls.InputError, match=f"cannot be read as {wrong}"):
            read_file(path, encoding=wrong)


def test_text_is_read_whatever_its_suffix_and_has_no_sheets(tmp_path):
    path = saved(tmp_path, TEXTS["tabs"]).rename(tmp_path / "data.xls")
    assert_close(variance(path), CLEAN)
    with pytest.raises(xlpls.InputError, match="has no sheets"):
        read_file(path, sheet="Data")


def test_a_survey_takes_the_decimal_mark(tmp_path):
    rows = (f"{i % 5 + 1};{i % 4 + 1};{i % 3 + 2};1,{i:03}" for i in range(60))
    path = saved(tmp_path, "Taste;Price;Service;Weight\n" + "\n".join(rows))
    assert "--decimal" in run("survey", path).output
    assert run("survey", path, "--decimal", "comma").exit_code == 0


@pytest.mark.parametrize(
    "content", ['a,b\n"1,200",50%\n"3,400.5",75%\n800,25%', "a;b\n1.200;50%\n3.400,5;75%\n800;25 %"]
)
def test_thousands_and_percentages(tmp_path, content):
    expected = numbers("PCA_VARIANCE", [[1200, 0.5], [3400.5, 0.75], [800, 0.25]], None, False)
    assert_close(variance(saved(tmp_path, content)), expected)


@pytest.mark.parametrize("separator", ";\t")
def test_an_ambiguous_mark_is_asked_about(tmp_path, separator):
    path = saved(tmp_path, "a\tb\n1,200\t5\n3,400\t7\n2,100\t1".replace("\t", separator))
    with pytest.raises(xlpls.InputError, match="--decimal point or --decimal comma"):
        read_file(path)
    assert variance(path, decimal="comma")[0, 0] < 100 < variance(path, decimal="point")[0, 0]


def test_the_sheet_with_the_table_is_found(tmp_path):
    dated = [["Day", *IRIS[0]], *([date(2026, 1, 1), *row] for row in IRIS[1:])]
    assert_close(variance(workbook(tmp_path, Notes=[["Measured in 1935"]], Data=dated)), CLEAN)


def test_several_tables_need_a_choice(tmp_path):
    path = workbook(tmp_path, First=IRIS[:90], Second=IRIS)
    with pytest.raises(xlpls.InputError, match=r"First, Second. Choose one with --sheet"):
        read_file(path)
    assert_close(variance(path, sheet="second"), CLEAN)


def test_a_range_is_cut_out_and_keeps_its_row_numbers(tmp_path):
    rows = [
        [9, 9, 9],
        *([i % 7, *row, 3 * i] for i, row in enumerate(IRIS)),
        [None, 1, "oops", 2, 2],
    ]
    path = workbook(tmp_path, Data=rows)
    assert_close(variance(path, address="b2:$F$152"), CLEAN)
    with pytest.raises(xlpls.InputError, match="row 153, column 3"):
        variance(path, address="B2:F153")


def test_an_error_cell_in_a_workbook_is_named(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "data.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(IRIS):
            sheet.write_row(number, 0, row)
        sheet.write_formula("B5", "=1/0", None, "#DIV/0!")
    with pytest.raises(xlpls.InputError, match=r"row 5, column 2.*#DIV/0!"):
        variance(tmp_path / "data.xlsx")


@pytest.mark.parametrize(
    "name", ["absent.csv", "absent.xlsx", "broken.xlsx", "broken.xls", "broken.ods", "folder"]
)
def test_a_file_that_cannot_be_read(tmp_path, name):
    (tmp_path / "folder").mkdir()
    if name.startswith("broken"):
        (tmp_path / name).write_bytes(b"PK\x03\x04 is no workbook")
    with pytest.raises(xlpls.InputError, match=f"{name} cannot be read"):
        read_file(tmp_path / name)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("is_wide", [True, False])
def test_input_past_a_limit_is_refused_within_a_memory_cap(tmp_path, is_wide):
    path = saved(tmp_path, "1," * 16_000 + "\n1,2" * 900_000 if is_wide else "1\n" * 1_100_000)
    capped = f"ulimit -v 1500000; OPENBLAS_NUM_THREADS=1 '{sys.executable}' -m xlpls pca '{path}'"
    done = subprocess.run(["bash", "-c", capped], capture_output=True, text=True)
    assert (done.returncode, "past the limit" in done.stderr) == (2, True), done.stderr


def test_too_many_refits_are_refused():
    table = [[float(i % 97), float(i % 89) + 0.5, float(i % 83)] for i in range(40_000)]
    with pytest.raises(xlpls.InputError, match=r"past the limit.*cv=10"):
        xlpls.call(
            "PLS_RMSEP",
            [[float(i % 5)] for i in range(40_000)],
            table,
            1,
            True,
            "cv=loo; pretreat=msc",
        )
