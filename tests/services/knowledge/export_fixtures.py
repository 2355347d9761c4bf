"""Small files in the likeness of other products' exports."""

import io
import json
import zipfile

from dayi_services.knowledge.files.formats import read_file, with_companions
from dayi_services.knowledge.files.source import Source


def read_all(files, notes=None, **options):
    """`files` are one import."""
    sources = []
    for name, content in files.items():
        data = as_bytes(content)
        sources.append(Source(name, len(data), lambda data=data: io.BytesIO(data), **options))
    notes = [] if notes is None else notes
    return [found.record for source in with_companions(sources) for found in read_file(source, notes)]


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), method)
    return output.getvalue()


def noted(notes, *words):
    return any(all(word in note for word in words) for note in notes)


_PROMPTS = (
    '[{"DisplayOrder":2,"QnaId":9,"Qna":null,"DisplayText":"Gone"},'
    '{"DisplayOrder":1,"QnaId":8,"DisplayText":"Sundays"}]'
)
_HOURS = f'"Always" open.\\n\\nNearly.\thours.docx\tShop:Leeds|kind:info\t[]\tFalse\t{_PROMPTS}\t7\n'
AZURE_TSV = (
    "Question\tAnswer\tSource\tMetadata\tSuggestedQuestions\tIsContextOnly\tPrompts\tQnaId\n"
    f"When are you open?\t{_HOURS}Opening hours\t{_HOURS}"
    'And on Sundays?\tFrom ten.\tEditorial\t\t[{"ClusterHead":"sunday"}]\tTrue\t[]\t8\n'
)
AZURE_PROJECT = {
    "QnAs.tsv": AZURE_TSV,
    "Synonyms.tsv": 'Synonyms\n"shop","store"\n"bike","cycle","push, bike"\n',
    "Settings.tsv": "Key\tValue\nDefaultAnswerForKB\tNo idea\n",
    "UnstructuredContent/care.pdf.txt": "# Care\n\nOil the chain monthly.",
}
_OPEN = {
    "questions": ["When are you open?", "Opening hours"],
    "answer": '"Always" open.\n\nNearly.',
    "source": "hours.docx",
}
_SUNDAYS = {"id": 8, "questions": ["And on Sundays?"], "answer": "From ten.", "source": "Editorial"}
_DIALOG = {"isContextOnly": False, "prompts": json.loads(_PROMPTS)}
AZURE_JSON = {
    "Assets": {
        "Synonyms": [{"alterations": ["shop", "store"]}],
        "Qnas": [
            {"id": 7, "metadata": {"Shop": "Leeds", "kind": "info"}, "dialog": _DIALOG} | _OPEN,
            {"dialog": {"isContextOnly": True, "prompts": None}} | _SUNDAYS,
        ],
    }
}
_TAGS = [{"name": "Shop", "value": "Leeds"}, {"name": "kind", "value": "info"}]
QNA_MAKER_JSON = {
    "qnaDocuments": [
        {"id": 7, "metadata": _TAGS, "context": _DIALOG} | _OPEN,
        {"metadata": [], "context": {"isContextOnly": True}} | _SUNDAYS,
    ]
}
QNA = """> A comment
[More](../other.qna)

> !# @qna.pair.source = hours.docx
<a id = "7"></a>

## ? When are you open?
- Opening hours
- [More ways](./ways.lu#Hours)

**Filters:**
- Shop = Leeds

    ```markdown
    Ask the till:
    ```sh
    - till --hours
    ```
    ```
**Prompts:**
- [Sundays](#?and-on-sundays) `context-only`
- [Gone](#9)

# ? And on Sundays?
```
<p>From <a href="https://example.com/ten">ten</a>.</p><ul><li>Not at Easter</li></ul>
```

# ? Is there parking?

$shop : qna-alterations =
- store
"""
CHATOPERA = [
    {
        "docId": "Ab1",
        "categories": ["售后", "退货"],
        "enabled": True,
        "post": "怎么退货",
        "replies": [{"rtype": "plain", "content": "在订单页申请。"}, {"rtype": "plain", "content": "请申请。"}],
        "similarQuestions": ["我要退货"],
    },
    {
        "docId": "Ab2",
        "enabled": False,
        "post": "地图",
        "replies": [{"rtype": "hyperlink", "title": "看", "url": "https://example.com"}],
    },
    {"docId": "Ab3", "post": "转人工", "replies": [{"rtype": "routeDirectReply", "content": "x"}]},
]
RASA = {
    "bot/data/nlu.yml": """version: "3.1"
nlu:
- intent: faq/hours
  examples: |
    - when is the [Leeds](city) shop open
    - hours in [York]{"entity": "city"}
- intent: thanks
  examples:
  - text: cheers
- intent: order
  examples: |
    - I want a bike
- intent: out_of_scope
  examples: |
    - sing a song
- synonym: shop
  examples: |
    - store
""",
    "bot/data/rules.yml": """rules:
- rule: be polite
  steps:
  - intent: thanks
  - action: utter_welcome
- rule: sell
  steps:
  - intent: order
  - action: utter_order
  - action: order_form
""",
    "bot/domain.yml": """responses:
  utter_faq/hours:
  - text: Hello {name}, from nine.
  - text: From nine.
    buttons:
    - {title: Thanks, payload: /thanks}
    - {title: Buy, payload: /order}
  utter_welcome:
  - text: no
  utter_order:
  - text: Ordered.
""",
    "bot/config.yml": "language: en\n",
}


def _intent(name, phrases, speech, sets=(), **fields):
    messages = [{"type": 0, "lang": code, "speech": text} for code, text in speech.items()]
    response = {"messages": messages, "affectedContexts": [{"name": each, "lifespan": 2} for each in sets]}
    return {f"intents/{name}.json": {"name": name, "responses": [response]} | fields} | {
        f"intents/{name}_usersays_{code}.json": [{"data": [{"text": part} for part in text.split("|")]}]
        for code, text in phrases.items()
    }


DIALOGFLOW = {
    "agent.json": {"language": "en"},
    **_intent(
        "hours",
        {"en": "hours in |Leeds", "zh-cn": "几点开门", "fr": "horaires"},
        {"en": ["From nine.", "At nine."], "zh-cn": "九点。"},
        sets=["Hours-followup"],
    ),
    **_intent("sundays", {"en": "and Sundays"}, {"en": "From ten, for $5."}, contexts=["hours-followup"]),
    **_intent("book", {"en": "book a slot"}, {"en": "Booked for $date."}),
    **_intent("old", {"en": "fax number"}, {"en": "None."}, priority=-1),
    **_intent("unknown", {"en": "sing a song"}, {"en": "Pardon?"}, fallbackIntent=True),
    "entities/place.json": {"name": "place"},
    "entities/place_entries_en.json": [{"value": "shop", "synonyms": ["shop", "store"]}, {"synonyms": ["alone"]}],
}
