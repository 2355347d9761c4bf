"""What an HTML element is to a reader: shown or not, and set apart or not."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_UNREAD = frozenset(
    "script style template noscript title nav svg canvas iframe object audio video select textarea dialog rt rp "
    "del s strike".split()
)
_SITE_ROLES = frozenset(["navigation", "banner", "contentinfo", "search"])
_SITE_NAMES = frozenset("nav navbar navigation breadcrumb breadcrumbs site-header site-footer headerlink toc".split())
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STRONG = frozenset(["b", "strong", "dt", "summary", "button"])
_QUESTION_CLASS = re.compile(r"(?:^|[\s_-])(?:question|faq[_-]+q)(?:\s|$)", re.IGNORECASE)


def is_shown(node: LexborNode, in_article: bool) -> bool:
    attributes = node.attributes
    names = {attributes.get("id"), *(attributes.get("class") or "").split()}
    if node.tag in ("html", "body"):  # Pages hide these until their scripts have run.
        return True
    if node.tag in _UNREAD or attributes.get("role") in _SITE_ROLES or names & _SITE_NAMES:
        return False
    if not in_article and (node.tag == "footer" or "footer" in names):
        return False
    if not in_article and node.tag == "header":  # A page's own title often stands in one.
        return bool(node.css_first("h1")) and not node.css_first("nav, h1 a")
    hidden = "hidden" in attributes and attributes["hidden"] != "until-found"
    return not (hidden or attributes.get("aria-hidden") == "true" or _HIDING.search(attributes.get("style") or ""))


def is_strong(node: LexborNode) -> bool:
    if node.tag in _STRONG:
        return True
    # The class may also be that of a box around both the question and its answer.
    return bool(_QUESTION_CLASS.search(node.attrs.get("class") or "")) and not node.css_first("* + p, * + div")


def holds_data(table: LexborNode) -> bool:
    """Older pages and emails use tables to lay out everything."""
    is_layout = table.attrs.get("role") == "presentation" or table.css_first("h1, h2, h3, h4, h5, h6")
    return not is_layout and bool(table.css_first(":is(td, th) + :is(td, th)"))


def unfold_answers(page: LexborHTMLParser) -> None:
    """What a click on a question would show is part of the page."""
    controls = (node for node in page.css("[aria-controls]") if node.text().strip(" \t\r\n+").endswith(("?", "？")))
    if folded := {node.attrs.get("aria-controls") for node in controls}:
        for node in page.css("[id]"):
            if node.id in folded:
                for name in {"hidden", "aria-hidden", "style"} & node.attributes.keys():
                    del node.attrs[name]
