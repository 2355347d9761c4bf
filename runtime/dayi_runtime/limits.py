"""The sizes past which input is refused. `docs/api.md` lists them."""

from collections.abc import Sequence

from dayi.v1.question_pb2 import Question
from dayi_runtime.errors import invalid, too_large

MEGABYTE = 1 << 20

QUESTION_CHARACTERS = 2_000
ANSWER_CHARACTERS = 32_000  # A spreadsheet cell holds 32,767.
LABEL_CHARACTERS = 200  # ids, tags, and the text of follow-ups
LABELS = 100  # tags or follow-ups on one entry
PHRASINGS = 50_000  # on one entry
DOCUMENT_ID_CHARACTERS = 1_000  # It is a path.
READ_CHARACTERS = 2_000_000
BATCH = 256
FILE_BYTES = 50 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
MESSAGE_BYTES = 16 * MEGABYTE  # a JSON body or a WebSocket frame


def check_question(text: str) -> None:
    if len(text) > QUESTION_CHARACTERS:
        raise too_large(
            f"The question is too long: {len(text):,} characters, and the limit is {QUESTION_CHARACTERS:,}."
        )
    if not text or text.isspace():
        raise invalid("The question is empty.")


def check_batch(questions: Sequence[Question]) -> None:
    if len(questions) > BATCH:
        raise too_large(f"The batch has {len(questions):,} questions, and the limit is {BATCH}.")
    for question in questions:
        check_question(question.text)
