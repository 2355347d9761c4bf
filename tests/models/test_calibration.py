from hypothesis import given
from hypothesis import strategies as st

from dayi_models.faq.calibration import cautious


@given(st.floats(0, 1), st.floats(0, 1))
def test_caution_keeps_the_order_and_all_that_is_under_three_quarters(one, other):
    low, high = sorted([one, other])
    assert min(low, 0.75) <= cautious(low) <= cautious(high) + 1e-12
    assert cautious(high) <= high + 1e-12


def test_nine_tenths_is_shown_only_for_what_the_curve_is_all_but_certain_of():
    assert cautious(0.98) < 0.9 < cautious(0.99)
