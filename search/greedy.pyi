from .search import Search

class Greedy(Search):
    def plans(self) -> list[tuple[tuple[str, ...], float, int]]: ...
