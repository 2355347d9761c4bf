"""Makes a release's files, when the content calls for one. Each function returns the plan that it carried out."""

import asyncio
import shutil

from dayi_models.progress import Progress
from dayi_models.reading import catalog as readers
from dayi_models.specialist.release import Manifest
from dayi_services.jobs.messages import ReaderJob
from dayi_services.jobs.process import run_job
from dayi_services.trainer.content import Content, Plan
from dayi_services.trainer.plans import PLANNERS
from dayi_services.trainer.specialist_plan import loser_folder, plan_specialist


async def build_part(part: str, content: Content, progress: Progress) -> Plan | None:
    if not (plan := await PLANNERS[part].plan(content)):
        return None
    for reader in plan.readers:
        if not readers.is_ready(reader):
            await run_job(ReaderJob(reader), content.log, progress)
    current = content.change.release
    if content.is_usable and current.encoder == plan.job.encoder:
        if current.content_digest == plan.content_digest:
            return None
        plan.job.previous = str(content.settings.releases / current.id)
    plan.job.folder = str(content.folder)
    await run_job(plan.job, content.log, progress)
    return plan


async def build_specialist(content: Content, progress: Progress) -> Plan | None:
    """None, too, when it loses on held-out phrasings."""
    if not (plan := await asyncio.to_thread(plan_specialist, content)):
        return None
    plan.job.folder = str(content.folder)
    await run_job(plan.job, content.log, progress)
    if Manifest.load(content.folder).wins:
        return plan
    shutil.copytree(content.folder, loser_folder(content.workshop), dirs_exist_ok=True)
    return None
