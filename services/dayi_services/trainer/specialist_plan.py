"""When a bot gets a new specialist."""

from pathlib import Path

from dayi_models.faq.release import Trial
from dayi_models.specialist.contest import Contest
from dayi_models.specialist.release import Manifest
from dayi_services.jobs.messages import SpecialistJob
from dayi_services.trainer.content import Content, Plan, digest_of, entries_of


def plan_specialist(content: Content) -> Plan | None:
    change, releases = content.change, content.settings.releases
    entries, quick = entries_of(change), releases / change.release.id
    # A release that lags behind the entries is about to be replaced, and that queues this job again.
    if not (content.is_usable and change.release.encoder and change.release.content_digest == digest_of(entries)):
        return None
    earlier = map(
        Manifest.load, filter(Manifest.is_intact, [releases / change.specialist.id, loser_folder(content.workshop)])
    )
    if any(one.encoder == change.release.encoder and one.is_current(entries) for one in earlier):
        return None
    if not Contest(Trial.load(quick).outcomes).can_be_won:
        return None
    fields, answers = [entry.fields for entry in entries], {entry.id: entry.answer for entry in change.entries}
    return Plan(SpecialistJob(fields, answers, str(quick), encoder=change.release.encoder), digest_of(entries))


def loser_folder(workshop: Path) -> Path:
    """Where the manifest of one that lost is kept, so that the same entries are not tried again."""
    return workshop.parent.with_suffix(".lost")
