"""Settings, read from BEASTANDER_* environment variables."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BEASTANDER_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Path("data")
    database_url: str = ""
    base_url: str = ""
    language: Literal["sv", "en"] = "sv"

    @field_validator("base_url")
    @classmethod
    def _is_a_web_address(cls, address: str) -> str:
        parts = urlsplit(address)
        if address and (parts.scheme not in ("http", "https") or not parts.hostname):
            raise ValueError("it must be an address such as https://example.org/beastander")
        return address.rstrip("/")

    @property
    def base_path(self) -> str:
        return urlsplit(self.base_url).path

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir.resolve() / 'beastander.sqlite3'}"
