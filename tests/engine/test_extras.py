import json
import shlex
import sys
from importlib import import_module

import pytest

from kibitz.engine import KibitzError
from kibitz.engine.adapters.extras import install_command
from tests.support import ROOT


@pytest.mark.parametrize(("extra", "package"), [("openspiel", "pyspiel"), ("pettingzoo", "pettingzoo")])
def test_a_missing_extra_gives_the_command_with_the_projects_path(monkeypatch, extra, package):
    monkeypatch.delitem(sys.modules, f"kibitz.engine.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ImportError, match=f"{package} is not installed") as caught:
        import_module(f"kibitz.engine.{extra}")
    assert isinstance(caught.value, KibitzError)
    assert shlex.split(str(caught.value))[-1] == f"{ROOT}[{extra}]"


@pytest.mark.parametrize(
    ("origin", "arguments"),
    [
        ({"url": "file:///my%20games", "dir_info": {"editable": True}}, ["-e", "/my games[cluster]"]),
        ({"url": "file:///k.whl", "archive_info": {}}, ["/k.whl[cluster]"]),
        ({"url": "https://example.org/k.whl"}, ["kibitz[cluster] @ https://example.org/k.whl"]),
        (
            {"url": "file:///k", "vcs_info": {"vcs": "git", "commit_id": "a1"}},
            ["kibitz[cluster] @ git+file:///k@a1"],
        ),
        ({}, ["PATH/TO/KIBITZ[cluster]"]),
    ],
)
def test_the_command_installs_from_where_kibitz_came(origin, arguments):
    command = install_command("cluster", json.dumps(origin))
    assert shlex.split(command) == [sys.executable, "-m", "pip", "install", *arguments]
