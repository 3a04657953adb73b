"""What the preview and the command say about a comparison, besides each row's faults."""

from collections.abc import Iterable, Iterator

from app.i18n import _, language_name, localized
from app.imports.changes import RowDiff
from app.imports.diff import SetDiff
from app.imports.stored import cell_of
from app.library.scenario import TRANSLATED_FIELDS
from app.spreadsheets.headers import field_labels
from app.spreadsheets.letters import how_to_save
from app.spreadsheets.parsing import listed


def notes(diffs: list[SetDiff]) -> Iterator[str]:
    for diff in diffs:
        yield from _note(
            _("Scenarier som står flera gånger sparas en gång: %(rows)s."),
            (row.place() for row in diff.repeats),
        )
        yield from _note(
            _("Filen har äldre text än setet, så det nyare behålls: %(rows)s."),
            (_kept(e) for e in diff.entries if e.kept_fields and e.outcome != "removed"),
        )
        yield from _note(
            _("En översättningsfil ändrar inga original, så setets text behålls: %(rows)s."),
            (entry.row.place() for entry in diff.rows if _has_another_original(entry)),
        )
        yield from _note(
            _(
                "Översättningar som är äldre än originalet döljs tills någon har bekräftat dem: "
                "%(rows)s."
            ),
            (
                f"{entry.row.place()} ({', '.join(map(language_name, languages))})"
                for entry in diff.having("changed")
                if (languages := entry.outdated_languages)
            ),
        )
        yield from _note(
            _("Ord som spelet inte längre använder läses inte: %(rows)s."),
            (row.place() for row in diff.former_terms),
        )
    topics = {topic.key: topic for diff in diffs for topic in diff.new_topics}.values()
    for sensitive, note in (
        (True, _("Nya ämnen som räknas som känsliga: %(topics)s.")),
        (False, _("Nya ämnen som inte räknas som känsliga: %(topics)s.")),
    ):
        if names := [localized(topic.name) for topic in topics if topic.sensitive is sensitive]:
            yield note % {"topics": ", ".join(names)}


def advice_on_letters(diffs: list[SetDiff]) -> str:
    """Once for the whole file, or "" if no letters are lost."""
    rows = [entry.row for diff in diffs for entry in diff.entries]
    broken = [row.place() for row in rows if any(fault.of_letters for fault in row.faults)]
    return how_to_save(listed(broken)) if broken else ""


def open_questions(diffs: list[SetDiff]) -> list[str]:
    return [
        f"{entry.row.place()}: {' '.join(entry.questions)}"
        for diff in diffs
        for entry in diff.entries
        if entry.lacks_yes
    ]


def _note(message: str, rows: Iterable[str]) -> Iterator[str]:
    if places := listed(rows):
        yield message % {"rows": places}


def _kept(entry: RowDiff) -> str:
    labels = field_labels([*entry.translations, *entry.row.translations])
    return f"{entry.row.place()} ({', '.join(labels[name] for name in entry.kept_fields)})"


def _has_another_original(entry: RowDiff) -> bool:
    row = entry.row
    return row.only_translates and any(
        row.typed[name] != cell_of(entry.content, name)
        for name in TRANSLATED_FIELDS
        if row.typed.get(name)
    )
