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
POST_CHARACTERS = 200_000  # a thread's body, or one of its answers
ANSWERS = 20_000  # in one thread
BATCH = 256
DOUBTS = 5_000  # wordings in the review queue at once
KEYS = 100  # or allowed origins, of one bot
PAIRS = 1_024  # compared in one call
TOP = 1_000  # results of one search
FILE_BYTES = 50 * MEGABYTE  # of a file that is read whole, and of a line of one that is streamed
UNPACKED_BYTES = 500 * MEGABYTE
MESSAGE_BYTES = 16 * MEGABYTE  # a JSON body that only the holder of a key can send
CHAT_BYTES = MEGABYTE  # a WebSocket message, or a body that anyone can send. Every question within the limits fits.
STALL_SECONDS = 15  # for which a body may stand still, and in which a WebSocket message must arrive
LEAST_BYTES_A_SECOND = 16_384  # of a body, on average, after those first seconds

TIMING_BUCKETS = 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10  # seconds, for every histogram


def check_question(text: str) -> None:
    if len(text) > QUESTION_CHARACTERS:
        raise too_large(
            f"The question is too long: {len(text):,} characters, and the limit is {QUESTION_CHARACTERS:,}."
        )
    if not text or text.isspace():
        raise invalid("The question is empty.")


def check_top(top: int) -> None:
    if not 0 <= top <= TOP:
        raise invalid(f"top must be from 1 to {TOP:,}.")


def check_batch(questions: Sequence[Question]) -> None:
    if len(questions) > BATCH:
        raise too_large(f"The batch has {len(questions):,} questions, and the limit is {BATCH}.")
    for question in questions:
        check_question(question.text)
