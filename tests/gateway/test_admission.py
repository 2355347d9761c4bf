from collections import deque

import pytest

from dayi_gateway.admission import Admission
from dayi_runtime.errors import ServiceError

CAPACITY = 1_000  # a second


def simulate(arrivals):
    """`arrivals` has a count for each hundredth of a second. Returns how many were refused, and the queue's lengths."""
    now, refused, lengths, queue = 0, 0, [], deque()
    admission = Admission(lambda: now)
    for tick, count in enumerate(arrivals):
        now = tick / 100
        for _ in range(count):
            try:
                (place := admission.admitted()).__enter__()
                queue.append(place)
            except ServiceError:
                refused += 1
        for _ in range(min(len(queue), CAPACITY // 100)):
            queue.popleft().__exit__(None, None, None)
        lengths.append(len(queue))
    return refused, lengths


@pytest.mark.parametrize(
    "arrivals", [[10] * 1_000, [500] * 10, [5_000, *[0] * 900, 5_000]], ids=["steady", "burst", "two"]
)
def test_full_load_and_bursts_are_taken(arrivals):
    assert simulate(arrivals)[0] == 0


def test_a_lasting_flood_is_cut_to_a_few_seconds_work_and_then_forgotten():
    refused, lengths = simulate([30] * 2_000)
    assert refused == pytest.approx(40_000, rel=0.08)
    assert min(lengths[100:]) > 0 and max(lengths) <= 3.5 * CAPACITY
    assert simulate([30] * 2_000 + [0] * 400 + [3_000])[0] == refused


def test_even_a_burst_has_a_limit():
    assert simulate([12_000])[0] == 2_000
