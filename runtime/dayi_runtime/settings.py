"""The `DAYI_*` environment variables. `docs/settings.md` describes them."""

import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, IPvAnyNetwork, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from dayi_runtime.apis import Services
from dayi_runtime.errors import invalid

_ADDRESS = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DAYI_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("dayi"))
    admin_key: SecretStr | None = None
    database_url: SecretStr | None = None
    threshold: float = Field(default=0.5, gt=0, le=1)
    model: Literal["blend", "jcmm", "jcmmc"] = "blend"
    encoder: str | None = None
    quick: bool = False
    reranker: str | None = None
    reader: str | None = None
    log_days: int = Field(default=30, ge=1, le=3_650)
    rate_limit: int = Field(default=600, ge=0)
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []

    knowledge_url: str = "127.0.0.1:50051"
    classifier_url: str = "127.0.0.1:50052"
    matcher_url: str = "127.0.0.1:50053"
    reader_url: str = "127.0.0.1:50054"
    similarity_url: str = "127.0.0.1:50055"
    summarizer_url: str = "127.0.0.1:50056"
    experts_url: str = "127.0.0.1:50057"
    triton_url: str | None = None
    triton_backend: Literal["onnxruntime", "python"] = "onnxruntime"
    triton_key: SecretStr | None = None
    tls_folder: DirectoryPath | None = None

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _listed(cls, networks: str | list[object]) -> list[object]:
        return list(networks.replace(",", " ").split() if isinstance(networks, str) else networks)

    @field_validator("home")
    @classmethod
    def _absolute_home(cls, home: Path) -> Path:
        return home.expanduser().resolve()

    @field_validator("encoder", "reader", "reranker")
    @classmethod
    def _absolute_folder(cls, model: str | None) -> str | None:
        # A release names its encoder, and must mean the same one from any working directory.
        return str(Path(model).resolve()) if model and Path(model).is_dir() else model

    @field_validator(*(f"{name}_url" for name in (*Services._fields, "triton")))
    @classmethod
    def _hosts_and_ports(cls, url: str | None) -> str | None:
        if url is None:
            return None
        addresses = [address.strip().removeprefix("grpc://").rstrip("/") for address in url.split(",")]
        if not all(map(_ADDRESS.fullmatch, addresses)):
            raise ValueError("give the gRPC address as host:port, or several with commas between")
        return ",".join(addresses)

    @property
    def admin_digest_file(self) -> Path:
        return self.home / "admin-key.sha256"

    @property
    def releases(self) -> Path:
        return self.home / "releases"

    @property
    def triton_repository(self) -> Path:
        return self.home / "triton" / "models"

    @classmethod
    def usual_port(cls, service: str) -> int:
        return int(cls.model_fields[f"{service}_url"].default.rpartition(":")[2])

    def url_of(self, service: str) -> str:
        return str(getattr(self, f"{service}_url"))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise invalid(
            f"DAYI_{str(problem['loc'][0]).upper()}: {problem['msg'].removeprefix('Value error, ')}."
        ) from error
