"""What each group of endpoints starts from."""

from typing import Annotated

import msgspec

from dayi_gateway.chat_service import ChatService
from dayi_runtime.apis import Services

# Forums give numbers for ids, authors and dates.
Label = str | int | None
Votes = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)] | None


class Group:
    def __init__(self, services: Services, chat: ChatService) -> None:
        self._services, self._knowledge, self._chat, self._policy = services, services.knowledge, chat, chat.policy


def text_of(label: Label) -> str:
    return "" if label is None else str(label)
