import pytest

from dayi_models.text.contrasts import Wording, contrast
from dayi_models.text.numbers import numbers


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("Is the warranty 2 years?", "Is the warranty three years?", "number"),
        ("What does error E01 mean?", "What does error F01 mean?", "number"),
        ("可以分三期吗", "可以分12期吗", "number"),
        ("How do I descale the Aria kettle?", "How do I descale the Verona kettle?", "name"),
        ("can i pay by visa", "can i pay by paypal", "name"),
        ("花呗怎么还款", "借呗怎么还款", "name"),
        ("能寄到德国吗", "能寄到法国吗", "name"),
        ("How do I turn on notifications?", "How can I disable notifications?", "opposite"),
        ("What is the minimum order?", "What is the maximum order?", "opposite"),
        ("How do I archive a chat?", "How do I unarchive a chat?", "opposite"),
        ("怎么开通自动续费", "怎么取消自动续费", "opposite"),
        ("Why is my card charged?", "Why isn't my card charged?", "negation"),
        ("Convert Word to PDF", "Convert PDF to Word", "order"),
        ("Is the warranty 2 years?", "Is it a two-year warranty?", ""),
        ("借1万利息多少", "借10,000元的利息是多少", ""),
        ("How To Reset My Password", "How Can I Recover A Password", ""),
        ("Can I ship to the US?", "Do you ship to the United States?", ""),
        ("Flights from Rome to Paris", "Flights to Paris from Rome", ""),
        ("为什么付款不成功", "为什么付款失败", ""),
        ("能不能退货", "可以退货吗", ""),
    ],
)
def test_contrasts(a, b, kind):
    assert contrast(Wording(a), Wording(b)) == contrast(Wording(b), Wording(a)) == kind


def test_numbers_are_spelt_one_way():
    assert numbers("二十三 两千零五 1.5万 2k 007 3.0 twelve 看一下") == {"23", "2005", "15000", "2000", "7", "3", "12"}
