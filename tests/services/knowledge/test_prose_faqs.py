import pytest

from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.records import Record
from services.knowledge.document_fixtures import line, paragraph, pdf, run, word
from services.knowledge.export_fixtures import noted, read_all

PAIRS = [("How do I pay?", "By card or cash."), ("Where are you?", "In Leeds."), ("Can I park?", "Yes, behind us.")]


def each(pattern):
    return "".join(pattern.format(q=question, a=answer, n=n) for n, (question, answer) in enumerate(PAIRS, 1))


def pairs(name, content, notes=None):
    return [(one.question, one.answer) for one in read_all({name: content}, notes) if isinstance(one, Record)]


LAYOUTS = {
    "headings.md": "# Shop\n\n" + each("- [{q}](#{n})\n") + each("\n## {n}. {q}\n\n{a}\n\n[Back to top](#top)\n"),
    "sections.md": each("## Part {n}\n\n### {q} {{#p{n}}}\n{a}\n\n---\n"),
    "bold.md": each("**{q}**\n{a}\n\n"),
    "bold_start.md": each("- **{q}** {a}\n"),
    "labels.md": each("**Q{n}:** {q}\n**A:** {a}\n"),
    "bold_labels.md": each("**Q: {q}**\n\n> A: {a}\n\n"),
    "folded.md": each("<details>\n<summary>{q}</summary>\n\n{a}\n\n</details>\n\n"),
    "table.md": "| Question | Answer |\n|---|---|\n" + each("| {q} | {a} |\n"),
    "labels.txt": each("Question {n}: {q}\r\nAnswer: {a}\r\n").encode("utf-16"),
    "chinese.txt": each("{n}、{q}答：{a}\n"),
    "plain.txt": each("{n}. {q}\n") + "\n" + each("{n}. {q}\n\n    {a}\n\n"),
    "faq.txt": each("Good to know\n\n{q}\n{a}\n\n"),
    "bare_labels.txt": each("Q{n}\n{q}\nA{n}\n{a}\n\n"),
    "tight_labels.txt": each("Q{n} {q}\nA{n} {a}\n"),
    "listed_labels.md": each("* Q: {q}\n  * A: {a}\n"),
    "terms.html": "<dl>" + each("<dt>{q}<dd>{a}") + "</dl><p>Shop Ltd",
    "breaks.html": each("<p><b>{q}</b><br>{a}</p>"),
    "accordion.html": each('<h3><button aria-controls="a{n}">{q}</button></h3><div id="a{n}" hidden>{a}</div>'),
    "classes.html": each('<div class="faq-question">{q}</div><div>{a}</div>'),
    "table.html": "<table><tr><th>No.<th>问题<th>答案" + each("<tr><td>{n}<td>{q}<td>{a}") + "</table>",
    "bold.docx": word("".join(paragraph(run(q, "<w:b/>")) + paragraph(a) for q, a in PAIRS)),
    "bold.pdf": pdf(
        "".join(line(q, 100 + 60 * n, bold=True) + line(a, 125 + 60 * n) for n, (q, a) in enumerate(PAIRS))
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_entries(name):
    assert pairs(name, LAYOUTS[name]) == PAIRS


def test_an_answer_keeps_its_markup_and_inner_headings():
    answer = "Use [the app][app].\n\n### On a phone?\n\n**Note:**\n\n1. Tap `Pay`\n   - Is it lit?\n\n```\nQ: code\n```"
    found = pairs(
        "a.md", f"## Is there an app?\n\n{answer}\n\n" + each("## {q}\n{a}\n") + "\n[app]: https://example.com"
    )
    assert found == [("Is there an app?", answer.replace("[app]", "(https://example.com)")), *PAIRS]


def test_a_pages_links_are_kept_only_if_they_lead_to_the_web():
    page = each("<h2>{q}</h2>{a}") + '<p><a href="https://example.com/a">Map</a>, <a href="javascript:x()">more</a>'
    assert pairs("a.html", page)[-1][1] == "Yes, behind us.\n\n[Map](https://example.com/a), more"


def test_text_outside_the_pairs_is_kept_or_reported():
    notes = []
    body = each("## {q}\n{a}\n") + "## Is there a map?\n"
    *_, rest = read_all({"faq.md": f"We sell bikes.\n\n{body}## Legal\nPrices may change."}, notes)
    assert [passage.text for passage in rest.passages] == ["We sell bikes.", "Prices may change."]
    assert noted(notes, "no answer", "Is there a map?")
    assert len(read_all({"a.md": f"# Bike shop\n{body}"}, notes)) == 3 and noted(notes, "left out", "Bike shop")


def test_a_statement_among_questions_is_one_and_labelled_questions_may_share_an_answer():
    assert pairs("faq.md", each("## {q}\n{a}\n") + "## I lost my key\nCall us.")[-1] == ("I lost my key", "Call us.")
    *_, last = read_all({"a.txt": each("Q: {q}\nA: {a}\n") + "Q: Lost key\nQ: Broken key\nA: Call us."})
    assert (last.question, last.phrasings) == ("Lost key", ["Broken key"])


def test_a_numbered_list_in_an_answer_is_not_a_question():
    text = "1. How do I pay?\nSo.\n1. Tap.\n2. Wait.\n2. Card fails\nRetry.\n3. Where?\nHere\n4. When?\nNow"
    assert [question for question, _ in pairs("a.txt", text)] == ["How do I pay?", "Card fails", "Where?", "When?"]


def test_a_question_that_comes_twice_is_told_apart_by_its_section():
    text = "".join(f"## {name}\n### How much is it?\n{price} pounds.\n" for name, price in [("Hire", 5), ("Repair", 9)])
    assert pairs("faq.md", text) == [("Hire: How much is it?", "5 pounds."), ("Repair: How much is it?", "9 pounds.")]


def test_an_answer_that_only_starts_like_a_label_stays_whole():
    text = "Q1. Which paper?\nA4 or larger.\nQ2. Who wrote it?\nA. Smith."
    assert pairs("a.txt", text) == [("Which paper?", "A4 or larger."), ("Who wrote it?", "A. Smith.")]


@pytest.mark.parametrize(
    "text", ["1、如何注册\n点注册。\n2、怎么退款\n找客服。", "## 账户\n### 如何注册\n点注册。\n### 退款\n找客服。"]
)
def test_a_file_called_an_faq_needs_no_question_marks(text):
    assert [answer for _, answer in pairs("常见问题.md" if "#" in text else "常见问题.txt", text)] == [
        "点注册。",
        "找客服。",
    ]


CHAPTERS = "".join(f"## {name}\n\n{'Keep the chain clean and dry. ' * 9}\n\n" for name in ("Setup", "Care", "Storage"))


@pytest.mark.parametrize(
    "text",
    [
        CHAPTERS + each("## {q}\n{a}\n"),
        CHAPTERS + "## FAQ\n" + each("Q: {q}\nA: {a}\n\n"),
        each("## {q}\n" + "A long chapter goes on and on. " * 90 + "\n"),
        "## How to install\nUnpack it.\n## How it works\nBy gears.\n## What is new\nBells.",
        "Before a ride, ask yourself:\n\n- Are the tyres hard?\n- Is the chain oiled?\n- Is the light on?\n\nThen go.",
        "# The FAQ engine\n## Parts\nTwo.\n## The index\nFast.\n## What is stored\nText.\n## Scores\nLow.",
        "Q1: Sales\nThey rose.\n\nQ2: Costs\nThey fell.\n\nQ3: Plans\nWe grow.",
    ],
    ids=[
        "question headings",
        "a short FAQ at the end",
        "an article",
        "how-to headings",
        "a checklist",
        "about FAQs",
        "quarters",
    ],
)
def test_an_ordinary_document_stays_one(text):
    [document] = read_all({"guide.md": text})
    assert isinstance(document, DocumentRecord) and document.text == text
