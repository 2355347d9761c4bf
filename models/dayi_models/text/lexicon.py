"""What Dayi knows of English and Chinese before it has seen a bot."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

_ENGLISH = """
a about am an and any are as at be been but by can could did do does for from had has have hello hey hi how i if
im in into is it its ive just me my of on or our please pls shall should so some than thanks that the their them
then there these they this those to us was we were what whats when where which who why will with would you your
"""
_CHINESE = "的了吗呢吧啊呀哦嘛啦我你您们他她它是在有和与或这那个请问怎么样如何什哪里可以能要想就都也还一下"
FUNCTION_WORDS = frozenset([*_ENGLISH.split(), *_CHINESE])

_TURN = r"(?:turn|switch|shut)\w*(?: \w+){0,4}?"
# Each pair is one direction and its reverse. The reverse wins when a text has both ("cancel my subscription").
_OPPOSITES = [
    (
        rf"(?:re)?(?:subscrib|activat|enabl|connect|install|link|pair|start)\w*|{_TURN} on|opt\w*[ -]in"
        r"|sign\w*(?: \w+)? up|register\w*|add(?:ing)?|resum\w*|join\w*|creat\w*",
        "开通|开启|打开|订阅|绑定|启用|添加|注册|恢复|激活|安装|加入",
        rf"(?:unsubscrib|deactivat|disabl|disconnect|uninstall|unlink|unpair|cancel|remov|delet|terminat)\w*"
        rf"|stop(?:ping)?|quit|clos(?:e|ing)|{_TURN} off|opt\w*[ -]out|no (?:more|longer)|rid of"
        r"|(?:don'?t|do not) (?:want|wish|send)|take me off",
        "关闭|关掉|关了|取消|停止|停用|停掉|退订|解绑|解除|注销|删除|禁用|卸载|不想|不要|不再|别再|别给",
    ),
    (r"(?:lock|block|freez|mut)(?:e|ing)?", "冻结|锁定|屏蔽", r"un(?:lock|block|freez|mut)\w*", "解冻|解锁"),
    (
        r"(?:increas|rais|upgrad)\w*",
        "提高|提升|增加|调高|升级",
        r"(?:decreas|lower|reduc|downgrad)\w*",
        "降低|减少|调低|降级",
    ),
    (r"(?:log|sign)\w*[ -]?in", "登录|登入", r"(?:log|sign)\w*[ -]?(?:out|off)", "退出|登出"),
    (r"deposit\w*|top\w*[ -]up", "充值|存款|转入", r"withdraw\w*", "提现|取款|转出"),
    (r"import(?:ing)?|upload\w*", "导入|上传", r"export(?:ing)?|download\w*", "导出|下载"),
]


def _either(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{chinese}", re.ASCII)


_AXES = [(_either(*words[:2]), _either(*words[2:])) for words in _OPPOSITES]
AXES = range(len(_AXES))
_has_a_direction = _either(
    *("|".join(pattern for words in _OPPOSITES for pattern in words[language::2]) for language in (0, 1))
).search


def without_direction(folded: str, axis: int) -> str:
    forward, reverse = _AXES[axis]
    return forward.sub(" ", reverse.sub(" ", folded))


def direction(folded: str, axis: int) -> int:
    """1 or -1 for the way that a text goes on one pair of opposites, and 0 when it does not say."""
    forward, reverse = _AXES[axis]
    reversals = len(reverse.findall(folded))
    if reversals:
        return -1 if reversals == 1 else 0  # "I don't want to cancel" could be either.
    return 1 if forward.search(folded) else 0


@lru_cache(1024)  # Each of a question's candidates asks.
def directions(folded: str) -> Mapping[int, int]:
    """By axis, for those on which the text goes one way."""
    return {axis: way for axis in AXES if (way := direction(folded, axis))} if _has_a_direction(folded) else {}


# Words of one kind, which an encoder takes for each other. Each is a pattern in English, and one in Chinese.
_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_KINDS = [
    [("spring", "春[季天]"), ("summer", "夏[季天]"), ("autumn|fall", "秋[季天]"), ("winter", "冬[季天]")],
    [(f"{day}s?", f"(?:周|星期|礼拜)[{zh}]") for day, zh in zip(_DAYS, [*"一二三四五六", "日天"], strict=True)],
    [("android", "安卓"), ("ios|iphones?|ipads?", "苹果手机")],
]
_MEMBERS = [[_either(*words) for words in kind] for kind in _KINDS]
KINDS = range(len(_KINDS))
names_a_member = _either(*map("|".join, zip(*chain(*_KINDS), strict=True))).search


def members(folded: str, kind: int) -> set[int]:
    return {place for place, member in enumerate(_MEMBERS[kind]) if member.search(folded)}


# Names that people type in lower case, or in a script that has none. Those joined by a bar are one product.
_PRODUCTS = """
windows|win10|win11 mac|macos|macbook|osx linux ubuntu android|安卓 ios|iphone|iphones|苹果 ipad|ipads kindle
samsung|galaxy|三星 huawei|华为 xiaomi|小米 pixel chrome firefox safari excel powerpoint outlook gmail yahoo
visa mastercard amex paypal alipay|支付宝 wechat|微信 qq 淘宝 京东 拼多多 抖音 微博 花呗 借呗 余额宝 钉钉 银联
facebook|fb instagram twitter whatsapp snapchat youtube tiktok netflix spotify xbox playstation
python java javascript|js php mysql postgres|postgresql
"""
_PRODUCT_OF = {name: group.partition("|")[0] for group in _PRODUCTS.split() for name in group.split("|")}
_PRODUCT = _either(*("|".join(name for name in _PRODUCT_OF if name.isascii() == ascii) for ascii in (True, False)))


def products(folded: str) -> set[str]:
    return {_PRODUCT_OF[name] for name in _PRODUCT.findall(folded)}


# Opposites that are states, not actions, and so settle a question whatever else it says.
_ANTONYMS = """
before/after best/worst good/bad better/worse advantages?|pros|benefits/disadvantages?|cons|drawbacks
max|maximum/min|minimum most/least highest|high|higher/lowest|low more/less|fewer largest|biggest/smallest
longest/shortest fast|faster|fastest/slow|slower|slowest cheap|cheapest/expensive early|earlier|earliest/late|later
buy|buying/sell|selling send|sending/receive|receiving gain|gaining/lose|losing open|opens|opening/close|closes|closing
show/hide allow/block|deny accept|approve/reject|decline encrypt/decrypt love/hate hot/cold public/private
incoming|inbound/outgoing|outbound arrival|arrive/departure|depart domestic/international online/offline
monthly/yearly|annual|annually men|man|male|boys?/women|woman|female|girls? inside|indoors?/outside|outdoors?
之前|以前/之后|以后 最好/最差|最坏 优点|好处/缺点|坏处 最高|最多|最大|上限/最低|最少|最小|下限 买/卖 发送/接收 显示/隐藏
成功/失败 提前/延期|延迟|推迟|逾期 开门/关门 加密/解密 国内/国外|国际|境外 线上/线下 男/女 增肥|增重/减肥 开机/关机
"""
_POLES = [
    (axis, sign, word)
    for axis, pair in enumerate(_ANTONYMS.split())
    for sign, words in zip((1, -1), pair.split("/"), strict=True)
    for word in words.split("|")
]
_POLE_OF = {form: (axis, sign) for axis, sign, word in _POLES for form in (word.rstrip("?"), word.removesuffix("s?"))}
_POLE = _either(*("|".join(word for word in _POLE_OF if word.isascii() == ascii) for ascii in (True, False)))


def poles(folded: str) -> set[tuple[int, int]]:
    """For each such word, the number of its pair, and 1 or -1 for its side."""
    return {_POLE_OF[word] for word in _POLE.findall(folded)}
