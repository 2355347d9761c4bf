"""The help centres that answers from documents are fitted and scored on, each as files to import and questions."""

from pathlib import Path
from typing import NamedTuple

from data_sets import MANUAL_QUESTIONS, MANUALS, objects, rows, write_objects

from dayi_models.reading.examples import hold_out, load
from dayi_runtime.language import script

HELP = "doc2dial", "zh_doc2bot", "techqa", "emanual_tv"
SITE_QUESTIONS = Path(__file__).with_name("site_questions")  # written and labelled by a model
FACTOIDS = {"squad": ["squad"], "zh_reading": ["zh_drcd", "zh_cmrc"]}
MOST_FACTOIDS = 250


class HelpSet(NamedTuple):
    name: str
    paths: list[Path]
    questions: list[dict]  # as `dayi eval` reads them


def help_centres(data, split):
    for name in HELP:
        folder = data / "help" / name
        yield HelpSet(name, [folder / "articles.jsonl"], objects(folder / f"{split}.jsonl"))


def sites(data):
    for path in sorted(SITE_QUESTIONS.glob("*.jsonl")):
        yield HelpSet(path.stem, [data / "sites" / path.stem], objects(path))


def one_language_of_a_site(data):
    """Let's Encrypt's pages in each language alone, asked in the other."""
    [site] = (one for one in sites(data) if one.name == "letsencrypt")
    for language, folder in (("en", "content/en/"), ("zh", "content/zh-cn/")):
        asked = [
            one
            | {
                "articles": [id.removeprefix(folder) for id in one["articles"] if id.startswith(folder)],
                "shows": [],
                "type": "cross",
            }
            for one in site.questions
            if script(one["question"]) != language
        ]
        yield HelpSet(f"letsencrypt_{language}", [site.paths[0] / folder], asked)


def manuals():
    """Bots of two short documents."""
    for language in ("en", "zh"):
        paths = [path for path in sorted(MANUALS.iterdir()) if script(path.stem) == language]
        asked = [
            {
                "question": row["question"],
                "articles": [path.name for path in paths if row["reply_holds"]],
                "shows": [row["reply_holds"]],
                "type": "cross" if row["in_other_language"] else "",
            }
            for row in rows(MANUAL_QUESTIONS)
            if (script(row["question"]) == language) != bool(row["in_other_language"])
        ]
        yield HelpSet(f"manuals_{language}", paths, asked)


def factoids(data, scratch):
    """The reader's held-out articles, a document to a paragraph, with a fifth of the paragraphs taken away."""
    for name, folders in FACTOIDS.items():
        held = [
            one for one in hold_out(load([data / "reading" / folder for folder in folders], "train"))[1] if one.spans
        ]
        ids = {text: str(number) for number, text in enumerate(dict.fromkeys(one.text for one in held)) if number % 5}
        documents = [{"type": "document", "id": id, "text": text} for text, id in ids.items()]
        asked = [
            {"question": one.question, "articles": [ids[one.text]] if one.text in ids else []}
            for one in held[:: 1 + len(held) // MOST_FACTOIDS]
        ]
        yield HelpSet(name, [write_objects(scratch / f"{name}.jsonl", documents)], asked)


def off_topic(data):
    """Requests to a voice assistant, which none of these sets answers."""
    english = [row["question"] for row in rows(data / "faq/clinc150/valid.csv") if not row["id"]]
    return english[::8] + [row["question"] for row in rows(data / "faq/zh_smp/faq.csv")][::150]
