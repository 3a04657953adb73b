"""Getting about in the editor, and reading its pages."""

from io import BytesIO
from urllib.parse import parse_qs

from PIL import Image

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


def picture(colour="red", size=(600, 400), kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def save_with_file(admin, content):
    """Presses "Spara" with a file chosen."""
    plain = admin.request_for("Spara")
    fields = parse_qs(plain.read().decode(), keep_blank_values=True)
    return admin.show(admin.http.post(plain.url, data=fields, files={"upload": ("bild", content)}))


def uploads(visitor):
    return [image["src"] for image in visitor.page.select("img.uploaded")]
