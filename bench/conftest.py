"""Collects the figures of a run, and prints them as the tables of docs/performance.md."""

import pytest

TABLES = {}


@pytest.fixture
def row():
    def add(cells):
        TABLES.setdefault(tuple(cells), []).append(list(cells.values()))

    return add


def pytest_terminal_summary(terminalreporter):
    for header, rows in TABLES.items():
        terminalreporter.write_line("")
        for cells in (header, ["---"] + ["--:"] * (len(header) - 1), *rows):
            terminalreporter.write_line("| " + " | ".join(map(str, cells)) + " |")
