import os
import shutil
import subprocess
from pathlib import Path

import pytest

from app.library.scenario import TRANSLATED_FIELDS

KNOWN_WORDS = set(Path(__file__).with_name("known_words.txt").read_text(encoding="utf-8").split())


@pytest.fixture(scope="module")
def misspelt():
    if not shutil.which("hunspell"):
        pytest.skip("spelling: hunspell is not installed")

    def run(text):
        return subprocess.run(
            ["hunspell", "-d", "sv_SE", "-i", "utf-8", "-l"],
            input=text,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )

    if run("").returncode:
        pytest.skip("spelling: hunspell has no sv_SE dictionary (Debian's hunspell-sv)")
    return lambda text: {word.rstrip(".").lower() for word in run(text).stdout.split()}


def test_the_spelling_check_catches_a_typo(misspelt):
    assert misspelt("Läraren står i koridoren.") == {"koridoren"}


def test_the_swedish_sets_are_spelt_right(library, misspelt):
    texts = []
    for file in (file for file in library if file.language == "sv"):
        texts += [file.name, file.description]
        for entry in file.scenarios:
            texts += [getattr(entry, field) for field in TRANSLATED_FIELDS]
            texts += entry.topics
    assert sorted(misspelt("\n".join(texts)) - KNOWN_WORDS) == []
