"""Settings, from the environment or from `clara.env` in the home."""

import os
import re
from pathlib import Path
from typing import Any, Self

import phonenumbers
import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from clara.errors import ClaraError

_SAFE_FOR_A_KEY = re.compile(r"(?:https://[A-Za-z0-9.-]{1,253}|http://(?:127\.0\.0\.1|localhost))(?::[0-9]{1,5})?/?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CLARA_",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        str_strip_whitespace=True,
    )

    home: Path
    database_url: str = ""
    base_url: str = "http://127.0.0.1:8000"

    mail_in: str = "maildir"
    mail_out: str = "maildir"
    mail_password: SecretStr | None = None
    mail_authserv_id: str = ""
    mail_sent_folder: str = ""
    mail_folders: str = ""
    mail_plus_addressing: bool = True

    microsoft_tenant_id: str = ""
    microsoft_client_id: str = ""
    microsoft_client_secret: SecretStr | None = None
    microsoft_login_url: str = "https://login.microsoftonline.com"
    microsoft_graph_url: str = "https://graph.microsoft.com"

    sendgrid_api_key: SecretStr | None = None
    sendgrid_events_key: str = ""
    sendgrid_inbound_key: str = ""
    sendgrid_url: str = "https://api.sendgrid.com"

    twilio_account_sid: str = ""
    twilio_auth_token: SecretStr | None = None
    twilio_shared_key_secret: SecretStr | None = None
    twilio_number: str = ""
    twilio_url: str = "https://api.twilio.com"
    keep_texts: bool = False  # in the outbox, sending none: for a demonstration

    reports_from: str = ""
    buildium_client_id: str = ""
    buildium_client_secret: SecretStr | None = None
    buildium_url: str = "https://api.buildium.com"
    buildium_write: bool = False
    loopback_calendars: bool = False  # for tests, whose calendar server runs beside them

    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_base_url: str | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    anthropic_workspace_id: str = Field("", validation_alias="ANTHROPIC_WORKSPACE_ID")
    model: str = "claude-sonnet-5-5"
    light_model: str = "claude-haiku-5-5"

    @field_validator("base_url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        if not url.startswith(("http://", "https://")):
            raise ValueError("it must start with http:// or https://")
        return url.rstrip("/")

    @field_validator("twilio_number")
    @classmethod
    def _as_twilio_writes_it(cls, number: str) -> str:
        if not phonenumbers.is_possible_number_string(number, "US"):
            return number  # `clara doctor` says how to mend it
        return phonenumbers.format_number(phonenumbers.parse(number, "US"), phonenumbers.PhoneNumberFormat.E164)

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        if url and not url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://", "sqlite:///")):
            raise ValueError("use postgresql://user:password@host/name, or leave it unset for SQLite")
        return url

    @model_validator(mode="after")
    def _whole_twilio_account(self) -> Self:
        if bool(self.twilio_account_sid) != bool(self.twilio_auth_token):
            raise ValueError("set both CLARA_TWILIO_ACCOUNT_SID and CLARA_TWILIO_AUTH_TOKEN, or neither")
        return self

    @property
    def anthropic_headers(self) -> dict[str, str]:
        return {"anthropic-workspace-id": self.anthropic_workspace_id} if self.anthropic_workspace_id else {}

    @property
    def buildium_mistake(self) -> str:
        """What is wrong with Buildium's settings, or "". It is no reason for Clara not to start."""
        secret = self.buildium_client_secret.get_secret_value() if self.buildium_client_secret else ""
        if not all(half and half.isascii() and half.isprintable() for half in (self.buildium_client_id, secret)):
            return "Set both CLARA_BUILDIUM_CLIENT_ID and CLARA_BUILDIUM_CLIENT_SECRET, as Buildium gave them."
        if not _SAFE_FOR_A_KEY.fullmatch(self.buildium_url):
            return "CLARA_BUILDIUM_URL must be https:// and a host with no path, such as https://api.buildium.com."
        return ""

    @property
    def phone_enabled(self) -> bool:
        return bool(self.twilio_account_sid) or self.keep_texts


def default_home() -> Path:
    return Path(os.environ.get("CLARA_HOME") or platformdirs.user_data_dir("clara")).expanduser().absolute()


def load(**overrides: Any) -> Settings:
    home = default_home()
    try:
        return Settings(_env_file=home / "clara.env", home=home, **overrides)
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"CLARA_{str(fault['loc'][0]).upper()}" if fault["loc"] else "A setting"
        raise ClaraError(f"{name} is wrong: {fault['msg'].removeprefix('Value error, ')}.") from None
    except UnicodeDecodeError:
        raise ClaraError(f"{home / 'clara.env'} is not UTF-8 text: save it as UTF-8.") from None
