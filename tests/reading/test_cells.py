import pytest

from xlpls.cells import as_number, is_date


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("１，２３４．５", 1234.5),
        ("1 234", 1234),
        ("−2e-3", -0.002),
        (".5 %", 0.005),
        ("¥1,200", 1200),
        ("▲4.5", -4.5),
        ("(1,200.5)", -1200.5),
        ("(1)", None),
        ("1,3", None),
        ("20-", None),
        ("5 cm", None),
        ("-", None),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert as_number(text) == number


def test_dates_as_people_write_them():
    dates = [
        "2026-03-10 09:00",
        "10/3/26",
        "2026年3月10日",
        "10 Mar 2026",
        "March 10, 2026",
        "9:30 AM",
    ]
    assert all(map(is_date, dates))
    assert not any(map(is_date, ["Mark", "3-5", "Decline", "1.5"]))
