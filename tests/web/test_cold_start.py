"""After a restart every tablet asks at once. What all of them need is prepared by one."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from jinja2 import FileSystemLoader

from app import i18n
from tests.helpers.visitor import Visitor


def slow_down(monkeypatch, owner, name):
    """So that the other threads arrive meanwhile. Returns a list of each call's arguments."""
    calls, original = [], getattr(owner, name)

    def slowly(*arguments):
        calls.append(arguments)
        time.sleep(0.02)
        return original(*arguments)

    monkeypatch.setattr(owner, name, slowly)
    return calls


def test_tablets_that_arrive_together_load_each_template_once(address, monkeypatch):
    loads = slow_down(monkeypatch, FileSystemLoader, "get_source")
    with ThreadPoolExecutor(8) as tablets:
        statuses = list(tablets.map(lambda _: Visitor(address).open("/").status, range(8)))
    assert statuses == [200] * 8
    assert set(Counter(name for *_rest, name in loads).values()) == {1}


def test_threads_that_need_a_catalogue_together_read_it_once(monkeypatch, tmp_path):
    (tmp_path / "fi.po").write_text('msgid "Svara"\nmsgstr "Vastaa"\n')
    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    reads = slow_down(monkeypatch, i18n, "read_po")

    def translate(text):
        with i18n.speaking("fi"):
            return i18n._(text)

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(translate, ["Svara"] * 8)) == ["Vastaa"] * 8
    assert len(reads) == 1
