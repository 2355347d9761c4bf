"""The chat page, the widget and the console: files that are served as they are."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from dayi_gateway.responses import PAGE_HEADERS

_FOLDER = Path(__file__).with_name("web")
_PAGES = {"/": "chat.html", "/console": "console.html"}
# A browser runs a module only of the right type, and Windows' registry may give another.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def routes() -> list[web.RouteDef]:
    assets = [
        path.relative_to(_FOLDER).as_posix() for path in _FOLDER.rglob("*") if path.suffix in (".js", ".css", ".svg")
    ]
    files = _PAGES | {f"/{name}": name for name in assets}
    return [*(web.get(path, _file(name)) for path, name in files.items()), web.get("/console/", _without_slash)]


def _file(name: str) -> Handler:
    path = _FOLDER / name
    headers = PAGE_HEADERS | {
        "Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8",
        "Access-Control-Allow-Origin": "*",
    }

    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(path, headers=headers)

    return serve


async def _without_slash(_: web.Request) -> web.Response:
    return web.Response(status=308, headers={"Location": "../console"})
