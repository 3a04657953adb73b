"""Settings, read from BEASTANDER_* environment variables."""

import os
import re
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.paths import CHECKOUT, LOCALES

LANGUAGES = ("sv", *sorted(path.stem for path in LOCALES.glob("*.po")))

# Never the current folder: a command that is run from another would find an empty site.
_DEFAULT_DATA = CHECKOUT / "data" if CHECKOUT else user_data_path("beastander", appauthor=False)
_CLASSES_KEPT_AT_LEAST = 180  # days: a class must outlast the summer holiday
_HOST = r"([\w.-]+|\[[\da-fA-F:]+\])"
_WEB_ADDRESS = re.compile(rf"https?://{_HOST}(:\d{{1,5}})?(/[\w.~-]+)*/?", re.ASCII)
_DATABASE_ADDRESS = re.compile(
    r"postgres(ql)?(\+\w+)?://([^@]*@)?([^@:/]*|\[.+\])(:\d+)?([/?].*)?|sqlite:///(?!:memory:).+"
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BEASTANDER_", env_ignore_empty=True, frozen=True)

    data_dir: Path = _DEFAULT_DATA
    database_url: str = ""
    base_url: str = ""
    network_address: str = ""  # in QR codes, in place of localhost
    trusted_proxies: str = ""
    in_container: bool = False
    log_requests: bool = False
    operator: str = ""
    language: str = "sv"
    ishav_deck: Path | None = None
    board_deck: Path | None = None
    time_zone: ZoneInfo = ZoneInfo("Europe/Stockholm")
    retention_days: int = Field(default=365, ge=1, le=36500)
    starts_per_day: int = Field(default=5000, ge=1, le=10**9)  # from one network address
    max_database_mb: int = Field(default=10_000, ge=1, le=10**9)
    min_free_disk_mb: int = Field(default=200, ge=0, le=10**9)

    @field_validator("data_dir")
    @classmethod
    def _is_absolute(cls, folder: Path) -> Path:
        try:
            return folder.expanduser().absolute()
        except RuntimeError:
            raise ValueError("the home folder that it names does not exist") from None

    @field_validator("language")
    @classmethod
    def _has_a_catalogue(cls, language: str) -> str:
        if language not in LANGUAGES:
            raise ValueError(f"it must be one of {', '.join(LANGUAGES)}")
        return language

    @field_validator("database_url")
    @classmethod
    def _is_a_database_address(cls, address: str) -> str:
        if address and not _DATABASE_ADDRESS.fullmatch(address):
            raise ValueError("it must be an address such as postgresql://user:password@host/name")
        return address

    @field_validator("base_url")
    @classmethod
    def _is_a_web_address(cls, address: str) -> str:
        if address and not _WEB_ADDRESS.fullmatch(address):
            raise ValueError("it must be an address such as https://example.org/beastander")
        return address.rstrip("/")

    @field_validator("network_address")
    @classmethod
    def _is_a_host(cls, host: str) -> str:
        if host and not re.fullmatch(_HOST, host, re.ASCII):
            raise ValueError("it must be a name or an address without a port, such as 192.168.1.23")
        return host

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: str) -> str:
        try:
            return ",".join(str(ip_network(proxy)) for proxy in proxies.replace(",", " ").split())
        except ValueError:
            raise ValueError("it must list IP addresses, such as 127.0.0.1,10.0.0.0/8") from None

    @property
    def base_path(self) -> str:
        return urlsplit(self.base_url).path

    @property
    def retention(self) -> timedelta:
        return timedelta(days=self.retention_days)

    @property
    def class_retention(self) -> timedelta:
        return timedelta(days=max(self.retention_days, _CLASSES_KEPT_AT_LEAST))

    @property
    def backups(self) -> Path:
        return self.data_dir / "backups"

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir.resolve() / "beastander.sqlite3"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.sqlite_file}"


def unknown_settings() -> list[str]:
    """Perhaps misspelt. Not an error, since Kubernetes adds variables named after the service."""
    known = {f"BEASTANDER_{name.upper()}" for name in Settings.model_fields}
    return sorted({name for name in os.environ if name.startswith("BEASTANDER_")} - known)
