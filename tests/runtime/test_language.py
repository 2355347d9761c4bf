import pytest

from dayi_runtime.language import detect


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("where is my order", "en"),
        ("What does 普洱 taste like in the end?", "en"),
        ("iPhone能退吗", "zh"),
        ("Apple Watch Series 9 有货吗", "zh"),
        ("。。。", "zh"),
        ("VIP", None),
        ("ok", None),
        ("iPhone 15 Pro Max", None),
        ("👍", None),
    ],
)
def test_a_language_is_told_only_when_the_text_shows_it(text, language):
    assert detect(text) == language
