from typing import Any

from ...core import Core

MAX_DECISIONS: int

class PigCore(Core):
    def __init__(self, target: int) -> None: ...
    def unpack(self, data: bytes) -> dict[str, Any]: ...
    def pack(self, fields: dict[str, Any]) -> bytes: ...
