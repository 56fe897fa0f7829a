"""A game's enums are declared in its state.pxd alone. The stub only lists their names."""

import ast
from enum import IntEnum
from importlib import import_module

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("game", ["floriferous", "white_castle", "coney"])
def test_a_stub_has_the_names_of_the_compiled_module(game):
    module = import_module(f"kibitz.cext.{game}.core.state")
    stub = ast.parse((ROOT / "cext" / game / "core" / "state.pyi").read_text(encoding="utf-8")).body
    constants = {node.target.id for node in stub if isinstance(node, ast.AnnAssign)}
    assert constants == {name for name in vars(module) if name.isupper()}
    for node in (node for node in stub if isinstance(node, ast.ClassDef)):
        enum = getattr(module, node.name)
        assert issubclass(enum, IntEnum)
        assert [line.targets[0].id for line in node.body] == list(enum.__members__)
