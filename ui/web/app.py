"""The ASGI application: it carries requests to the table's dispatcher, and serves the page."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ...cext.errors import KibitzError
from .adapting import Adapter
from .dispatch import Reply
from .guard import Access, Guard
from .jobs import Searches
from .limits import Bounds
from .routes import open_table, random_seed
from .serialize import STATIC

# Windows takes these types from its registry, where a wrong one would stop the page from loading.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    folder: Path,
    access: Access | None = None,
    bounds: Bounds | None = None,
    seeds: Callable[[], int] = random_seed,
) -> Starlette:
    """The table, with its games saved in `folder`. `seeds` gives each new game its deal."""
    bounds = bounds or Bounds()
    table, searches = open_table(folder, bounds, seeds), Searches(bounds.searches)
    adapter = Adapter(folder, bounds)
    adapter.add_routes(table)

    def read_ahead() -> None:
        """What the start page shows, while the browser is still opening. There may be thousands of files."""
        table.dispatch("POST", "coach/overview", b"{}")
        table.dispatch("GET", "lobby")

    def close() -> None:
        adapter.close()
        table.close()

    async def endpoint(request: Request) -> Response:
        method, path, body = request.method, request.path_params["path"], bytearray()
        async for chunk in request.stream():
            body += chunk
            table.check_size(method, path, len(body))
        answer = await run_in_threadpool(table.dispatch, method, path, bytes(body))
        return _response(answer) if isinstance(answer, Reply) else await searches.start(answer)

    # An installer such as uv may make every file of the package a symbolic link.
    static = StaticFiles(directory=STATIC, html=True, follow_symlink=True)
    app = Starlette(
        routes=[
            Route("/api/{path:path}", endpoint, methods=["GET", "POST", "DELETE"]),
            Mount("/", static),
        ],
        middleware=[Middleware(Guard, access=access or Access())],
        exception_handlers={KibitzError: _refusal, ClientDisconnect: _refusal},
    )
    app.state.searches, app.state.close, app.state.read_ahead = searches, close, read_ahead
    return app


def _response(reply: Reply) -> Response:
    saving = {"content-disposition": f'attachment; filename="{reply.filename}"'} if reply.filename else None
    return Response(reply.content, reply.status, saving, reply.media_type)


async def _refusal(request: Request, error: Exception) -> Response:
    return _response(Reply.refusing(error))
