CHANCE: int
NOBODY: int
HIDDEN: int

class Core:
    players: int
    sides: int
    size: int
    feature_count: int
    has_secrets: bool
    has_policy: bool
    for_points: bool
    def start(self) -> bytes: ...
    def perft(self, data: bytes, depth: int) -> int: ...
    def repeat(self, operation: str, positions: list[bytes], times: int) -> None: ...
    def soak(self, games: int, seed: int) -> list[float]: ...
