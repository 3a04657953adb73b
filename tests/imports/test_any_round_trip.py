"""Exports, edits in the editor and in files, re-saving and imports, in any order.

Each edit adds a word of its own to a field, so a word that is gone shows whose work was undone.
"""

from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from app.imports.stored import stored_scenarios, stored_terms
from app.library.revisions import current_revisions
from app.library.terms import term_key
from tests.helpers.library import add_set, scenario, translate
from tests.helpers.visitor import words
from tests.imports.pages import table_of, upload
from tests.spreadsheets.files import delimited, xlsx

TERM = term_key("Fysiskt")
# By a file's header: the field, its label in the editor, and what comes before a new word.
COLUMNS = {
    "scenario": ("text", "Scenario", " "),
    "förklaring": ("explanation", "Förklaring", " "),
    "distraktion": ("distract", "Distraktion", " "),  # empty at first
    "ämnen": ("topics", "Ämnen", ", "),
    "scenario [ar]": ("text@ar", "Scenario", " "),
}
SAVED_AS = {
    "workbook": xlsx,
    "CSV UTF-8": lambda table: delimited(table, ",").encode("utf-8-sig"),
    "Unicode text": lambda table: delimited(table, "\t").encode("utf-16"),
    "plain CSV": lambda table: delimited(table).encode("cp1252", "replace"),
}


@dataclass
class File:
    rows: dict[str, dict[str, str]]  # by id, then by header
    unsent: list[tuple[str, str, str]]  # the id, field and word of each edit in it


class Site:
    def __init__(self, admin, database, random):
        self.admin, self.database, self.random = admin, database, random
        self.set_id = add_set(database, [scenario(n, topics=("rast",)) for n in (1, 2)], "Vintern")
        translate(database, self.set_id, ar={"text": "شخص يدفع تلميذًا عند الخزانة."})
        with database.read() as session:
            self.ids = {row.key: row.id for row, _text in current_revisions(session, self.set_id)}
        self.words = (f"ord{n}" for n in count(100))
        self.files, self.written, self.given_up = [], set(), set()

    def export(self):
        kind = self.random.choice(["csv", "xlsx", "csv?language=ar", "xlsx?language=ar"])
        content = self.admin.http.get(f"/admin/set/{self.set_id}/exportera/{kind}").content
        self.files.append(File({row["id"]: row for row in table_of(content)}, []))

    def edit_in_the_editor(self):
        key, word = self.random.choice([*self.ids, TERM]), next(self.words)
        field, label, joint = self.random.choice(list(COLUMNS.values()))
        if key == TERM:
            field, label, joint, address = "text@ar", "Fysiskt", " ", "/admin/begrepp/ar"
        else:
            address = f"/admin/scenario/{self.ids[key]}" + "/oversattning/ar" * ("@" in field)
        box = self.admin.open(address).field(label)
        self.admin.fill(label, box.get("value", box.text) + joint + word)
        button = "Spara och bekräfta" if "Spara och bekräfta" in self.admin.buttons else "Spara"
        assert self.admin.press(button).status == 200
        self.written.add((key, field, word))

    def edit_in_a_file(self):
        file = self.random.choice(self.files)
        key = self.random.choice([key for key in file.rows if key in (*self.ids, TERM)])
        row = file.rows[key]
        editable = COLUMNS if "våldstyper" in row else ["scenario [ar]"]
        header = self.random.choice([h for h in editable if row.get(h) or h == "distraktion"])
        word = next(self.words)
        field, _label, joint = COLUMNS[header]
        row[header] += joint + word
        file.unsent.append((key, field, word))

    def import_a_file(self):
        file, admin = self.random.choice(self.files), self.admin
        keys, rows = list(file.rows), list(file.rows.values())
        save = SAVED_AS[self.random.choice(list(SAVED_AS))]
        content = save([list(rows[0]), *(list(row.values()) for row in rows)])
        upload(admin, content, "fil.csv", f"/admin/importera?set={self.set_id}")
        if "Importera" not in admin.buttons:
            assert save is SAVED_AS["plain CSV"]
            return
        skipped = set()
        for box in admin.page.select("input[name^=yes-]"):
            row = int(box["name"].split("-")[-1])
            if self.random.random() < 0.5:
                box["checked"] = ""
                self.given_up |= {each for each in self.written if each[0] == keys[row - 2]}
            else:
                admin.fill(f"Rad {row}", "Hoppa över raden")
                skipped.add(keys[row - 2])
        if skipped == set(keys):
            return
        admin.press("Kontrollera igen", "Importera")
        assert admin.heading == "Vintern", words(admin.page)
        self.written |= {edit for edit in file.unsent if edit[0] not in skipped}
        file.unsent = [edit for edit in file.unsent if edit[0] in skipped]

    def assert_nothing_is_lost(self):
        with self.database.read() as session:
            stored = {each.key: each for each in stored_scenarios(session, self.set_id)}
            stored[TERM] = stored_terms(session, ["ar"])[TERM]
        assert set(stored) == {*self.ids, TERM}
        assert not any("?" in each.cell("text@ar") for each in stored.values())
        for key, field, word in self.written:
            cells = [stored[key].cell(field)]
            if (key, field, word) in self.given_up:
                cells += stored[key].earlier.get(field, ())
            assert any(word in cell for cell in cells), (key, field, word)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_anyone_wrote_is_lost_or_reverted_without_a_yes(admin, database, seed):
    random = Random(seed)
    site = Site(admin, database, random)
    site.export()
    steps = [site.export, site.edit_in_the_editor, site.edit_in_a_file, site.import_a_file]
    for step in random.choices(steps, [1, 3, 3, 3], k=40):
        step()
        site.assert_nothing_is_lost()
    assert site.written
