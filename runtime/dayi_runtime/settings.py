"""The `DAYI_*` environment variables. `docs/settings.md` describes them."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from dayi_runtime.errors import invalid


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DAYI_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("dayi"))
    admin_key: SecretStr | None = None
    database_url: str | None = None
    threshold: float = Field(default=0.5, gt=0, le=1)
    model: Literal["blend", "jcmm", "jcmmc"] = "blend"
    encoder: str | None = None
    reader: str | None = None

    @field_validator("home")
    @classmethod
    def _absolute_home(cls, home: Path) -> Path:
        return home.expanduser().resolve()

    @field_validator("encoder", "reader")
    @classmethod
    def _absolute_folder(cls, model: str | None) -> str | None:
        # A release names its encoder, and must mean the same one from any working directory.
        return str(Path(model).resolve()) if model and Path(model).is_dir() else model

    @property
    def releases(self) -> Path:
        return self.home / "releases"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise invalid(f"DAYI_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from error
