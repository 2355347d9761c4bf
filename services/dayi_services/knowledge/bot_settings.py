"""What an owner chooses for a bot."""

import base64
import secrets
from urllib.parse import urlsplit

from sqlalchemy import Connection, func, select, update

from dayi.v1 import bot_pb2 as pb
from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_runtime.messages import as_dict
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.keys import keys_of
from dayi_services.knowledge.records import check_texts, check_url
from dayi_services.knowledge.schema import bots, handovers, jobs

_USUAL_PORTS = {"http": 80, "https": 443}


def rules_of(connection: Connection, bot: str) -> pb.BotRules:
    return pb.BotRules(
        settings=connection.scalar(select(bots.c.settings).filter_by(name=bot)), keys=keys_of(connection, bot)
    )


def get(database: Database, request: pb.GetBotRequest) -> pb.GetBotResponse:
    with database.read(request.bot) as connection:
        bot = connection.execute(select(bots).filter_by(name=request.bot)).one()
        training = connection.execute(select(*jobs.c["part", "stage", "done", "error"]).filter_by(bot=request.bot))
        waiting = select(func.count(handovers.c.id), func.max(handovers.c.error)).where(handovers.c.bot == request.bot)
        undelivered, error = connection.execute(waiting).one()
        return pb.GetBotResponse(
            settings=bot.settings or {},
            training=[row._asdict() for row in training],
            webhook_secret=bot.webhook_secret,
            undelivered=undelivered,
            delivery_error=error,
        )


def change(database: Database, request: pb.UpdateBotRequest) -> pb.UpdateBotResponse:
    given = as_dict(_checked(request.settings))
    if unknown := set(request.fields) - given.keys():
        raise invalid(f"A bot has no setting {shorten(min(unknown))}.")
    with database.write(request.bot, create=True) as write:
        bot = write.connection.execute(select(bots).filter_by(name=write.bot)).one()
        settings = (bot.settings or {}) | {name: given[name] for name in request.fields}
        secret = bot.webhook_secret or f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}"
        write.connection.execute(
            update(bots).filter_by(name=write.bot).values(settings=settings, webhook_secret=secret)
        )
    return pb.UpdateBotResponse(revision=write.revision)


def _checked(settings: pb.BotSettings) -> pb.BotSettings:
    check_texts("title", filter(None, [settings.title]), limits.LABEL_CHARACTERS)
    check_texts("greeting", filter(None, [settings.greeting]), limits.QUESTION_CHARACTERS)
    check_url(settings.webhook_url)
    if settings.webhook_url:
        _origin(settings.webhook_url)
    if not 0 <= settings.threshold <= 1:
        raise invalid("The threshold must be from 0 to 1.")
    if len(settings.allowed_origins) > limits.KEYS:
        raise too_large(f"A bot can have at most {limits.KEYS} allowed origins.")
    settings.allowed_origins[:] = list(
        dict.fromkeys(one if one == "*" else _origin(one) for one in settings.allowed_origins)
    )
    return settings


def _origin(typed: str) -> str:
    """As a browser sends it, from any address on the site."""
    try:
        url = urlsplit(typed.strip() if "//" in typed else f"https://{typed.strip()}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        if host and url.scheme in _USUAL_PORTS and not set(host) & set("* "):
            host = f"[{host}]" if ":" in host else host
            return f"{url.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[url.scheme]) else f":{port}")
    except ValueError:
        pass
    raise invalid(f"{shorten(typed)} is not the address of a site, such as https://shop.example.")
