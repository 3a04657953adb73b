"""Chromium has no voices here, so a stand-in for speechSynthesis notes what it is asked to say."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import assert_accessible, tap
from tests.helpers.library import add_set, scenario, translate

STAND_IN = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
    voices: [], queue: [],
    getVoices() { return this.voices; },
    speak(utterance) { this.queue.push(utterance); },
    cancel() { this.queue = []; },
}) });
"""
SWEDISH = {"name": "Alva", "lang": "sv_SE", "localService": True}
ENGLISH = {"name": "Daniel", "lang": "en-GB", "localService": True}
REMOTE = {"name": "Molnet", "lang": "sv-SE", "localService": False, "default": True}


@pytest.fixture
def page(tablet):
    tablet.add_init_script(STAND_IN)
    return tablet


def load_voices(page, *voices):
    page.evaluate(
        """(voices) => { speechSynthesis.voices = voices;
            speechSynthesis.dispatchEvent(new Event("voiceschanged")); }""",
        list(voices),
    )


def button(page):
    return page.get_by_role("button", name="Läs upp")


def spoken(page):
    """What each voice has been given to say."""
    said = {}
    for voice, text in page.evaluate("speechSynthesis.queue.map((u) => [u.voice.name, u.text])"):
        said.setdefault(voice, []).append(text)
    return said


def draw(page):
    page.goto("/")
    page.get_by_label("Provet").tap()
    tap(page, "Starta match")
    tap(page, "Dra scenario")


def test_a_voice_on_the_device_reads_the_scenario_the_choices_and_the_explanation(database, page):
    add_set(database, [scenario()])
    draw(page)
    for voices in ([], [REMOTE, ENGLISH]):
        load_voices(page, *voices)
        expect(button(page)).to_have_count(0)
    load_voices(page, REMOTE, ENGLISH, SWEDISH)
    assert spoken(page) == {}

    for label, texts in (
        (None, ["Knuffen 1", scenario().text]),
        ("Lyckades", [scenario().text, "Fysiskt", "Materiellt"]),
        ("Svara", ["Bra ingripet!", "Säg stopp.", "Knuff nummer 1 gör ont.", "Fråga nummer 1?"]),
    ):
        if label == "Svara":
            page.get_by_label("Fysiskt").tap()
        if label:
            tap(page, label)
        assert spoken(page) == {}, "a new screen stops the reading"
        button(page).tap()
        assert list(spoken(page)) == ["Alva"]
        assert [text for text in spoken(page)["Alva"] if text in texts] == texts

    page.evaluate("speechSynthesis.queue[0].onstart()")
    expect(page.locator(".being-read")).to_have_text("Bra ingripet!")
    assert_accessible(page)
    button(page).tap()
    assert (spoken(page), button(page).get_attribute("aria-pressed")) == ({}, "false")


def test_no_text_gets_a_voice_of_another_language(database, page):
    add_set(database, [scenario(title="", text="Someone is pushed.")], language="en")
    draw(page)
    load_voices(page, SWEDISH)
    expect(button(page)).to_have_count(0)
    load_voices(page, ENGLISH, REMOTE)
    button(page).tap()
    assert spoken(page) == {"Daniel": ["Someone is pushed."]}


def test_the_rules_are_read_to_the_end_also_where_voices_load_without_a_word(page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto("/regler")
    page.evaluate("(voice) => { speechSynthesis.voices = [voice]; }", SWEDISH)
    page.clock.run_for(3000)
    button(page).tap()
    assert {"Så spelar ni Beastander", "Vem vinner?"} <= set(spoken(page)["Alva"])
    expect(button(page)).to_have_attribute("aria-pressed", "true")
    page.evaluate("speechSynthesis.queue.at(-1).onend()")
    expect(button(page)).to_have_attribute("aria-pressed", "false")


def test_safaris_joke_voices_are_passed_over(database, page):
    add_set(database, [scenario(text="Someone is pushed.")], language="en")
    draw(page)
    jokes = [
        {"name": "Albert"},
        {"name": "Bubblor", "voiceURI": "com.apple.speech.synthesis.voice.Bubbles"},
        {"name": "Mormor", "voiceURI": "com.apple.eloquence.en-GB.Grandma"},
    ]
    load_voices(page, *(ENGLISH | voice | {"default": True} for voice in [*jokes, {}]))
    button(page).tap()
    assert list(spoken(page)) == ["Daniel"]


def test_a_shown_translation_is_read_where_it_has_a_voice(database, page):
    english, arabic = {"text": "Someone pushes a pupil."}, {"text": "شخص يدفع تلميذًا."}
    translate(database, add_set(database, [scenario()]), en=english, ar=arabic)
    draw(page)
    load_voices(page, SWEDISH, ENGLISH)
    for language, voice, text in (
        ("English", "Daniel", english["text"]),
        ("العربية", "Alva", scenario().text),
    ):
        page.locator(".languages").get_by_text(language).tap()
        assert spoken(page) == {}, "another language stops the reading"
        button(page).tap()
        assert list(spoken(page)) == [voice]
        assert text in spoken(page)[voice]
