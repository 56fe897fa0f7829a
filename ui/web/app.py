"""The ASGI application: routes, request bodies and errors."""

import mimetypes
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...cext.errors import KibitzError
from .api import Api
from .guard import Access, Guard
from .jobs import Searches
from .limits import Bounds, Refusal
from .serialize import STATIC
from .store import Store

# Windows takes these types from its registry, where a wrong one would stop the page from loading.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    folder: Path,
    access: Access | None = None,
    bounds: Bounds | None = None,
    seeds: Callable[[], int] = lambda: secrets.randbits(62),
) -> Starlette:
    """The table, with its games saved in `folder`. `seeds` gives each new game its deal."""
    bounds = bounds or Bounds()
    api, searches = Api(Store(folder), bounds, seeds), Searches(bounds.searches)

    def route(method: str, path: str, handler: Callable[..., Any]) -> Route:
        """A handler gets the path's `name` and a `body` of its own type. It returns data, or a search."""
        body_type = get_type_hints(handler).get("body")

        async def endpoint(request: Request) -> Response:
            arguments = dict(request.path_params)
            data = await _read(request, bounds.request_bytes)
            if body_type:
                arguments["body"] = data if body_type is bytes else _parse(data, body_type)
            answer = await run_in_threadpool(handler, **arguments)
            if isinstance(answer, Response):
                return answer
            return await searches.start(answer) if callable(answer) else _json(answer)

        return Route(f"/api/{path}", endpoint, methods=[method])

    posts = (api.branch, api.frame, api.preview, api.move, api.undo, api.look, api.edit)
    routes = [
        route("GET", "lobby", api.lobby),
        route("POST", "games", api.create),
        route("POST", "upload", api.upload),
        route("GET", "games/{name}", api.show),
        route("DELETE", "games/{name}", api.remove),
        route("GET", "games/{name}/catalogue", api.catalogue),
        route("GET", "games/{name}/editor", api.editor),
        route("GET", "games/{name}/record", api.download),
        *(
            route("POST", f"games/{{name}}/{handler.__name__}", handler)
            for handler in (*posts, api.bot, api.hint, api.review)
        ),
    ]
    app = Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=STATIC, html=True))],
        middleware=[Middleware(Guard, access=access or Access())],
        exception_handlers={KibitzError: _refusal, ClientDisconnect: _refusal},
    )
    app.state.searches = searches
    return app


async def _read(request: Request, most: int) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > most:
            raise Refusal(413, f"the request is larger than {most // 1000} kB, the most that the table takes")
    return bytes(data)


def _parse(data: bytes, kind: type) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KibitzError(f"the request cannot be read: {error}") from None


def _json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, getattr(error, "status", 400))
