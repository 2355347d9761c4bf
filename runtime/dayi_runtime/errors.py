"""The one error that services raise."""

import grpc
from grpc import StatusCode


class ServiceError(grpc.aio.AioRpcError):
    """What a gRPC stub would raise, so that callers need not know whether the service is in their process."""

    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(code, grpc.aio.Metadata(), grpc.aio.Metadata(), message)


def invalid(message: str) -> ServiceError:
    return ServiceError(StatusCode.INVALID_ARGUMENT, message)


def too_large(message: str) -> ServiceError:
    return ServiceError(StatusCode.OUT_OF_RANGE, message)


def not_found(message: str) -> ServiceError:
    return ServiceError(StatusCode.NOT_FOUND, message)


def forbidden(message: str) -> ServiceError:
    return ServiceError(StatusCode.PERMISSION_DENIED, message)


def unavailable(message: str) -> ServiceError:
    return ServiceError(StatusCode.UNAVAILABLE, message)


def overloaded() -> ServiceError:
    return ServiceError(StatusCode.RESOURCE_EXHAUSTED, "There are too many questions just now. Try again in a moment.")


def no_such_bot(name: str) -> ServiceError:
    return not_found(f"There is no bot named {shorten(name)}.")


def no_such(noun: str, id: str) -> ServiceError:
    return not_found(f"There is no {noun} {shorten(id)}.")


def reason_of(error: BaseException) -> str:
    """In words for the owner."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return error.details() or "" if isinstance(error, grpc.aio.AioRpcError) else str(error)


def shorten(text: str) -> str:
    """Users' text, quoted and short enough for a message."""
    return repr(text if len(text) <= 60 else text[:60] + "…")
