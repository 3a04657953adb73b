import pytest
from click import ClickException

from app.cli.context import read_settings
from app.paths import CHECKOUT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BASE_URL", "skolan.example"),
        ("BASE_URL", "/beastander"),
        ("BASE_URL", "ftp://skolan.example"),
        ("BASE_URL", "https://skolan.example:port"),
        ("BASE_URL", "https://skolan.example//annan.example"),
        ("BASE_URL", "https://skolan.example/spel?x=1"),
        ("BASE_URL", "https://skolan.example/två ord"),
        ("BASE_URL", "https://jag:hemligt@skolan.example"),
        ("DATABASE_URL", "mysql://jag:hemligt@db/beastander"),
        ("DATABASE_URL", "beastander.sqlite3"),
        ("DATABASE_URL", "sqlite:///:memory:"),
        ("DATABASE_URL", "postgresql://jag:hemligt@db:port/beastander"),
        ("DATA_DIR", "~ingen-som-finns/data"),
        ("TRUSTED_PROXIES", "*"),
        ("TRUSTED_PROXIES", "127.0.0.1,nginx"),
        ("NETWORK_ADDRESS", "http://192.168.1.23:8000"),
        ("LANGUAGE", "svenska"),
        ("LOG_REQUESTS", "ibland"),
    ],
)
def test_a_bad_setting_is_named_in_one_sentence_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(f"BEASTANDER_{name}", value)
    with pytest.raises(ClickException, match=rf"^BEASTANDER_{name} is not valid: .+\.$") as caught:
        read_settings()
    assert "hemligt" not in caught.value.message


@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("https://skolan.example/", ""),
        ("https://skolan.example/spel/beastander/", "/spel/beastander"),
        ("http://192.168.1.23:8000", ""),
        ("http://[fd00::1]:8000/beastander", "/beastander"),
    ],
)
def test_the_base_path_is_read_from_the_public_address(monkeypatch, address, path):
    monkeypatch.setenv("BEASTANDER_BASE_URL", address)
    assert read_settings().base_path == path


def test_a_checkout_keeps_its_data_in_itself_wherever_the_command_runs(monkeypatch, tmp_path):
    monkeypatch.delenv("BEASTANDER_DATA_DIR", raising=False)
    monkeypatch.chdir(tmp_path)
    assert read_settings().data_dir == CHECKOUT / "data"
