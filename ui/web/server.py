"""Listens on a port, and knows the links that lead there."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import ifaddr
import uvicorn
from starlette.applications import Starlette

from ...cext.errors import KibitzError, quoted
from ..terminal.signals import on_stop
from .guard import Access

PORT = 8642
SPARE_PORTS = 20  # tried in turn when the usual one is taken
EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for number in range(PORT, PORT + SPARE_PORTS) if port is None else [port]:
        try:
            listener = socket.create_server((host, number), family=family, dualstack_ipv6=host == "::")
            # asyncio sets this only on sockets of its own making. Without it an answer waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except (OSError, ValueError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise KibitzError(f"cannot listen on {quoted(host)}, port {number}: {error}") from None
    raise KibitzError(f"port {number} is in use: is the table open already? Otherwise give another --port")


def links(listener: socket.socket, access: Access) -> list[str]:
    """The first is for this machine."""
    bound, port = listener.getsockname()[:2]
    hosts = ["127.0.0.1", *_own_addresses()] if bound in EVERYWHERE else [bound]
    query = f"?token={access.token}" if access.token else ""
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}" for host in hosts]


def make_server(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", ws="none", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=3
    )
    return _Server(config)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn leaves out SIGHUP, and would swallow an exit that is raised in the middle of a request."""
        with super().capture_signals(), on_stop(self.handle_exit):
            yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        Thread(target=self.config.app.state.read_ahead, daemon=True).start()  # type: ignore[union-attr]
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for job in list(self.config.app.state.searches.running):  # type: ignore[union-attr]
            job.drop()
        await super().shutdown(sockets)


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, without loopback and those of unplugged adapters."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
