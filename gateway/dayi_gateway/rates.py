"""Limits how fast one customer, or one key, may ask."""

import ipaddress
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from aiohttp import web

from dayi_gateway.access import Caller

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_FOR_A_KEY = 100  # times an address's limit, since a site's server asks for all of its customers
_REMEMBERED = 100_000

_log = logging.getLogger(__name__)


class Rates:
    def __init__(self, a_minute: int, proxies: Sequence[Network], clock: Callable[[], float] = time.monotonic) -> None:
        self._a_minute, self._proxies, self._clock = a_minute, proxies, clock
        # For each caller, when its allowance will be whole again.
        self._repaid: OrderedDict[str, float] = OrderedDict()

    def check(self, request: web.Request, caller: Caller) -> None:
        if caller.role == "admin" or not self._a_minute:
            return
        name = caller.key_id or self._customer(request)
        now, cost = self._clock(), 60 / self._a_minute / (_FOR_A_KEY if caller.key_id else 1)
        repaid = max(self._repaid.get(name, now), now) + cost
        if repaid - now > 60.000001:
            if not self._proxies and "X-Forwarded-For" in request.headers:
                _warn_of_proxy()
            raise web.HTTPTooManyRequests(text="You are asking too quickly. Wait a moment, and try again.")
        self._repaid[name] = repaid
        self._repaid.move_to_end(name)
        if len(self._repaid) > _REMEMBERED:
            self._repaid.popitem(last=False)

    def _customer(self, request: web.Request) -> str:
        """The nearest hop that is not a trusted proxy. What lies beyond it, the customer may have made up."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",") if self._proxies else []
        nearest = None
        for hop in [request.remote or "", *reversed(forwarded)]:
            if not (address := _parsed(hop.strip()[:64])):
                break
            nearest = address
            if not any(address in network for network in self._proxies):
                break
        # One home has a whole /64.
        return nearest.packed[:8].hex() if nearest else ""


@lru_cache(10_000)
def _parsed(hop: str) -> Address | None:
    """Some proxies add the port."""
    for host in (hop, hop.rpartition(":")[0]):
        with suppress(ValueError):
            address = ipaddress.ip_address(host.strip("[]"))
            return getattr(address, "ipv4_mapped", None) or address
    return None


@cache
def _warn_of_proxy() -> None:
    _log.warning("Behind a proxy, all customers share one rate limit until DAYI_TRUSTED_PROXIES names it.")
