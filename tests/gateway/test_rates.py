from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from dayi_gateway.access import Caller
from dayi_gateway.rates import Rates


def allowed(rates, peer, forwarded="", caller="anyone", tries=5):
    transport = Mock(get_extra_info=lambda name, default=None: (peer, 1) if name == "peername" else default)
    request = make_mocked_request("POST", "/", {"X-Forwarded-For": forwarded}, transport=transport)
    for count in range(tries):
        try:
            rates.check(request, Caller(caller, key_id="k" * (caller == "ask")))
        except web.HTTPTooManyRequests:
            return count
    return tries


def test_an_allowance_comes_back_with_time_and_keys_have_their_own():
    now = 0
    rates = Rates(3, [], lambda: now)
    assert [allowed(rates, "192.0.2.1"), allowed(rates, "192.0.2.2")] == [3, 3]
    assert [allowed(rates, "192.0.2.1", caller=role, tries=400) for role in ("ask", "admin")] == [300, 400]
    now = 20
    assert allowed(rates, "192.0.2.1") == 1


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        (("192.0.2.1", "198.51.100.1"), ("192.0.2.1", "198.51.100.2"), True),  # not a trusted proxy
        (("10.0.0.1", "198.51.100.1"), ("10.0.0.1", "198.51.100.2"), False),
        (("10.0.0.1", "made up, 198.51.100.1"), ("10.0.0.2", "203.0.113.9, 198.51.100.1:4711, 10.0.0.3"), True),
        (("10.0.0.1", "2001:db8::1"), ("10.0.0.1", "[2001:db8::2]:443"), True),
        (("::ffff:192.0.2.1", ""), ("::ffff:192.0.2.2", ""), False),
    ],
)
def test_a_customer_is_the_nearest_hop_that_is_not_a_trusted_proxy(first, second, are_one):
    rates = Rates(3, [ip_network("10.0.0.0/8")], lambda: 0)
    assert [allowed(rates, *first), allowed(rates, *second)] == [3, 0 if are_one else 3]
