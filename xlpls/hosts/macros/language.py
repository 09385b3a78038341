"""Language: rewrites the running add-in in the one that the user picks."""

from pathlib import Path

from xlpls.hosts.dialogue import Steps, picked
from xlpls.language import _, current_language, speaking

# Each in its own language, for someone who can't read the present one.
_NAMES = {"en": "English", "ja": "日本語", "zh": "简体中文"}


def choose_language() -> Steps[None]:
    from xlpls.hosts.install import change_language  # which imports the macros

    codes = sorted(_NAMES, key=lambda code: code != current_language())
    question = _("Choose the language of the menu, the help and new results.")
    language = yield from picked(question, [_NAMES[code] for code in codes], codes)
    change_language(language, Path((yield ["unlock_addin"])))
    with speaking(language):
        done = _(
            "New results will be in this language. Restart the program to see the menu in it too. "
            "An earlier report keeps the language that is on its Setup sheet."
        )
    yield ["inform", done]
