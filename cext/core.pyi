class Core:
    players: int
    sides: int
    size: int
    feature_count: int
    has_secrets: bool
    for_points: bool
    def start(self) -> bytes: ...
    def perft(self, data: bytes, depth: int) -> int: ...
    def soak(self, games: int, seed: int) -> list[float]: ...
