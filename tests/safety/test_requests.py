import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.text import clean, fold, normalized, tidy_line
from tests.safety.junk import multipart


@pytest.mark.parametrize("tidy", [tidy_line, clean, fold])
def test_a_pile_of_accents_is_never_sorted_whole(tidy, monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    tidy("a" + "\u0301" * 2000 + "\u0316" * 2000)
    assert 0 < max(lengths) < 300


@given(st.integers(190, 205), st.lists(st.sampled_from(["a\u030a", "o\u0308", "é", " ", "\n"])))
def test_no_letter_is_parted_from_its_accent(before, letters):
    text = "x" * before + "".join(letters)
    assert normalized("NFC", text) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("charset", "status"),
    [("", 200), ("; charset=UTF-8", 200), ("; charset=punycode", 415), ("; charset*=''utf-7", 415)],
)
def test_a_form_cannot_pick_a_decoder(visitor, charset, status):
    headers = {"Content-Type": f"multipart/form-data; boundary=edge{charset}"}
    content = multipart([("name_1", b"Lag Ett")], {})
    assert visitor.http.post("/", content=content, headers=headers).status_code == status


class TestOnAnHttpsSite:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"base_url": "https://skolan.example"})

    def test_only_cookies_that_were_set_over_https_count(self, visitor):
        started = visitor.http.post("/", follow_redirects=False)
        cookie = started.headers["set-cookie"].partition(";")[0]
        assert cookie.startswith("__Secure-match=")
        for sent, leads_to in (
            (f"other=1; {cookie}", started.headers["location"]),
            (cookie.removeprefix("__Secure-"), "/"),
        ):
            onward = visitor.http.get("/fortsatt", headers={"Cookie": sent}, follow_redirects=False)
            assert onward.headers["location"] == leads_to
