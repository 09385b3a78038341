"""Workbooks with stray cells, hidden rows, formulas that were never computed, and damage."""

import re
import struct
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt

import xlpls
from tests.support import assert_close, made_up, named_tables, numbers, run
from xlpls.reading.files.loading import read_file

X = made_up(8, 12, 4)[1].round(3)
TABLE = [["a", "b", "c", "d"], *X.tolist()]
CELLS = {(i, j): cell for i, row in enumerate(TABLE) for j, cell in enumerate(row)}


def write_xlsx(path, sheets, rows, columns):
    with xlsxwriter.Workbook(path) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for place, cell in cells.items():
                sheet.write(*place, cell)
            for row in rows:
                sheet.set_row(row, options={"hidden": True})
            for column in columns:
                sheet.set_column(column, column, options={"hidden": True})


def write_xls(path, sheets, rows, columns):
    book = xlwt.Workbook()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        for place, cell in cells.items():
            sheet.write(*place, cell)
        for line in [*map(sheet.row, rows), *map(sheet.col, columns)]:
            line.hidden = True
    book.save(path)


def write_ods(path, sheets, rows, columns):
    def hiding(is_hidden):
        return ' table:visibility="collapse"' if is_hidden else ' table:style-name="s"'

    xml = ""
    for name, cells in sheets.items():
        xml += f'<table:table table:name="{name}">'
        xml += "".join(f"<table:table-column{hiding(j in columns)}/>" for j in range(4))
        next_row = 0
        for row in sorted({i for i, _j in cells}):
            if row > next_row:
                xml += f'<table:table-row table:number-rows-repeated="{row - next_row}">'
                xml += "<table:table-cell/></table:table-row>"
            xml, next_row, next_column = xml + f"<table:table-row{hiding(row in rows)}>", row + 1, 0
            for column in sorted(j for i, j in cells if i == row):
                if gap := column - next_column:
                    xml += f'<table:table-cell table:number-columns-repeated="{gap}"/>'
                cell, next_column = cells[row, column], column + 1
                kind = '"string"' if isinstance(cell, str) else f'"float" office:value="{cell}"'
                xml += f"<table:table-cell office:value-type={kind}>"
                xml += f"<text:p>{cell}</text:p></table:table-cell>"
            xml += "</table:table-row>"
        xml += "</table:table>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{xml}</office:spreadsheet>")


