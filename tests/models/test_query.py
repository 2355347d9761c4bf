import pytest

from dayi_models.retrieval.query import Query


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("How do I change the bulb?", "how-to"),
        ("滤芯怎么换", "how-to"),
        ("When do I pay?", "fact"),
        ("What is the part number?", "fact"),
        ("紫砂壶是怎么烧制的？", "fact"),
        ("客服电话是？", "fact"),
        ("What do I need for my passport?", "section"),
        ("The lid is stuck", "section"),
        ("我想知道退货有什么要求", "section"),
    ],
)
def test_only_a_question_of_fact_is_read_for_a_span(question, kind):
    query = Query(question)
    assert (query.is_how_to, query.is_fact) == (kind == "how-to", kind == "fact")
