from typing import Any

from ...core import Core

class LeducCore(Core):
    def unpack(self, data: bytes) -> dict[str, Any]: ...
