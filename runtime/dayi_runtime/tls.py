"""Mutual TLS between Dayi's processes and Triton, from a folder laid out like a Kubernetes TLS secret."""

from pathlib import Path

import grpc

# Replicas are called by address, so every certificate is checked against this one name.
CLIENT_OPTIONS = [("grpc.ssl_target_name_override", "dayi")]


def server_credentials(folder: Path) -> grpc.ServerCredentials:
    authority, key, chain = _read(folder)
    return grpc.ssl_server_credentials([(key, chain)], authority, require_client_auth=True)


def client_credentials(folder: Path) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(*_read(folder))


def _read(folder: Path) -> list[bytes]:
    return [(folder / name).read_bytes() for name in ("ca.crt", "tls.key", "tls.crt")]
