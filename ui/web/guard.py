"""Decides which requests are heard at all: by their `Host`, their `Origin` and the token."""

import ipaddress
import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
COOKIE_DAYS = 30
HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """Without a token, the table answers only to the names of loopback."""

    token: str = ""
    host: str = ""  # the name or address that was given with `--host`

    def is_ours(self, header: str) -> bool:
        match = re.fullmatch(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?", header.lower())
        if not match:
            return False
        # Another site can point a name of its own at this machine, but not a bare address.
        is_open_to = bool(self.token) and (match[1] == self.host.lower() or _is_address(match[1]))
        return match[1] in LOOPBACK or is_open_to

    def admits(self, token: str) -> bool:
        return not self.token or secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (answer or self.app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        host, is_api = request.headers.get("host", ""), request.scope["path"].startswith("/api/")

        def refuse(cause: str) -> Response:
            return JSONResponse({"error": cause}, 403) if is_api else PlainTextResponse(cause, 403)

        if not self.access.is_ours(host):
            return refuse("the Host is not this table's: open the link that `kibitz serve` printed")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}" or (is_api and is_foreign):
            return refuse("the Origin is another site: only the table's own page may ask")
        # Cookies are shared between ports, and two tables on one machine must not overwrite each other's.
        cookie = "kibitz" + "".join(re.findall(r":([0-9]+)$", host))
        if self.access.token and self.access.admits(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, self.access.token, COOKIE_DAYS * 86400, httponly=True, samesite="lax")
            return welcome
        if not self.access.admits(request.cookies.get(cookie, "")):
            return refuse("the token is missing or wrong: open the whole link that `kibitz serve` printed")
        return None


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True
