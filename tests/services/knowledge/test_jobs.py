from datetime import timedelta

import pytest

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.entry_pb2 import Entry
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge import database as databases
from dayi_services.knowledge import entries, jobs, releases


@pytest.fixture
def database(home):
    return databases.Database(Settings(home=home, database_url=None))


@pytest.fixture
def claim_after(database, monkeypatch):
    clock = [databases.now()]
    for module in (databases, jobs):
        monkeypatch.setattr(module, "now", lambda: clock[0])

    def claim(seconds, **named):
        clock[0] += timedelta(seconds=seconds)
        return job if (job := jobs.claim(database, pb.ClaimJobRequest(**named)).job).lease else None

    return claim


def edit(database):
    entries.put_entry(database, pb.PutEntryRequest(bot="default", entry=Entry(id="a", question="Q", answer="A")))


def test_edits_make_one_job_and_an_edit_during_training_makes_another(database, claim_after):
    edit(database)
    edit(database)
    assert claim_after(0) is None
    job = claim_after(2)
    assert (job.bot, job.part, claim_after(2), claim_after(0, bot="default", part="entries")) == (
        "default",
        "entries",
        None,
        None,
    )
    edit(database)
    assert claim_after(2) is None
    jobs.finish(database, pb.FinishJobRequest(job=job))
    jobs.finish(database, pb.FinishJobRequest(job=claim_after(2)))
    assert claim_after(3_600) is None


def test_a_failed_job_waits_unless_there_is_a_new_edit(database, claim_after):
    edit(database)
    jobs.finish(database, pb.FinishJobRequest(job=claim_after(2), retry_seconds=60))
    assert claim_after(30) is None
    edit(database)
    assert claim_after(2)


def test_a_trainer_that_was_taken_for_dead_cannot_publish(database, claim_after, tmp_path):
    edit(database)
    silent = claim_after(2)
    assert claim_after(8) is None
    jobs.renew(database, pb.RenewJobRequest(job=silent))
    assert claim_after(8) is None
    successor = claim_after(3)
    (tmp_path / "r1").mkdir()

    def publish(job):
        releases.publish(
            database, tmp_path, pb.PublishReleaseRequest(bot="default", release={"id": "r1"}, lease=job.lease)
        )

    with pytest.raises(ServiceError, match="taken the job over"):
        publish(silent)
    publish(successor)
    assert len(releases.list_releases(database, pb.ListReleasesRequest(bot="default")).releases) == 1
