"""The admin key, which guards everything but chat."""

import secrets

from filelock import FileLock
from grpc import StatusCode

from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings

KEY_FILE = "admin-key"


def admin_key(settings: Settings) -> str:
    """The one that is set, or else one that is made on first use and kept in the home folder."""
    if settings.admin_key:
        return settings.admin_key.get_secret_value()
    path = settings.home / KEY_FILE
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):  # Services that share a home may start together.
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(32))
        return path.read_text().strip()


def bears(authorization: str, key: str) -> bool:
    scheme, _, token = authorization.partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(token.encode(errors="replace"), key.encode())


def check_bearer(authorization: str, key: str) -> None:
    if not bears(authorization, key):
        raise ServiceError(StatusCode.UNAUTHENTICATED, "Send the admin key as 'Authorization: Bearer KEY'.")
