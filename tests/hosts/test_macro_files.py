"""The macros that write a file, with a scripted host in the place of a spreadsheet program."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.hosts.cases import SURVEY
from xlpls.analyses.index import REPORTS
from xlpls.hosts.dialogue import cancellable
from xlpls.hosts.macros import files


def hand_out(report, folders, go_on=True):
    """What the macro asked for, in order."""
    replies = {
        "folders": ["shop.xlsx", *map(str, folders)],
        "sheets": [("Sheet1", SURVEY[:2])],
        "names": [("Sheet1", "")],
        "active": "Sheet1",
        "selection": [(1, 1, SURVEY)],
        "hidden": [],
        "confirm": go_on,
        "progress": True,
        "open": None,
    }
    report = replace(report, questions=lambda _inputs, _settings: ())
    steps, requests = cancellable(files.hand_out(report, report.handouts[0])), []
    with pytest.raises(StopIteration):  # noqa: PT012
        while True:
            requests.append(steps.send(replies[requests[-1][0]] if requests else None))
    return requests


@pytest.mark.parametrize("go_on", [True, False])
def test_open_doubts_are_shown_before_a_clients_copy_is_made(tmp_path, go_on):
    report = replace(REPORTS["survey"], doubts=lambda _results: ["Is 1 best?", "Is Q2 a rating?"])
    [question] = [text for verb, *text in hand_out(report, [tmp_path], go_on) if verb == "confirm"]
    assert "• Is 1 best?\n• Is Q2 a rating?" in question[0]
    assert [path.name for path in tmp_path.iterdir()] == ["shop (Client's copy).xlsx"] * go_on


def test_a_folder_that_only_seems_writable_is_passed_over(tmp_path, monkeypatch):
    """Root may write anywhere, so the refusal that Windows would give is played."""
    locked, documents, touch = tmp_path / "locked", tmp_path / "documents", Path.touch
    for folder in (locked, documents):
        folder.mkdir()

    def touch_elsewhere(path, **settings):
        if path.parent == locked:
            raise PermissionError
        touch(path, **settings)

    monkeypatch.setattr(Path, "touch", touch_elsewhere)
    report = replace(REPORTS["survey"], doubts=lambda _results: [])
    requests = hand_out(report, ["https://cloud.example/shop", locked, documents])
    assert requests[-1] == ["open", str(documents / "shop (Client's copy).xlsx")]
    assert "confirm" not in [verb for verb, *_texts in requests]
