"""Messages that are not questions: greetings, thanks, a wish for a person, and the choice of a suggestion."""

import re
import unicodedata
from collections.abc import Sequence

from dayi_gateway.decision import Act
from dayi_runtime.language import Language

_LONGEST = 60
_FILLER = r"ok(?:ay)?|oh|great|cool|perfect|there|all|everyone|bot|dayi|please|好的?|嗯|哦|[啊呀啦哈了呢吧]|亲|客服"
_WORDS = {
    "bye": r"(?:good)?bye|see ?(?:you|ya)(?: later)?|good ?night|that'?s all|再[见見]|拜拜|晚安",
    "thanks": r"(?:many )?thanks?(?: you| u)?(?: (?:very|so) much| a lot| again)?"
    r"(?: for (?:your|the) help)?|thx|ty|cheers"
    r"|got it|that help(?:s|ed)|(?:much )?appreciated?(?: it)?"
    r"|(?:非常|太|十分)?(?:[谢謝]+|多[谢謝]|感[谢謝])[你您]?(?:的帮助)?|辛苦|明白|知道",
    "hello": r"hi+|hello+|hey+|hiya|howdy|greetings|good (?:morning|afternoon|evening|day)"
    r"|how are you(?: doing| today)?"
    r"|[你您]好|大家好|嗨|哈[喽啰囉]|早上?好?|早安|[上中下]午好|晚上好|在[吗嗎么不]在?|有人在?[吗嗎]",
}
_SOCIAL = re.compile("|".join([*(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()), _FILLER, " "]))
_REPLIES = {
    "bye": {"en": "Goodbye!", "zh": "再见！"},
    "thanks": {"en": "You're welcome!", "zh": "不客气！"},
    "hello": {"en": "Hello! What would you like to know?", "zh": "您好！请问有什么可以帮您？"},
}

_PLACES = {
    0: "first|1st|one|1|一",
    1: "second|2nd|two|2|二|两",
    2: "third|3rd|three|3|三",
    3: "fourth|4th|four|4|四",
    4: "fifth|5th|five|5|五",
    -1: "last|latter|最后一|最後一|最后|后一|后者",
}
_PLACE_OF = {word: place for place, words in _PLACES.items() for word in words.split("|")}
_CHOICE = re.compile(
    r"(?:(?:yes|ok|i|mean|meant|want|choose|pick|it's|the|number|no|option) |[我是要选選就想问說说的第 ])*"
    rf"(?P<place>{'|'.join(_PLACE_OF)}|\d{{1,2}})"
    r"(?: (?:one|option|question|please|thanks)|[个個条條项項吧啊]|问题|[谢謝]+| )*"
)
_YES = re.compile(r"(?:yes|yeah|yep|that one|exactly|right)(?: please)?|[是对對]的?|嗯+|没错|就是这个")

_SOMEONE = (
    r"(?:an? |the |your |some )?(?:(?:real|live|actual|human|customer|support) )*"
    r"(?:human(?: being)?|person|agent|operator|representative|rep|advis[eo]r|some(?:one|body)(?: real| else)?"
    r"|staff|manager|customer (?:service|support))(?: (?:agent|support|rep))?"
)
_PERSON = re.compile(
    rf".*\b(?:(?:talk|speak|chat)(?:ing)? (?:to|with)|(?:connect|transfer|put) me(?: through)? (?:to|with)|get me) "
    rf"{_SOMEONE}"
    r"(?: (?:please|now|instead|right now|asap|thanks|about (?:this|it|that)))*"
    rf"|(?:(?:i want|i need|please) )?{_SOMEONE}(?: please| now)?"
    r"|.{0,12}(?:[转轉]接?|找|要|叫|[联聯][系繫]|接入?)(?:一?[个個]|一?下|到)?(?:人工|真人)(?:客服|服[务務])?.{0,4}"
    r"|(?:有没?有?)?(?:人工|真人)(?:客服|服[务務])?(?:在[吗嗎]|[吗嗎呢])?|.{0,4}[转轉找]客服"
)
_NOT = re.compile(r"\b(?:don't|do not|no need)\b|[不别別][用要想]?[转轉找]|不要人工|不需要")


def act_of(message: str) -> Act:
    return "person" if wants_a_person(message) else "social" if social_reply(message, "en") else "question"


def wants_a_person(message: str) -> bool:
    return bool(_PERSON.fullmatch(text := _plain(message, 3 * _LONGEST))) and not _NOT.search(text)


def social_reply(message: str, language: Language) -> str | None:
    """None when the message says anything more."""
    text = _plain(message)
    found = list(_SOCIAL.finditer(text))
    if "".join(match[0] for match in found) != text:
        return None
    kinds = {match.lastgroup for match in found}
    return next((replies[language] for kind, replies in _REPLIES.items() if kind in kinds), None)


def chosen(message: str, suggestions: Sequence[str]) -> str | None:
    text = _plain(message) if suggestions else ""
    if len(suggestions) == 1 and _YES.fullmatch(text):
        return suggestions[0]
    if match := _CHOICE.fullmatch(text):
        place = _PLACE_OF[match["place"]] if match["place"] in _PLACE_OF else int(match["place"]) - 1
        return suggestions[place] if place < len(suggestions) and match["place"].strip("0") else None
    return None


def _plain(message: str, longest: int = _LONGEST) -> str:
    if len(message) > longest:
        return ""
    return " ".join(re.findall(r"[\w']+", unicodedata.normalize("NFKC", message).lower().replace("’", "'")))
