"""The examples of the README and docs/ run: blocks marked `python`, and transcripts marked `ugi`."""

import re
import sys
from types import ModuleType

import pytest

from tests.engine.ugi.client import Client
from tests.support import ROOT

PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
FRAGMENT = "<!-- fragment -->\n"  # on the line above a block that cannot run by itself


def blocks(page, language):
    """Each block's text, after as many empty lines as put it on its own line of the page."""
    text = (ROOT / page).read_text(encoding="utf-8")
    pattern = rf"(?<!{FRAGMENT})^```{language}\n(.*?)^```$"
    found = re.finditer(pattern, text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, match.start(1)) + match[1] for match in found]


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "python"):
        exec(compile(block, ROOT / page, "exec"), vars(module))


@pytest.mark.parametrize("page", pages_with("ugi"))
def test_the_engine_answers_as_the_transcripts_say(page):
    with Client() as engine:
        for line in filter(None, "\n".join(blocks(page, "ugi")).splitlines()):
            if line.startswith("> "):
                engine.send(line[2:])
            else:
                start, pattern = line.split()[0], ".*".join(map(re.escape, line.split("...")))
                heard = engine.until(start)[-1]
                while heard.startswith("info depth") and not re.fullmatch(pattern, heard):
                    heard = engine.until("")[-1]  # a slow machine reports progress first
                assert re.fullmatch(pattern, heard)
