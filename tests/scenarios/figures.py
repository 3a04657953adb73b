"""Prints the table in docs/scenarios.md: python -m tests.scenarios.figures"""

import tomllib
from importlib.resources import files

from app.db.tables.library import Topic, ViolenceType
from app.editor.advice import best_fixed_answer, lix
from app.editor.violence_types import ViolenceTypes
from app.library.set_file import read_set_file
from app.library.topics import Topics, shipped_topics
from app.paths import SCENARIOS


def default_types():
    defaults = tomllib.loads((files("app.library") / "defaults.toml").read_text(encoding="utf-8"))
    return [ViolenceType(**entry) for entry in defaults["violence_types"]]


def shipped_labels():
    topics = Topics([Topic(**entry) for entry in shipped_topics()["topics"]])
    return ViolenceTypes(default_types(), topics)


def row(file, types):
    keys = list(types.names)
    everything = [entry.content for entry in file.scenarios]
    decks = (everything, [text for text in everything if not types.is_sensitive(text)])
    cells = [
        file.name,
        f"{file.min_age}–{file.max_age}",
        " / ".join(str(len(deck)) for deck in decks),
        " / ".join(f"{sum(len(s.required) == 1 for s in d) / len(d):.0%}" for d in decks),
        " / ".join(f"{best_fixed_answer(deck, keys).share:.0%}" for deck in decks),
        f"{lix(text.text for text in everything):.0f}",
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    for file in sorted(map(read_set_file, SCENARIOS.glob("*.toml")), key=lambda file: file.order):
        print(row(file, shipped_labels()))
