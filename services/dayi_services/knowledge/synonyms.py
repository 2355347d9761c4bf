"""Reads and writes groups of synonyms."""

from dayi.v1 import editing_pb2 as pb
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import SYNONYMS
from dayi_services.knowledge.records import SynonymsRecord, synonyms_to_proto
from dayi_services.knowledge.schema import synonyms


def list_synonyms(database: Database, request: pb.ListSynonymsRequest) -> pb.ListSynonymsResponse:
    with database.read(request.bot) as connection:
        rows, token = page(connection, SYNONYMS.live(request.bot), synonyms.c.id, request)
    listed = [synonyms_to_proto(row.id, row.body, row.revision) for row in rows]
    return pb.ListSynonymsResponse(synonyms=listed, next_page_token=token)


def put(database: Database, request: pb.PutSynonymsRequest) -> pb.PutSynonymsResponse:
    given = request.synonyms
    record = SynonymsRecord(given.id, list(dict.fromkeys(word.strip() for word in given.words)))
    revision = SYNONYMS.put(database, request.bot, record, given.etag)
    return pb.PutSynonymsResponse(synonyms=synonyms_to_proto(record.id, record.body(), revision), revision=revision)


def delete(database: Database, request: pb.DeleteSynonymsRequest) -> pb.DeleteSynonymsResponse:
    return pb.DeleteSynonymsResponse(revision=SYNONYMS.delete(database, request.bot, request.id, request.etag))
