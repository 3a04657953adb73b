"""A lesson as its facilitator and tables reach it."""

from contextlib import contextmanager

from sqlalchemy import event


class Class:
    def __init__(self, facilitator, new_visitor, button="Starta en lektion"):
        """`facilitator` has filled in the form that `button` sends."""
        self.facilitator = facilitator.press(button)
        self.overview = str(facilitator.response.url)
        self.code = facilitator.page.select_one("[data-lesson-code]")["data-lesson-code"]
        self.projector = facilitator.page.select_one("a[target]")["href"]
        self._new_visitor = new_visitor

    def type_code(self, code=None):
        return self._new_visitor().fill("Lektionskod", code or self.code).press("Gå med")

    def join(self):
        return self.type_code().press("Starta match")

    def look(self):
        return self.facilitator.open(self.overview)

    def order(self, *labels):
        return self.look().press(*labels)

    def debrief(self):
        return self.facilitator.open(f"{self.projector}/samtal")


def play_scenario(table, outcome="Lyckades", *types):
    text = table.press("Dra scenario").scenario
    table.press(outcome).tick(*types or ["Fysiskt"]).press("Svara", "Nästa lags tur")
    return text


@contextmanager
def queries(database):
    statements = []

    def note(_connection, _cursor, statement, *_rest):
        statements.append(statement)

    event.listen(database.engine, "before_cursor_execute", note)
    yield statements
    event.remove(database.engine, "before_cursor_execute", note)
