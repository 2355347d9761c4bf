import json
import re
from pathlib import Path

import dayi_gateway

CONSOLE = Path(dayi_gateway.__file__).parent / "web" / "console"
STRING = r'"(?:[^"\\]|\\.)*"'


def test_the_console_says_everything_in_chinese_too():
    used = {
        json.loads(text)
        for path in CONSOLE.glob("*.js")
        for text in re.findall(rf"\bt\(({STRING})", path.read_text("utf-8"))
    }
    pairs = re.findall(rf"({STRING}): ({STRING})", (CONSOLE / "chinese.js").read_text("utf-8"))
    chinese = {json.loads(english): json.loads(translated) for english, translated in pairs}
    assert chinese.keys() == used - {"{0}"}
    assert all(set(re.findall(r"{\d}", english)) == set(re.findall(r"{\d}", text)) for english, text in chinese.items())
