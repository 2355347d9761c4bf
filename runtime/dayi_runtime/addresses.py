"""How a client finds and keeps hold of the replicas behind a `DAYI_*_URL`."""

import socket
from contextlib import suppress

CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),  # A follower's first message holds all of a part.
    ("grpc.enable_http_proxy", 0),  # A proxy in the environment is for downloading models.
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1_000),
]


def resolve(url: str) -> list[str]:
    """Every address of every name, as "ip:port". A headless Service with no ready pod has none."""
    found = set()
    for name in url.split(","):
        host, _, port = name.rpartition(":")
        with suppress(socket.gaierror):
            for family, *_, address in socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM):
                found.add(f"[{address[0]}]:{port}" if family == socket.AF_INET6 else f"{address[0]}:{port}")
    return sorted(found)
