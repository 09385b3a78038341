"""A message refers to an option once, and each reader is told of it in their own terms."""

import pickle

import pytest

from xlpls.analyses.index import OPTIONS
from xlpls.errors import InputError
from xlpls.language import _, sentences, speaking, wording
from xlpls.language.references import for_reader
from xlpls.options.naming import SETUP, Flags, Labels, naming_labels, refers_to_option

ADVICE = "{name} is empty. Use `missing=impute`, `exclude_rows=` or `ncomp`."


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (None, "Use missing=impute, exclude_rows= or ncomp."),
        (Flags(), "Use --missing=impute, --exclude-rows or --ncomp."),
        (
            Labels(SETUP),
            "Use “Setup > Incomplete rows: impute”, “Setup > Rows to leave out” or "
            f"Setup > {OPTIONS['ncomp'].label}.",
        ),
    ],
)
def test_an_option_is_spelled_for_the_reader_and_a_users_text_is_left_alone(chosen, expected):
    name = "`missing=drop` {x}"
    with wording(chosen):
        assert _(ADVICE, name=name) == f"{name} is empty. {expected}"


def test_a_text_made_for_a_sheet_can_be_told_at_the_command_line():
    with wording(Labels(SETUP)):
        text = _("{topic}: {finding}", topic="Next", finding=sentences("One.", _("Try `cv=5`.")))
    with wording(Flags()):
        assert for_reader(text) == "Next: One. Try --cv=5."


def test_an_error_in_writing_a_workbook_is_worded_for_whoever_asked():
    with wording(Flags()), pytest.raises(InputError) as caught, naming_labels(SETUP):
        raise InputError(_("Try `cv=5`."))
    assert str(caught.value) == "Try --cv=5."
    assert refers_to_option(caught.value)
    assert not refers_to_option(InputError(_("{name} is empty.", name="`cv=5`")))


def test_japanese_puts_no_spaces_around_a_label():
    with speaking("ja"), wording(Labels(SETUP)):
        assert _("は `cv=5` です").startswith("は「分析設定 > ")
        assert _("は `cv=5` です").endswith(": 5」です")


def test_advice_crosses_to_another_process_as_plain_text():
    assert b"xlpls" not in pickle.dumps(_("Try `cv=5`."))
