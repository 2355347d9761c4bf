"""Imports and exports."""

from functools import partial

import msgspec
from aiohttp import BodyPartReader, web

from dayi.v1 import editing_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import endpoint, fields
from dayi_gateway.responses import read_all, read_body
from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large

_MOST_FILES = 1_000
_CONTENT_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class ImportOptions(msgspec.Struct):
    name: str = ""
    dry_run: bool = False
    overwrite: bool = False
    keep_existing: bool = False
    restore_deleted: bool = False
    internal: bool | None = None
    columns: str = ""


class ExportOptions(msgspec.Struct):
    format: str = "jsonl"


class Files(Group):
    @endpoint("POST", "/v1/bots/{bot}/imports", takes_files=True)
    async def import_files(self, request: web.Request, bot: str, query: ImportOptions) -> pb.ImportFilesResponse:
        """Import the body, as the file `name`, or the files of a form."""
        options = fields(query)
        if name := options.pop("name"):
            files = [pb.File(name=name, content=await read_body(request, limits.FILE_BYTES))]
        elif request.content_type == "multipart/form-data":
            files = await _files_of_form(request)
        else:
            raise invalid("Name the file, as in ?name=faq.csv.")
        result = await self._knowledge.ImportFiles(pb.ImportFilesRequest(bot=bot, files=files, **options))
        await self._policy.reach(bot, result.revision)
        return result

    @endpoint("GET", "/v1/bots/{bot}/imports")
    async def list_imports(self, bot: str) -> editing_pb2.ListImportsResponse:
        """List the imports that can be undone."""
        return await self._knowledge.ListImports(editing_pb2.ListImportsRequest(bot=bot))

    @endpoint("POST", "/v1/bots/{bot}/imports/{id}/undo")
    async def undo_import(self, bot: str, id: str) -> editing_pb2.UndoImportResponse:
        """Put back what an import changed, except what has changed again since."""
        undone = await self._knowledge.UndoImport(editing_pb2.UndoImportRequest(bot=bot, id=id))
        await self._policy.reach(bot, undone.revision)
        return undone

    @endpoint("GET", "/v1/bots/{bot}/export", gives="application/octet-stream")
    async def export(self, request: web.Request, bot: str, query: ExportOptions) -> web.StreamResponse:
        """Export the bot as jsonl, or its entries as csv, xlsx, azure.tsv or azure.xlsx."""
        response = web.StreamResponse()
        async for piece in self._knowledge.ExportBot(pb.ExportBotRequest(bot=bot, format=query.format)):
            if not response.prepared:  # Until the first piece, an error can still be the response.
                response.content_type = _CONTENT_TYPES[query.format.rpartition(".")[2]]
                await response.prepare(request)
            await response.write(piece.content)
        return response


async def _files_of_form(request: web.Request) -> list[pb.File]:
    files, room = list[pb.File](), limits.FILE_BYTES
    try:
        async for part in await request.multipart():
            if not isinstance(part, BodyPartReader) or not part.filename:
                raise invalid("Each part of the form must be a file with a name.")
            files.append(
                pb.File(
                    name=part.filename, content=await read_all(partial(part.read_chunk, 1 << 16), limits.FILE_BYTES)
                )
            )
            if (room := room - len(files[-1].content)) < 0 or len(files) > _MOST_FILES:
                raise too_large(
                    f"One upload can have {_MOST_FILES:,} files, and {limits.FILE_BYTES // limits.MEGABYTE} MB in all."
                )
    except (ValueError, AssertionError) as error:
        raise invalid("The form is damaged, or cut short.") from error
    if not files:
        raise invalid("The form has no files.")
    return files
