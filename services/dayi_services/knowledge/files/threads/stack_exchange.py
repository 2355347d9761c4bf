"""A Stack Exchange dump: Posts.xml, with PostLinks.xml for known duplicates and Users.xml for names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from dayi_runtime import limits
from dayi_runtime.errors import invalid
from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.files.cells import parse_votes
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.threads.post_html import post_text
from dayi_services.knowledge.files.threads.xml_rows import Row, xml_rows
from dayi_services.knowledge.scratch import Groups
from dayi_services.knowledge.thread_records import AnswerRecord, ThreadRecord

_FILE = re.compile(r"(.*)(posts|postlinks|users)\.xml", re.IGNORECASE | re.DOTALL)
_SITE = re.compile(r"(?:[a-z0-9-]+\.)*(?:stackexchange|stackoverflow|superuser|serverfault|askubuntu)\.com")
_QUESTION, _ANSWER = "1", "2"  # PostTypeId. The other types are tag wikis and the like.
_DUPLICATE = "3"  # LinkTypeId
_dates = Dates()


def is_of_dump(name: str) -> bool:
    return bool(_FILE.fullmatch(name))


def with_companions(sources: Sequence[Source]) -> Iterator[Source]:
    """The sources, with each PostLinks.xml and Users.xml made a companion of the Posts.xml beside it."""
    dumps: dict[str, dict[str, Source]] = {}
    for source in sources:
        if match := _FILE.fullmatch(source.name):
            dumps.setdefault(match[1], {})[match[2].lower()] = source
        else:
            yield source
    for files in dumps.values():
        if not (posts := files.pop("posts", None)):
            raise invalid(f"{next(iter(files.values())).name}: Import it together with its Posts.xml.")
        yield replace(posts, companions=tuple(files[kind] for kind in sorted(files)))


def read(source: Source, notes: list[str]) -> Iterator[Found[ThreadRecord]]:
    folder = PurePath(source.name).parent.name
    site = f"https://{folder}" if _SITE.fullmatch(folder) else ""
    with Groups.open() as threads, Groups.open() as names, Groups.open() as originals:
        for companion in source.companions:
            if companion.name.lower().endswith("users.xml"):
                for _, row in xml_rows(companion, "users"):
                    names.add(row["Id"], row.get("DisplayName", "").strip())
            else:
                for place, row in xml_rows(companion, "postlinks"):
                    if row.get("LinkTypeId") == _DUPLICATE:
                        originals.add(_needed(row, "PostId", place), _needed(row, "RelatedPostId", place))
        # An answer may be anywhere after its question.
        for place, row in xml_rows(source, "posts"):
            if (kind := _needed(row, "PostTypeId", place)) in (_QUESTION, _ANSWER):
                threads.add(_needed(row, "Id" if kind == _QUESTION else "ParentId", place), (place, row))

        orphans = 0
        for id, group in threads:
            posts = list(islice(group, limits.ANSWERS + 2))
            replies = [(place, row) for place, row in posts if row["PostTypeId"] == _ANSWER]
            questions = [(place, row) for place, row in posts if row["PostTypeId"] == _QUESTION]
            orphans += 0 if questions else len(replies)
            for place, row in questions:
                answers = [_answer(*reply, row.get("AcceptedAnswerId"), names, site) for reply in replies]
                yield _thread(place, row, answers, originals[id], site)
    if orphans:
        notes.append(f"{source.name}: Answers whose question is not in the file were skipped: {orphans:,}.")


def _thread(place: str, row: Row, answers: list[AnswerRecord], originals: list[str], site: str) -> Found[ThreadRecord]:
    title = _needed(row, "Title", place)
    with at(place):
        thread = ThreadRecord(
            row["Id"],
            title,
            post_text(row.get("Body", "")),
            _dates.read(row.get("CreationDate", "")),
            _author(row),
            answers,
            dict.fromkeys(sorted(re.findall(r"[^<>|]+", row.get("Tags", ""))), ""),
            site and f"{site}/q/{row['Id']}",
            originals,
            internal=False,
        )
        thread.check()
    return Found(thread, place)


def _answer(place: str, row: Row, accepted: str | None, names: Groups, site: str) -> AnswerRecord:
    with at(place):
        return AnswerRecord(
            row["Id"],
            post_text(row.get("Body", "")),
            _author(row),
            next(iter(names[row.get("OwnerUserId", "")]), ""),
            parse_votes(row.get("Score", "")),
            row["Id"] == accepted,
            _dates.read(row.get("CreationDate", "")),
            site and f"{site}/a/{row['Id']}",
        )


def _author(row: Row) -> str:
    """A deleted account leaves only its name."""
    return row.get("OwnerUserId") or row.get("OwnerDisplayName", "").strip()


def _needed(row: Row, name: str, place: str) -> str:
    if not row.get(name):
        raise invalid(f"{place}: The row has no {name}.")
    return row[name]
