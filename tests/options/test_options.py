import pytest

from xlpls import InputError
from xlpls.analyses.index import OPTIONS
from xlpls.analyses.regression.options import PlsOptions
from xlpls.language import speaking


@pytest.mark.parametrize(
    "given",
    [
        "cv=10; seed=3; labels=FALSE",
        " ＣＶ ＝ １０；Seed=3 ;labels = false;",
        [["cv", 10.0], ["SEED", "3"], [None, None], ["labels", False], ["missing", ""]],
        [["cv=10"], ["seed=3; labels=0"]],
        "cv=10; seed=3; labels=FALSCH",
        "cv=10; seed=3; labels=Ложь; missing=除外; split=自动",
        {"cv": 10, "seed": 3, "labels": False, "header": "auto"},
    ],
)
def test_the_ways_to_write_options(given):
    assert PlsOptions.read(given) == PlsOptions(cv=10, seed=3, labels=False)


def test_a_quoted_value_may_hold_anything():
    assert PlsOptions.read('id="a; ""b""=c"; cv=loo') == PlsOptions(id='a; "b"=c', cv="loo")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("sead=3", "no option “sead”. Did you mean seed"),
        ("missing=skip", "must be one of drop, impute, error"),
        ("cv=1", "a number of folds from 2"),
        ("cv=10, seed=3", "cv is “10, seed=3”"),
        ("runs=1e9", "from 2 to 100,000"),
        ("axes=1", "2 values"),
        ("loo", "name=value"),
    ],
)
def test_a_bad_option_says_what_to_write(given, message):
    with pytest.raises(InputError, match=message):
        PlsOptions.read(given)


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_each_value_that_a_drop_down_shows_reads_as_its_english(language):
    with speaking(language):
        pairs = [(o, choice, o.shown(choice)) for o in OPTIONS.values() for choice in o.choices]
    assert sum(shown != choice for _option, choice, shown in pairs) > 50
    for option, choice, shown in pairs:
        assert option.parse(shown) == option.parse(choice)
    assert OPTIONS["pretreat"].parse("対数、snv, 搜索") == ("log", "snv", "search")
