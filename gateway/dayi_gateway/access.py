"""Who is calling, and what they may do: the admin, the holder of one bot's key, or anyone on an allowed site."""

import secrets
from collections.abc import Mapping
from typing import Literal, NamedTuple

from aiohttp import web
from grpc import StatusCode

from dayi.v1.bot_pb2 import BotRules
from dayi_runtime.auth import bearer_of, digest_of
from dayi_runtime.errors import ServiceError, forbidden, shorten


class Caller(NamedTuple):
    role: Literal["anyone", "ask", "manage", "admin"]
    internal: bool = False  # may be told internal content
    bot: str = ""  # that its key is for
    key_id: str = ""

    @property
    def manages(self) -> bool:
        return self.role in ("manage", "admin")


_ANYONE, _ADMIN = Caller("anyone"), Caller("admin", internal=True)


class Access:
    def __init__(self, admin_digest: str, rules: Mapping[str, BotRules]) -> None:
        """`rules` is kept current by its owner."""
        self._admin_digest, self._rules = admin_digest, rules

    def holder_of(self, key: str, bot: str | None) -> Caller:
        """With no bot named, a key to any bot counts."""
        if not key:
            return _ANYONE
        if secrets.compare_digest(digest := digest_of(key), self._admin_digest):
            return _ADMIN
        for name in self._rules if bot is None else self._rules.keys() & {bot}:
            if found := self._rules[name].keys.get(digest):
                return Caller("manage" if found.role == "manage" else "ask", found.internal, name, found.id)
        return _ANYONE

    def manager(self, request: web.Request, bot: str | None) -> Caller:
        caller = self.holder_of(bearer_of(request.headers.get("Authorization", "")), bot)
        if caller.role == "ask":
            raise forbidden("This key can only ask.")
        if not caller.manages:
            raise unauthenticated("Send the admin key, or a key that manages this bot, as 'Authorization: Bearer KEY'.")
        return caller

    def chatter(self, request: web.Request, bot: str | None) -> Caller:
        key = bearer_of(request.headers.get("Authorization", ""))
        caller = self.holder_of(key, bot)
        if caller.role == "anyone" and (rules := self._rules.get(bot or "")):
            if rules.settings.require_key:
                raise unauthenticated("This bot answers only callers with a key, as 'Authorization: Bearer KEY'.")
            _check_origin(request, rules)
        return caller


def unauthenticated(message: str) -> ServiceError:
    return ServiceError(StatusCode.UNAUTHENTICATED, message)


def _check_origin(request: web.Request, rules: BotRules) -> None:
    """Only a browser names an origin, and no page can make it name another, or forge these headers."""
    if not (origin := request.headers.get("Origin")):
        return
    own_hosts = (
        request.host,
        request.headers.get("X-Forwarded-Host", "").partition(",")[0] if _is_handshake(request) else "",
    )
    is_own = (
        origin.partition("://")[2] in filter(None, own_hosts) or request.headers.get("Sec-Fetch-Site") == "same-origin"
    )
    if not is_own and {origin, "*"}.isdisjoint(rules.settings.allowed_origins):
        raise forbidden(f"{shorten(origin)} is not among this bot's allowed origins. Add it in the console's settings.")


def _is_handshake(request: web.Request) -> bool:
    return "Sec-WebSocket-Key" in request.headers
