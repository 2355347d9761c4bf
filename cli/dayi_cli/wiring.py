"""Joins the services inside one process, where they call each other directly."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from dayi_cli.lifecycle import running
from dayi_cli.model_server import ModelServer
from dayi_cli.output import progress_bars
from dayi_gateway.policy import Policy
from dayi_runtime.apis import Services
from dayi_runtime.settings import Settings, load_settings
from dayi_services.classifier.service import ClassifierService
from dayi_services.experts.service import ExpertsService
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.matcher.service import MatcherService
from dayi_services.reader.service import ReaderService
from dayi_services.similarity.service import SimilarityService
from dayi_services.summarizer.service import SummarizerService
from dayi_services.trainer.service import Trainer


class Answering(NamedTuple):
    services: Services
    policy: Policy


@asynccontextmanager
async def answering(settings: Settings, knowledge: KnowledgeService, only: str = "") -> AsyncIterator[Answering]:
    """Entered once every bot, or the only one named, can be answered from."""
    classifier, matcher = (ClassifierService(settings, knowledge, only), MatcherService(settings, knowledge, only))
    reader, similarity = ReaderService(settings, knowledge, only), SimilarityService(settings, knowledge, only)
    experts = ExpertsService(settings, knowledge, only)
    summarizer = SummarizerService(settings, knowledge, experts)
    services = Services(knowledge, classifier, matcher, reader, similarity, summarizer, experts)
    policy = Policy(services, settings.threshold, only)
    following = matcher, classifier, reader, similarity, experts, policy
    followers = [follower for service in following for follower in service.followers]
    async with running(knowledge.poll(), *(follower.follow() for follower in followers)):
        for follower in followers:
            await follower.reach()
        yield Answering(services, policy)


@asynccontextmanager
async def one_bot(bot: str) -> AsyncIterator[Answering]:
    """For the commands that ask. It trains first only when no release fits the settings."""
    settings = load_settings()
    knowledge = KnowledgeService(settings)
    with progress_bars() as progress:
        await Trainer(settings, knowledge).train(bot, progress, only_if_unusable=True)
    ModelServer(settings).take_networks()
    async with answering(settings, knowledge, only=bot) as ready:
        await ready.policy.reach(bot)
        yield ready
