from typing import Any

from ...core import Core

class ConnectFourCore(Core):
    def unpack(self, data: bytes) -> dict[str, Any]: ...
    def pack(self, first: int, second: int) -> bytes | None: ...
