"""Chatopera's FAQ export."""

from collections.abc import Iterator
from typing import Any

import msgspec

from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products.assembly import Remarks, distinct, entry, finished
from dayi_services.knowledge.files.trees import shaped
from dayi_services.knowledge.records import Item


class _Reply(msgspec.Struct):
    rtype: str = "plain"
    content: str | None = None
    title: str | None = None
    url: str | None = None
    enabled: bool = True


class _Faq(msgspec.Struct, rename="camel"):
    post: str
    doc_id: str | int | None = None
    replies: list[_Reply] = []
    reply: str = ""  # in older exports
    similar_questions: list[str] | None = None
    categories: list[str] | None = None
    enabled: bool = True


def fits(tree: Any) -> bool:
    """A forum's posts have replies too."""
    first = tree[0] if isinstance(tree, list) and tree and isinstance(tree[0], dict) else {}
    return "post" in first and bool(first.keys() & {"docId", "similarQuestions", "enabled", "categories"})


def read(name: str, tree: Any, remarks: Remarks) -> Iterator[Found[Item]]:
    found = []
    for number, item in enumerate(tree, 1):
        place = f"{name}, item {number}"
        faq = shaped(item, _Faq, place, "one of Chatopera's questions")
        answers = distinct([*(_text(reply) for reply in faq.replies if reply.enabled), faq.reply])
        record = entry(str(faq.doc_id or ""), [faq.post, *(faq.similar_questions or ())], next(iter(answers), ""))
        record.tags = {"category": "/".join(faq.categories)} if faq.categories else {}
        record.draft = not faq.enabled
        if record.draft:
            remarks.add("Questions that were switched off became drafts", faq.post)
        if len(faq.replies) > 1:
            remarks.add("Only the first of several replies was kept", faq.post)
        found.append(Found(record, place))
    yield from finished(found, remarks)


def _text(reply: _Reply) -> str:
    kind = reply.rtype.strip().lower()
    if kind == "hyperlink" and reply.url:
        return f"[{reply.title or reply.url}]({reply.url})\n\n{reply.content or ''}"
    return reply.content or "" if kind in ("plain", "html", "markdown") else ""
