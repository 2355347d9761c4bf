"""Where converted pretrained models are kept. Every home shares them."""

import hashlib
from pathlib import Path

from platformdirs import user_cache_path


def cached(kind: str, name: str, version: str) -> Path:
    digest = hashlib.sha256(f"{version} {name}".encode()).hexdigest()[:12]
    return user_cache_path("dayi") / kind / f"{Path(name).name}-{digest}"
