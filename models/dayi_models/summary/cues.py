"""Words that show whether a sentence can be read away from its answer."""

import re


def _pattern(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(f"(?:{english})|{chinese}", re.IGNORECASE)


# What can be cut from the start of a sentence.
OPENING = _pattern(
    r"(?:(?:hi|hello|hey|dear)\b(?: [\w@.]{1,20}){0,2}|thanks(?: \w{1,20})?|(?:good|great) question|well|ok(?:ay)?"
    r"|edit(?:ed)?(?: \d)?|update|p\.?s\.?|tl;? ?dr|short answer|@\w{1,30})\s?[,:!-]+\s+",
    r"(?:[谢泻]邀|谢谢邀请|[你您]好|大家好|楼主好?|题主|亲|更新|补充一?下?"
    r"|先[放说上]结论|写在[开前][头面]|[Pp][Ss]|@[^\s，：]{1,20})[，,：:！!~～。 ]+",
)
# Talk that answers nothing.
CHATTER = _pattern(
    r"^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|luck)|welcome|cheers|enjoy|lol|haha|bump"
    r"|sorry|(?:(?:best|kind) )?regards|best wishes|sincerely|sent from my|sources?:|references?:|disclaimer)(?!\w)"
    r"|^\+1|^(?:many )?thanks?\b(?! to\b)|\bthank you\b|\bhope (?:\w+ ){0,2}helps?\b|\bhth\b|\blet (?:me|us) know\b"
    r"|\bme too\b|^(?:well, )?i(?:'m| am) not (?:\w+ )?sure\b|^i (?:don't|do not) know\b|\bemphasis (?:added|mine)\b"
    r"|\bsame (?:here|(?:problem|issue|question)\W*$)|\bi(?:'m| am)? (?:also )?hav\w+ (?:the|this) same\b"
    r"|\b(?:good|great|interesting|excellent) question\b|\b(?:up|down)-?vot|\bmy (?:two|2) cents\b",
    r"[谢泻]邀|谢谢|多谢|感谢|^[你您]好|大家好|同问|同求|同样的问题|^(?:顶|帮顶|沙发|占坑|路过|马克|以上)|希望.{0,8}(?:帮|有用)|望采纳|[点求]赞"
    r"|关注我|公众号|[抖个]机灵|哈哈|[评赞]论区|匿了|利益相关|转载|侵权?删|[！!]{3}|分割线|未完待续|这么多赞|[强怒]答|^祝",
)
# It points to something that a summary will not have.
POINTING = _pattern(
    r"\b(?:as|see|mentioned|said|noted|stated|shown|described|explained|listed|given|the) (?:above|below)\b(?! \d)"
    r"|\b(?:above|below|here)\W*$|\b(?:mentioned|said|noted|stated) (?:earlier|before|previously)\b|\baforementioned\b"
    r"|\b(?:other|previous|accepted|first|top|these|this|\w+'s) (?:answers?|posts?|comments?"
    r"|repl(?:y|ies)|posters?)\b"
    r"|\bas \S+(?: \S+)? (?:has |have |already )*(?:said|says|notes|points|mention\w+|noted|pointed"
    r"|suggest\w+|stated)\b|(?<!\w)@\w"
    r"|\b(?:this|that|these) (?:\w+ )?(?:link|article|page|picture|image|chart|table|video"
    r"|site|website|thread|blog|diagram)s?\b"
    r"|\bthe following\b|\bas follows\b|\blike (?:this|so)\W*$|^here(?:'s| is| are)\b[^:]*:?$"
    r"|\b(?:\w+ed|see|found|look|click|it|me) here\b|^https?://\S+.*\s|\[(?:source|link)\]"
    r"|\bthe (?:former|latter)\b|\bOP\b",
    r"楼上|楼下|如[上下图]|[上下见附]图|图中|上面|上述|以上[的几这是所]|下面|以下[是的几为]|前面[说提的]|前文|刚才?[说提]|前者|后者|[高排]票|(?:其他|别的|上个|这个)(?:回答|答案)"
    r"|答主|题主|前面.{0,2}回答|说的[挺很]?[好对]|^https?://\S*?[一-鿿]|(?<![A-Za-z0-9])@|的(?:回答|答案)",
)
LOOKING_BACK = _pattern(r"\b(?:above|earlier|answers?)\b|(?<!\w)@\w", r"楼上|上[面述图]|前[面文]|回答")
# It goes on from the sentence before.
CONTINUING = _pattern(
    r"^\W*(?:this|that|these|those|they|their|its|he|she|his|such|both|either|neither|same|which|but|and|or|so|yet"
    r"|then|thus|hence|therefore|however|also|otherwise|instead|besides|moreover|furthermore|additionally|alternatively"
    r"|similarly|likewise|conversely|consequently|meanwhile|again|still|another|others?|next|finally|lastly|now|plus|here"
    r"|second(?:ly)?|third(?:ly)?|after(?:wards| that| this)|as (?:a result|such)|because of (?:this|that)|e\.g|i\.e"
    r"|for (?:example|instance|this|that)|in (?:other words|addition|contrast|fact|th(?:is|at|ese))|on the other hand"
    r"|if (?:so|not|this|that)|with (?:this|that)|doing (?:so|this)|having said that"
    r"|(?:\w+ ){1,2}(?:this|these|those)(?! (?:days|year|question))|\w+ that (?:by|with|to|in|and|for)"
    r"|it(?!(?:'s| is| may be| would be) (?:\w+ ){1,3}(?:to|that)\b| depends| seems| sounds| turns out))\b",
    r"^——|^\W*(?:这|那|它|他|她|其[中他次它余]|该|此|但|可是|不过|然而|而|所以|因此|因而|于是|然后|接着|接下来|之后|最后|另|还有|再|也|又|并且|同[时样理]|否则|不然|反之|相反"
    r"|总之|综上|比如|例如|譬如|当然|至于|或者|甚至|何况|况且|就是|因为(?!.*所以)|第[二三四五]|[二三]是|换句话|结果|后来|是(?![的否])|至少|原来)",
)
# It starts steps or points that the rest of the answer finishes.
STARTING = _pattern(
    r"^(?:first(?:ly)?,|step \d)|\b(?:two|three|four|few|several|couple(?: of)?)"
    r" (?:\w+ )?(?:things|ways|means|reasons|options|points|steps)(?:\W*$|, but)",
    r"^(?:首先|第一[，、：点步]|一是|一方面|先说)|[两三四几][点种个方面类条步]{1,3}(?:原因|方法)?\W*$",
)
YES = _pattern(
    r"^(?:yes|yep|yeah|sure|absolutely|definitely)\b", r"^(?:是的|对的?|可以的?|能|会|当然\w{0,2}|支持|需要)\W"
)
NO = _pattern(
    r"^(?:no|nope|never|(?:absolutely|definitely) not)\s?[,.!-]", r"^(?:不(?:是的?|行|可以|能|会|支持|需要|用)?|没有)\W"
)
PERSONAL = _pattern(r"\b(?:i|my|me)\b", r"我(?!们)")
