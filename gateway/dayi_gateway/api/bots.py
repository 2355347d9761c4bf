"""Bots, with their settings, keys and releases."""

from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, UnsetType

from dayi.v1 import bot_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi_gateway.access import Caller
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Paging, endpoint, fields
from dayi_runtime.errors import forbidden


class BotChanges(msgspec.Struct, forbid_unknown_fields=True):
    title: str | UnsetType = UNSET
    greeting: str | UnsetType = UNSET
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)] | UnsetType = UNSET
    allowed_origins: list[str] | UnsetType = UNSET
    require_key: bool | UnsetType = UNSET
    webhook_url: str | UnsetType = UNSET


class NewKey(msgspec.Struct, forbid_unknown_fields=True):
    role: Literal["ask", "manage"]
    name: str = ""
    internal: bool = False


class Bots(Group):
    @endpoint("GET", "/v1/bots")
    async def list_bots(self, caller: Caller, query: Paging) -> pb.ListBotsResponse:
        """List the bots that the key manages."""
        if caller.role == "admin":
            return await self._knowledge.ListBots(pb.ListBotsRequest(**fields(query)))
        page, own = pb.ListBotsResponse(), list[pb.Bot]()
        while not own and (page.next_page_token or not page.bots):
            page = await self._knowledge.ListBots(pb.ListBotsRequest(page_token=page.next_page_token))
            own = [bot for bot in page.bots if bot.name == caller.bot]
        return pb.ListBotsResponse(bots=own)

    @endpoint("GET", "/v1/bots/{bot}")
    async def get_bot(self, caller: Caller, bot: str) -> bot_pb2.GetBotResponse:
        """Read a bot's settings, and what is being trained."""
        found = await self._knowledge.GetBot(bot_pb2.GetBotRequest(bot=bot))
        if caller.role != "admin":  # Its holder could forge hand-overs, even after their key is revoked.
            found.ClearField("webhook_secret")
        return found

    @endpoint("PUT", "/v1/bots/{bot}")
    async def put_bot(self, caller: Caller, bot: str, body: BotChanges) -> bot_pb2.GetBotResponse:
        """Create a bot, or change the settings that are given."""
        given = msgspec.to_builtins(body)
        if "webhook_url" in given and caller.role != "admin":  # It makes the server call into its own network.
            raise forbidden("Only the admin key can change a webhook.")
        changed = await self._knowledge.UpdateBot(bot_pb2.UpdateBotRequest(bot=bot, settings=given, fields=list(given)))
        await self._policy.catch_up(changed.revision)
        return await self.get_bot(caller, bot)

    @endpoint("DELETE", "/v1/bots/{bot}")
    async def delete_bot(self, caller: Caller, bot: str) -> None:
        """Delete a bot and all that it holds, for good. The bot `default` is left empty."""
        if caller.role != "admin":
            raise forbidden("Only the admin key can delete a bot.")
        await self._policy.catch_up((await self._knowledge.DeleteBot(bot_pb2.DeleteBotRequest(bot=bot))).revision)

    @endpoint("GET", "/v1/bots/{bot}/keys")
    async def list_keys(self, bot: str) -> bot_pb2.ListKeysResponse:
        """List a bot's keys."""
        return await self._knowledge.ListKeys(bot_pb2.ListKeysRequest(bot=bot))

    @endpoint("POST", "/v1/bots/{bot}/keys")
    async def create_key(self, caller: Caller, bot: str, body: NewKey) -> bot_pb2.CreateKeyResponse:
        """Make a key. Its secret is given only this once."""
        key = bot_pb2.Key(made_by=caller.key_id, **fields(body))
        created = await self._knowledge.CreateKey(bot_pb2.CreateKeyRequest(bot=bot, key=key))
        await self._policy.catch_up(created.revision)
        return created

    @endpoint("DELETE", "/v1/bots/{bot}/keys/{id}")
    async def delete_key(self, bot: str, id: str) -> None:
        """Revoke a key, and every key that was made with it."""
        await self._policy.catch_up(
            (await self._knowledge.DeleteKey(bot_pb2.DeleteKeyRequest(bot=bot, id=id))).revision
        )

    @endpoint("GET", "/v1/bots/{bot}/releases")
    async def list_releases(self, bot: str) -> pb.ListReleasesResponse:
        """List the last three releases of each part. The first of each answers."""
        return await self._knowledge.ListReleases(pb.ListReleasesRequest(bot=bot))

    @endpoint("POST", "/v1/bots/{bot}/releases/{id}/restore")
    async def restore_release(self, bot: str, id: str) -> None:
        """Roll back to a release, until its part is next edited."""
        await self._policy.reach(
            bot, (await self._knowledge.RestoreRelease(pb.RestoreReleaseRequest(bot=bot, id=id))).revision
        )
