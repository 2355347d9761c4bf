"""Tells the owner what an import does, item by item."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from grpc import StatusCode

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import shorten
from dayi_services.knowledge.merging import differences
from dayi_services.knowledge.parts import Change, Part
from dayi_services.knowledge.records import Body
from dayi_services.knowledge.staging import ConflictError

_LISTED = 1_000  # of each action
_TITLE_CHARACTERS, _SAMPLE_CHARACTERS = 200, 300
_STATUS_BYTES = 7_000  # gRPC refuses a longer error, counted once it is percent-encoded.


class Report:
    def __init__(self, result: pb.ImportFilesResponse) -> None:
        self.result = result
        self._conflicts: list[str] = []

    def add(self, action: str, part: Part[Any], id: str, body: Body, **detail: Any) -> None:
        """`action` names a count of the result."""
        setattr(self.result, action, count := getattr(self.result, action) + 1)
        if count <= _LISTED:
            self.result.plan.add(action=action, part=part.name, id=id, title=_title(body)[:_TITLE_CHARACTERS], **detail)

    def tally(self, part: Part[Any], before: Change | None, change: Change, was_internal: bool = False) -> None:
        old, new = before and before.body, change.body
        if old and not new:
            self.add("retired", part, change.id, old)
        elif new and not old:
            self.add("added", part, change.id, new)
        elif old and new and old != new:
            self.add("updated", part, change.id, new, fields=differences(old, new))
        if new and was_internal != change.internal and (was_internal or old):
            self.add("made_public" if was_internal else "made_internal", part, change.id, new)

    def conflict(
        self, part: Part[Any], id: str, body: Body, place: str, reason: str, fields: Sequence[str], is_settled: bool
    ) -> None:
        message = f"{place}: {part.noun} {shorten(id)} {reason}."
        if is_settled:
            self.result.notes.append(f"{message} It was left as it is.")
        else:
            self._conflicts.append(message)
            self.add("conflicts", part, id, body, fields=fields, reason=message)

    def check(self, is_remote: bool) -> None:
        """Raises if there is a conflict."""
        if not self._conflicts:
            return
        lines, room = list[str](), _STATUS_BYTES
        for line in self._conflicts:
            if is_remote and (room := room - len(quote(line, safe=" '/,:"))) < 0:
                lines.append(f"A dry run lists the other {len(self._conflicts) - len(lines):,}.")
                break
            lines.append(line)
        lines.append("Import with --overwrite to let the file win, or --keep-existing to keep what is stored.")
        raise ConflictError(StatusCode.FAILED_PRECONDITION, ("\n" if len(lines) > 2 else " ").join(lines))


def sample(part: str, body: Body) -> pb.Sample:
    replies = (answer.get("text") for answer in body.get("answers", ())) if part == "threads" else iter(())
    text = body.get("answer") or body.get("text") or body.get("b") or next(replies, None) or ""
    phrasings = len(body.get("phrasings", ()))
    return pb.Sample(part=part, title=_title(body), text=text[:_SAMPLE_CHARACTERS], phrasings=phrasings)


def _title(body: Body) -> str:
    return str(body.get("question") or body.get("title") or body.get("a") or ", ".join(body.get("words", ())))
