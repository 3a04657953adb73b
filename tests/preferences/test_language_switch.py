import pytest


def language(visitor):
    return visitor.page.html["lang"]


def where(visitor):
    return visitor.response.url.raw_path.decode()


@pytest.mark.parametrize("page", ["/", "/regler?match=abc", "/lektion", "/ishavsspelet"])
def test_the_foot_switches_to_english_and_back_on_the_same_page(visitor, page):
    visitor.open(page).follow("English")
    assert (language(visitor), where(visitor)) == ("en", page)
    assert "Startsida" not in visitor.text
    visitor.follow("Svenska")
    assert (language(visitor), where(visitor)) == ("sv", page)


def test_only_that_device_changes_language(visitor, new_visitor):
    visitor.follow("English")
    assert (language(visitor.open("/regler")), language(new_visitor())) == ("en", "sv")


def test_a_match_that_htmx_swapped_in_is_still_there_in_english(visitor):
    visitor.press("Starta match", headers={"HX-Request": "true"})
    match = visitor.response.headers["HX-Push-Url"]
    visitor.follow("English")
    assert (language(visitor), where(visitor), visitor.scores) == ("en", match, [0, 0])


def test_a_page_that_a_form_rendered_leads_back_to_the_form(visitor):
    visitor.fill("Namn på lag 1", "Lika").fill("Namn på lag 2", "Lika").press("Starta match")
    assert visitor.status == 422
    assert (visitor.follow("English").status, where(visitor)) == (200, "/")


def test_an_address_that_is_no_page_leads_to_the_page_above_it(visitor):
    assert where(visitor.open("/regler/finns-inte?a=1").follow("English")) == "/regler"


@pytest.mark.parametrize(
    "back",
    [
        "",
        "https://annan.example/regler",
        "//annan.example",
        "/\\annan.example",
        "/\t/annan.example",
        "javascript:alert(1)",
        "/static/x/../../..//annan.example",
        "/static/x/%2e%2e/%2E%2E/annat",
        "/" * 5000,
    ],
    ids=lambda back: back[:40],
)
def test_the_way_back_never_leaves_the_site(visitor, back):
    response = visitor.http.get("/sprak/en", params={"back": back}, follow_redirects=False)
    assert response.headers["location"] == "/"
    visitor.show(visitor.http.get("/utseende", params={"back": back}))
    assert visitor.page.select_one(".masthead .primary")["href"] == "/"


def test_a_language_that_we_lack_changes_nothing(visitor):
    assert (visitor.open("/sprak/xx").status, language(visitor)) == (404, "sv")


class TestUnderABasePath:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"base_url": "http://skolan.example/spel"})

    @pytest.mark.parametrize("asked", ["/spel/regler", "/regler"], ids=["kept", "stripped"])
    def test_the_way_back_has_the_path_once(self, visitor, asked):
        visitor.open(asked).follow("English")
        assert (language(visitor), where(visitor)) == ("en", "/spel/regler")


def test_language_and_display_are_at_the_top_of_every_ordinary_page(admin):
    for page in ("/", "/lektion", "/hjalp", "/ishavsspelet", "/admin/set", "/finns-inte"):
        links = [link["href"] for link in admin.open(page).page.select(".masthead a")]
        assert {"/sprak/en", "/utseende"} <= {link.partition("?")[0] for link in links}, page
