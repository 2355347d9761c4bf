"""How a bot fares: with customers, and on its own phrasings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import msgspec

from dayi.v1.matcher_pb2 import GetTrialRequest, Outcome
from dayi.v1.traffic_pb2 import GetStatisticsRequest, GetStatisticsResponse
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Count, endpoint, fields

_THRESHOLDS = [step / 20 for step in range(1, 21)]
_CONFUSIONS = 20
_MISFILED = 100
_MISTAKEN = 0.2  # Under this, the bot has not taken one entry for the other, but found neither.


class Period(msgspec.Struct):
    days: Count = 0
    utc_offset_minutes: Annotated[int, msgspec.Meta(ge=-1440, le=1440)] = 0


class Strictness(msgspec.Struct):
    threshold: float
    right: int
    wrong: int
    unanswered: int
    wrong_without_entry: int


class Confusion(msgspec.Struct):
    ids: list[str]
    questions: list[str]  # the two entries' own
    count: int
    example: str


class Misfiled(msgspec.Struct):
    phrasing: str
    ids: list[str]  # of the entry that has it, and of the one that seems to suit it
    questions: list[str]


class Trial(msgspec.Struct):
    threshold: float  # the one in force
    with_entry: int  # held-out phrasings
    without_entry: int  # questions whose whole entry was held out
    strictness: list[Strictness]
    confusions: list[Confusion]
    misfiled: list[Misfiled]


class Quality(Group):
    @endpoint("GET", "/v1/bots/{bot}/statistics")
    async def statistics(self, bot: str, query: Period) -> GetStatisticsResponse:
        """Count questions, answers and votes, by day, by entry and by wording."""
        await self._chat.logbook.flush(bot)
        return await self._knowledge.GetStatistics(GetStatisticsRequest(bot=bot, **fields(query)))

    @endpoint("GET", "/v1/bots/{bot}/trial")
    async def trial(self, bot: str) -> Trial:
        """Show what each threshold does to phrasings that were held out of training, and what seems to be mixed up."""
        trial = await self._services.matcher.GetTrial(GetTrialRequest(bot=bot))
        outcomes, entries = trial.outcomes, self._policy.replica[bot].entries
        refusals = {id for id, entry in entries.items() if entry.refusal}
        for one in outcomes:
            one.expected_id = "" if one.expected_id in refusals else one.expected_id
            one.confidence *= one.found_id not in refusals
        mistakes = defaultdict(list)
        for one in outcomes:
            if (
                one.confidence >= _MISTAKEN
                and len(pair := {one.expected_id, one.found_id} & entries.keys() - refusals) == 2
            ):
                mistakes[tuple(sorted(pair))].append(one.question)
        confusions = [
            Confusion(list(ids), [entries[id].question for id in ids], len(asked), asked[0])
            for ids, asked in sorted(mistakes.items(), key=lambda found: -len(found[1]))[:_CONFUSIONS]
        ]
        with_entry = sum(bool(one.expected_id) for one in outcomes)
        strictness = [_at(threshold, outcomes) for threshold in _THRESHOLDS]
        misfiled = [
            Misfiled(one.phrasing, ids, [entries[id].question for id in ids])
            for one in trial.misfiled
            if entries.keys() >= set(ids := [one.entry_id, one.likelier_id])
            and one.phrasing in entries[one.entry_id].phrasings
        ]
        threshold = self._policy.threshold_of(bot)
        return Trial(threshold, with_entry, len(outcomes) - with_entry, strictness, confusions, misfiled[:_MISFILED])


def _at(threshold: float, outcomes: Sequence[Outcome]) -> Strictness:
    found = Strictness(threshold, 0, 0, 0, 0)
    for one in outcomes:
        is_answered, is_right = one.confidence >= threshold, one.found_id == one.expected_id
        if one.expected_id:
            found.right += is_answered and is_right
            found.wrong += is_answered and not is_right
            found.unanswered += not is_answered
        else:
            found.wrong_without_entry += is_answered
    return found
