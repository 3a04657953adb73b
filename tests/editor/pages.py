"""Getting about in the editor, and reading its pages."""

from tests.helpers.visitor import words


def open_set(admin, name="Provet"):
    return admin.open("/admin/set").follow(name)


def open_scenario(admin, title="Knuffen 1", name="Provet"):
    return open_set(admin, name).follow(title)


def open_entry(admin, name):
    return admin.open("/admin/delar").follow(name)


def retire(admin, name):
    return open_entry(admin, name).follow("Ta ur bruk").press("Ja, ta ur bruk")


def listed(admin):
    return [words(heading) for heading in admin.page.select(".rows h3")]


def typed(admin, label):
    field = admin.field(label)
    return field.get_text() if field.name == "textarea" else field["value"]


def offered(visitor):
    """The sets on the start page."""
    return [words(label) for label in visitor.open("/").page.select("label[for^=set_id]")]


def versions(admin, title="Knuffen 1", name="Provet"):
    return open_scenario(admin, title, name).follow("Versioner").page.select(".rows > li")


def marked(admin, tag):
    return [words(run) for run in admin.page.select(tag)]
