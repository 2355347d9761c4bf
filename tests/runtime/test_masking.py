import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_runtime.masking import masked


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("Write to ", "first.last+tea@mail.example.com", "."),
        ("邮箱是", "someone@example.cn", "，谢谢"),
        ("Ring ", "+1 (415) 555-0134", " today"),
        ("Try ", "+33 6 12 34 56 78", "."),
        ("It is ", "555-0134", "."),
        ("Me,", "415.555.0134", ""),
        ("手机", "13800138000", "找我"),
        ("打", "１３８００１３８０００", ""),
        ("打", "138 0013 8000", ""),
        ("座机", "010-62345678", "。"),
        ("Card ", "4111 1111 1111 1111", ", thanks"),
        ("Card ", "4111111111111111", ""),
        ("号码", "11010519491231002X", "。"),
        ("Mine is ", "078-05-1120", ""),
        ("My passport is ", "E1234567", ""),
        ("call me on ", "55123456", ""),
        ("It is ", "138 - 0013 - 8000", "."),
        ("It is ", "138—0013—8000", "."),
        ("It is ", "1 3 8 0 0 1 3 8 0 0 0", "."),
        ("It is ", "030/1234567", "."),
        ("It is ", "030 / 1234560", "."),
        ("It is ", "(+852) 9123 4567", "."),
        ("It is ", "9123 4567", "."),
        ("It is ", "4111/1111/1111/1111", "."),
        ("It is ", "4111  1111  1111  1111", "."),
        ("Room 5,", "13800138000", ""),
        ("I am ", "S1234567D", "."),
        ("我是", "A123456(7)", "。"),
        ("我是", "Ａ１２３４５６（７）", "。"),
        ("I am ", "A123456789", "."),
        ("I am ", "QQ 12 34 56 C", "."),
        ("打", "１３８\u3000００１３\u3000８０００", "吧"),
        ("写给", "ｍｅ＠ｅｘａｍｐｌｅ．ｃｎ", "。"),
    ],
)
def test_what_is_personal_is_hidden(before, secret, after):
    assert masked(before + secret + after) == before + "*" * len(secret) + after


@pytest.mark.parametrize(
    "text",
    [
        "It opened on 2024-01-31 16:45, or 31.01.2024.",
        "From 1990-2000 it cost 1,250,000 or 1 250 000, and held 100-1000 litres.",
        "Use 192.168.100.200, version 3.14159265358, error 0x80070005 and KB5001234.",
        "From 2024/01/31 - 2024/02/15, or 31/01/2024 9:30, in 2023/2024 and 2024 2025.",
        "It costs 1299.99 - 1499.99, in sizes 36/38/40/42/44, on 10.10.100.200/24, and is open 24/7, or 0900-1700.",
        "Call us after 2024-01-31 about order 12345.",
    ],
)
def test_other_numbers_stay(text):
    assert masked(text) == text


@pytest.mark.parametrize("gap", ["", " ", "-", ".", "/", " - ", "\u3000", "－", "／", "\u00a0", "\u2009", "–", "_"])
@pytest.mark.parametrize(
    "groups", ["138 0013 8000", "4111 1111 1111 1111", "０１０ ６２３４ ５６７８", "06 12 34 56 78"]
)
def test_a_number_is_hidden_whatever_parts_its_groups(groups, gap):
    assert set(masked(groups.replace(" ", gap))) == {"*"}


@given(st.text("0123456789 +-().@ax电话", max_size=60))
def test_masking_only_puts_stars_in_place_of_characters(text):
    assert all(after in (before, "*") for before, after in zip(text, masked(text), strict=True))
