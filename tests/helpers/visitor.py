"""A browser without JavaScript: it reads pages, fills in fields by label and presses buttons."""

from functools import cached_property

import httpx
from bs4 import BeautifulSoup


def words(element):
    return " ".join(element.get_text(" ").split())


class Visitor:
    def __init__(self, address):
        # No certificates to load on loopback, which is most of what a client costs to make.
        self.http = httpx.Client(base_url=address, follow_redirects=True, timeout=60, verify=False)

    def open(self, path):
        return self.show(self.http.get(path))

    def show(self, response):
        self.response = response
        vars(self).pop("page", None)
        return self

    @cached_property
    def page(self):
        """Parsed when first read, since parsing costs more than serving."""
        is_page = self.response.headers.get("content-type", "").startswith("text/html")
        return BeautifulSoup(self.response.text if is_page else "", "html.parser")

    def reload(self):
        return self.open(self.response.url)

    def follow(self, label):
        links = [link for link in self.page.select("a") if words(link) == label]
        assert links, f"no link {label!r} in: {self.text}"
        return self.open(self.response.url.join(links[0]["href"]))

    def field(self, label):
        labels = [found for found in self.page.select("label") if words(found) == label]
        assert labels, f"no field {label!r} in: {self.text}"
        return self.page.find(id=labels[0]["for"])

    def fill(self, label, value):
        field = self.field(label)
        if field.name == "textarea":
            field.string = value
        elif field.name == "select":
            for option in field.select("option"):
                option.attrs.pop("selected", None)
            next(o for o in field.select("option") if words(o) == value)["selected"] = ""
        else:
            field["value"] = value
        return self

    def tick(self, *labels):
        for field in map(self.field, labels):
            if field["type"] == "radio":
                for other in self.page.find_all("input", attrs={"name": field["name"]}):
                    other.attrs.pop("checked", None)
            field["checked"] = ""
        return self

    def untick(self, label):
        self.field(label).attrs.pop("checked", None)
        return self

    def request_for(self, label, **options):
        """What pressing the button would send, to send later or more than once."""
        button = next((b for b in self.page.select("button") if words(b) == label), None)
        assert button, f"no button {label!r} among {self.buttons}"
        form = (
            self.page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        data = {}
        for name, value in [*_values(form), (button.get("name"), button.get("value", ""))]:
            if name:
                data.setdefault(name, []).append(value)
        url = self.response.url.join(button.get("formaction") or form.get("action", ""))
        if form.get("method", "get").lower() == "get":
            return self.http.build_request("GET", url, params=data, **options)
        return self.http.build_request("POST", url, data=data, **options)

    def press(self, *labels, **options):
        for label in labels:
            self.show(self.http.send(self.request_for(label, **options)))
        return self

    @property
    def status(self):
        return self.response.status_code

    @property
    def text(self):
        return words(self.page.select_one("#screen") or self.page)

    @property
    def heading(self):
        return words(self.page.h1)

    @property
    def buttons(self):
        return [words(button) for button in self.page.select("form button")]

    @property
    def scores(self):
        return [int(score["data-team-score"]) for score in self.page.select("[data-team-score]")]

    @property
    def scenario(self):
        return self.page.select_one("[data-scenario]").get_text()

    @property
    def result(self):
        found = self.page.select_one("[data-result]")
        return found and found["data-result"]


def _values(form):
    for field in form.select("input, textarea, select"):
        if field.name == "textarea":
            yield field.get("name"), field.get_text()
        elif field.name == "select":
            option = field.select_one("[selected]") or field.option
            yield field.get("name"), option.get("value", words(option))
        elif field.get("type") in ("checkbox", "radio"):
            if field.has_attr("checked"):
                yield field.get("name"), field.get("value", "on")
        elif field.get("type") != "file":
            yield field.get("name"), field.get("value", "")
