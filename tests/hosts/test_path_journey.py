"""From a questionnaire to its path diagram, by keys and clicks in a real Calc window."""

import xlpls
from tests.support import assert_same_cells, sample


def test_a_drafted_model_is_edited_and_run_again(window):
    data = sample("loyalty")
    with window.new() as book:
        window.paste("Sheet1!A1", data)
        window.go_to("Sheet1!C3")
        window.menu("xlpls", "PLS-SEM")
        window.wait(lambda: "PLS-SEM Model" in book.sheet_names(), "the report")
        assert book.read("PLS-SEM Model!A7:B7") == [["quality", "quality1:quality4"]]

        window.enter("PLS-SEM Model!C10", "quality, service, value")
        window.enter("PLS-SEM Model!C11", "pleased")
        window.menu("xlpls", "Run again")
        window.answer("Yes")
        assert "row 11 (loyal): no construct is called “pleased”" in window.answer("OK")

        window.enter("PLS-SEM Model!C11", "satisfied")
        model = book.read("tbl_path_model")
        window.menu("xlpls", "Run again")
        window.answer("Yes")
        window.wait(lambda: "PLS-SEM Paths" in book.sheet_names(), "the paths")
        assert_same_cells(book.read("tbl_path_coef"), xlpls.call("PATH_COEF", data, model))
        assert_same_cells(book.read("tbl_path_model"), model)
