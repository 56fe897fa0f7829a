"""Imports point one way."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["cext", "search", "bots", "engine", "arena", "train", "ui"]
IMPORT = re.compile(
    r"^\s*(?:from\s+(\.*)([\w.]*)\s+c?import\s+\(?\s*(\w+)|c?import\s+([\w.]+))", re.MULTILINE
)


def imports(layer):
    """The dotted name, from the top, of all that the layer's files import."""
    for path in (ROOT / layer).rglob("*.p[yx]*"):
        if path.suffix in (".py", ".pyx", ".pxd", ".pxi"):
            package = ["kibitz", *path.relative_to(ROOT).parent.parts]
            for dots, module, name, plain in IMPORT.findall(path.read_text(encoding="utf-8")):
                base = package[: len(package) + 1 - len(dots)] if dots else []
                yield ".".join(filter(None, [*base, module, name, plain]))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    used = {name.split(".")[1] for name in imports(layer) if name.startswith("kibitz.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_the_scan_sees_relative_imports():
    assert "kibitz.cext.game.Game" in set(imports("engine"))


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_only_cext_knows_a_game(layer):
    games = tuple(f"kibitz.cext.{path.parent.name}." for path in ROOT.glob("cext/*/ruleset.py"))
    assert [name for name in imports(layer) if name.startswith(games)] == []
