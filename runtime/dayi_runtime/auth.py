"""Keys, which are stored and compared only as digests."""

import hashlib
import secrets

from dayi_runtime.settings import Settings


def new_key() -> str:
    return f"dayi_{secrets.token_hex(24)}"


def digest_of(key: str) -> str:
    """Keys that Dayi makes are too long to guess, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def bearer_of(authorization: str) -> str:
    """Empty when there is none."""
    scheme, _, key = authorization.partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def admin_digest(settings: Settings) -> str:
    """Of the key that is set, or else of the one that was made. Empty when there is neither."""
    if settings.admin_key:
        return digest_of(settings.admin_key.get_secret_value())
    path = settings.admin_digest_file
    return path.read_text().strip() if path.exists() else ""


def make_admin_key(settings: Settings) -> str:
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings.admin_digest_file.write_text(digest_of(key := new_key()))
    return key
