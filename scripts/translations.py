"""Brings the catalogues in app/locales/ up to date with the source: `make translations`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from app.paths import LOCALES, TEMPLATES

_JINJA = "jinja2.ext:babel_extract"
_SOURCES = (
    (LOCALES.parent, "**.py", "python", {}),
    (TEMPLATES, "**.html", _JINJA, {"newstyle_gettext": "1", "trimmed": "1", "silent": "0"}),
)
_HEADER = r"""msgid ""
msgstr ""
"Language: {}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {}\n"

"""


def source_messages() -> Catalog:
    """Every Swedish text that goes through gettext, feature by feature."""
    messages = Catalog()
    for folder, pattern, method, options in _SOURCES:
        for path, line, text, *_rest in extract_from_dir(
            folder, [(pattern, method)], {pattern: options}
        ):
            messages.add(text, locations=[(path, line)])
    return messages


def forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """A message's singular and plurals, or its one text."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


def update(path: Path, messages: Catalog) -> Catalog:
    """Add what is new and drop what is gone. A reworded text keeps its translation, as fuzzy."""
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(path.stem)
    catalogue.update(messages)
    save(path, catalogue)
    return catalogue


def save(path: Path, catalogue: Catalog) -> None:
    """Without dates, versions and line numbers, so that only a changed text changes the file."""
    with path.open("wb") as file:
        file.write(_HEADER.format(path.stem, catalogue.plural_forms).encode())
        write_po(file, catalogue, 100, no_location=True, omit_header=True, ignore_obsolete=True)


def main(new_languages: list[str]) -> None:
    messages = source_messages()
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{new}.po" for new in new_languages)}):
        left = untranslated(update(path, messages))
        print(f"{path.name}: {len(left)} of {len(messages)} left to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
