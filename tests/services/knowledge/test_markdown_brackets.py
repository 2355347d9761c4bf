import pytest
from markdown_it.parser_inline import ParserInline

from services.knowledge.export_fixtures import read_all


def faq(answer):
    return {"faq.md": f"# FAQ\n\n## Why?\n\n{answer}\n\n## How?\n\nLike so.\n"}


@pytest.mark.parametrize("run", ["![", "[", "![![]", "[a "])
def test_a_run_of_open_brackets_is_not_searched_from_each_of_them(monkeypatch, run):
    skip, steps = ParserInline.skipToken, []
    monkeypatch.setattr(ParserInline, "skipToken", lambda *arguments: steps.append(1) or skip(*arguments))
    answer = run * 1_000 + "]"
    assert read_all(faq(answer))[0].answer == answer
    assert len(steps) < 30 * len(answer)


def test_links_beside_and_around_brackets_are_still_links():
    [document] = read_all({"a.md": "[[[[[[[[[[ See [![a](b.png) the `[` key [1]](https://shop.example/keys) now."})
    [passage] = document.passages
    assert "shop.example" not in passage.text and "key [1]" in passage.text
