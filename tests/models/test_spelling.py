import pytest

from dayi_models.faq.content import Entry
from dayi_models.faq.spelling import Speller
from dayi_models.text.analysis import Text

ENTRIES = [Entry("1", "Deactivate my account in Vegas"), Entry("2", "What is the warranty on a mattress?")]
SPELLER = Speller(ENTRIES, is_word={"warrant"}.__contains__)


def test_slips_are_mended_to_the_bots_own_words():
    assert SPELLER.mend(Text("Matress warrnaty, on my accounr?")).folded == "mattress warranty, on my account?"


@pytest.mark.parametrize(
    "typed", ["reactivate", "vegan", "a warrant", "matres", "acount@shop.example", "matress2", "shop.example/acount"]
)
def test_what_may_be_meant_stays(typed):
    assert SPELLER.mend(Text(typed)).folded == typed