def write_xlsb(path, sheets, rows, columns):
    def record(kind, body=b""):
        head = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
        return bytes([*head, len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    book, links = b"", ""
    with zipfile.ZipFile(path, "w") as archive:
        for k, (name, cells) in enumerate(sheets.items()):
            book += record(156, bytes(8) + wide(f"r{k}") + wide(name))
            links += f'<Relationship Id="r{k}" Target="worksheets/{k}.bin"/>'
            data = record(129) + record(148, bytes(16)) + record(390)
            data += b"".join(record(60, struct.pack("<4IH", j, j, 0, 0, 1)) for j in columns)
            data += record(391) + record(145)
            for (i, j), cell in sorted(cells.items()):
                data += record(0, struct.pack("<I7xB5x", i, 0x10 if i in rows else 0))
                is_text = isinstance(cell, str)
                value = wide(cell) if is_text else struct.pack("<d", cell)
                data += record(6 if is_text else 5, struct.pack("<II", j, 0) + value)
            archive.writestr(f"xl/worksheets/{k}.bin", data + record(146))
        archive.writestr("xl/workbook.bin", book + record(144) + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", f"<Relationships>{links}</Relationships>")


WRITERS = {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods, "xlsb": write_xlsb}


@pytest.fixture(params=WRITERS)
def write(request, tmp_path):
    def write(rows=(), columns=(), **sheets):
        path = tmp_path / f"data.{request.param}"
        WRITERS[request.param](path, sheets, rows, columns)
        return path

    write.corner = ((65535, 255), "IV65536") if request.param == "xls" else CORNER
    return write


CORNER = (1048575, 16383), "XFD1048576"


def variance(data):
    return numbers("PCA_VARIANCE", data)


def findings(data):
    return [tuple(row) for row in xlpls.call("PCA_FINDINGS", data)]


def within_a_memory_cap(path, *flags):
    command = f"'{sys.executable}' -m xlpls pca '{path}' --force {' '.join(flags)}"
    capped = f"ulimit -v 1500000; OPENBLAS_NUM_THREADS=1 {command}"
    return subprocess.run(["bash", "-c", capped], capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_far_cell_is_named_and_blocks_no_other_sheet(write):
    place, address = write.corner
    done = within_a_memory_cap(write(Data=CELLS | {place: "x"}))
    assert (done.returncode, f"in {address}, far from" in done.stderr) == (2, True), done.stderr
    done = within_a_memory_cap(write(Notes={(0, 0): "x", place: "x"}, Data=CELLS))
    assert (done.returncode, "12 rows and 4 variables" in done.stdout) == (0, True), done.stderr


def test_nearer_strays_are_passed_over(write):
    data = read_file(write(Data=CELLS | {(40_000, 1): 7.0, (3, 6): 0.5}))
    assert_close(variance(data), variance(TABLE))
    assert "B40001 or below" in dict(findings(data))["Stray cells"]
    assert len(xlpls.call("PCA_SCORES", data)) == 13


def test_hidden_rows_and_columns_are_used_and_mentioned_or_left_out(write):
    path = write(rows=[2, 3, 7], columns=[1], Data=CELLS)
    assert_close(variance(read_file(path)), variance(TABLE))
    said = dict(findings(read_file(path)))
    assert "(3–4, 8). To leave them out, add --visible" in said["Hidden rows"]
    assert "(B)" in said["Hidden columns"]
    shown = [[a, c, d] for i, (a, _b, c, d) in enumerate(TABLE) if i not in (2, 3, 7)]
    assert "Left out: 3" in run("pca", path, "--visible").output
    found = named_tables(path.with_name("data_pca.xlsx"))["tbl_pca_variance"]
    assert_close([row[1:] for row in found[1:]], variance(shown))


def test_hidden_rows_are_mentioned_for_a_template_and_for_new_samples(write):
    path = write(rows=[2, 3], Data=CELLS)
    assert "Hidden rows: Read like" in run("template", "pca", "--data", path, "--values").output
    known = path.with_name("known.csv")
    known.write_text("\n".join(",".join(map(str, row)) for row in TABLE))
    assert "New samples (Hidden rows): Read like" in run("pca", known, "--new", path).output


def test_nothing_is_said_of_hidden_cells_outside_the_data(write):
    path = write(columns=[3], Data=CELLS)
    assert not read_file(path, address="A:C").remarks
    assert not read_file(write(Data=CELLS)).remarks


@pytest.mark.parametrize("suffix", [".xls", ".xlsx", ".csv", ".dat"])
def test_the_suffix_does_not_matter(write, suffix):
    path = write(Data=CELLS)
    assert_close(variance(read_file(path.rename(path.with_suffix(suffix)))), variance(TABLE))


@pytest.mark.parametrize("start", [0.02, 0.2, 0.5, 0.8, 0.97])
def test_damage_gets_a_message_or_does_no_harm(write, start):
    path = write(Data=CELLS)
    data, at = path.read_bytes(), int(start * path.stat().st_size)
    for damaged in (data[:at], data[:at] + b"\xff" * 60 + data[at + 60 :]):
        path.write_bytes(damaged)
        done = run("pca", path, "--force")
        assert (done.exit_code in (0, 2), "password" in done.output) == (True, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"<html><table><tr><td>1</td></tr></table></html>", "a web page"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_the_cause_is_named(tmp_path, content, message):
    (path := tmp_path / "data.xlsx").write_bytes(content)
    with pytest.raises(xlpls.InputError, match=message):
        read_file(path)


def test_formulas_with_no_values_are_named(tmp_path):
    path, book = tmp_path / "data.xlsx", openpyxl.Workbook()
    for row in [*TABLE, ["=SUM(A2:A13)"]]:
        book.active.append(row)
    book.save(path)
    assert_close(variance(read_file(path)), variance(TABLE))
    book.active["D5"] = "=A5*2"
    book.save(path)
    with pytest.raises(xlpls.InputError, match="without their values: D5"):
        read_file(path)
    assert len(variance(read_file(path, address="A1:C13"))) == 3


def test_formulas_that_all_hold_a_stand_in_zero_are_named(tmp_path):
    path = tmp_path / "data.xlsx"
    for value in (0, 2.5):
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for place, cell in CELLS.items():
                sheet.write(*place, cell)
            sheet.write_formula("B3", "=A3-A3", None, 0)
            sheet.write_formula("B4", "=A4*2", None, value)
        if value:
            assert [row[1] for row in read_file(path).cells[2:4]] == [0, 2.5]
        else:
            with pytest.raises(xlpls.InputError, match=re.escape("values: B3, B4.")):
                read_file(path)


def test_an_encoding_is_not_ignored_in_silence(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2])
    book.save(tmp_path / "a.xlsx")
    [remark] = read_file(tmp_path / "a.xlsx", encoding="cp932").remarks
    assert "--encoding has no effect on a.xlsx" in remark.text
