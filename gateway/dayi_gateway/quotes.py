"""How a document's section is shown: in a reply, as a source, and as a suggestion."""

from html import escape
from urllib.parse import quote, urldefrag, urlencode

from dayi.v1.reader_pb2 import Finding
from dayi_gateway.messages import Source
from dayi_gateway.rendering import render_section
from dayi_runtime.language import Language

_MOST_CHARACTERS = 3_000
_SHORT_HEADING = 15  # bytes, which is two English words or five Chinese characters
_THE_REST = {"en": "Read the rest", "zh": "查看全文"}


def title_of(finding: Finding) -> str:
    """A heading such as "Common causes" needs the one above it."""
    section = finding.place.section
    shown = 2 if section and len(section[-1].encode()) <= _SHORT_HEADING else 1
    return " › ".join(dict.fromkeys([finding.place.title, *section[-shown:]]))


def source_of(bot: str, finding: Finding) -> Source:
    place, span = finding.place, finding.quote
    link = _own_link(finding) if place.url else _page_link(bot, finding)
    section = " > ".join(place.section)
    return Source(place.document_id, place.title, link, span.text, span.start, span.end, section, place.page)


def text_of(finding: Finding, source: Source, language: Language) -> str:
    if not finding.is_partial:
        return finding.markdown
    linked = f"{finding.markdown}\n\n[{_THE_REST[language]}](<{source.url.partition(':~:')[0].removesuffix('#')}>)"
    return linked if len(linked) <= _MOST_CHARACTERS else f"{finding.markdown}\n\n…"


def html_of(finding: Finding, source: Source, language: Language) -> str:
    rest = f'<p><a href="{escape(source.url)}">{_THE_REST[language]}</a></p>' if finding.is_partial else ""
    return render_section(finding.markdown, finding.sentence) + rest


def _own_link(finding: Finding) -> str:
    """With a text fragment, which browsers scroll to and mark. Its syntax reserves the hyphen."""
    place = finding.place
    if place.page and place.url.lower().endswith(".pdf"):
        return f"{place.url}#page={place.page}"
    address, fragment = urldefrag(place.url)
    words = quote(finding.sentence.marked.partition("\n")[0], safe="").replace("-", "%2D")
    return f"{address}#{quote(place.anchor) or fragment}{f':~:text={words}' if words else ''}".removesuffix("#")


def _page_link(bot: str, finding: Finding) -> str:
    place, span = finding.place, finding.quote
    arguments = urlencode({"document": place.document_id, "etag": place.etag, "start": span.start, "end": span.end})
    return f"/v1/bots/{quote(bot)}/quote?{arguments}#quote"
