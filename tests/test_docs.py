"""The examples of the README and docs/ run: blocks marked `python`, `ugi` and `console`.

The `console` blocks of a page run in order in an empty folder, and must print what the page shows.
- A command is a line `$ kibitz ...`, with a node limit and a seed wherever it searches. It may end with
  `> FILE`, `| head -N` or `| tail -N`. What follows a prompt such as `You> ` is typed at it.
- A block whose first line is a comment with a file's name, such as `# garden.toml`, is that file.
- After a change that is meant, run with KIBITZ_UPDATE_GOLDEN=1 and read the diff. So the text around a block
  must not depend on its figures or on the order of its moves.
Commands without their output go in `sh` blocks, of which only the options are checked.
"""

import io
import os
import platform
import re
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType

import click
import pytest

from kibitz.ui import cli
from tests.engine.ugi.client import Client
from tests.support import ROOT

PAGES = sorted(path.relative_to(ROOT).as_posix() for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
FRAGMENT = "<!-- fragment -->\n"  # on the line above a block that cannot run by itself
BLOCK = re.compile(rf"(?<!{FRAGMENT})^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w-]+\.\w+)\n")
COMMAND = re.compile(r"\$ kibitz (.*?)(?: > (\S+)| \| (head|tail) -(\d+))?")
TYPED = re.compile(r"(?m)^\w.*?\S>(?: (.*))?$")
DURATION = re.compile(r"\bin [\d.]+ m?s\b")
PROGRESS_BAR = re.compile(r"\w+ +━")  # a terminal erases it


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


def transcript(block, monkeypatch):
    """The block with what its commands print now."""
    parts = re.split(r"(?m)^(\$ .*)\n", block)
    assert not parts[0], "a console block starts with a command"
    result = []
    for line, shown in zip(parts[1::2], parts[2::2], strict=True):
        arguments, file, end, count = COMMAND.fullmatch(line).groups()
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in TYPED.findall(shown))))
        screen = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n", write_through=True)
        out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) if file else screen
        with redirect_stdout(out), redirect_stderr(screen):
            status = cli.run(shlex.split(arguments, comments=True))
        if file:
            Path(file).write_bytes(out.buffer.getvalue())
        printed = screen.buffer.getvalue().decode()
        assert (status != 0) == shown.startswith("error: "), f"{line}\n{printed}"
        lines = [each.rstrip() for each in printed.splitlines() if not PROGRESS_BAR.match(each)]
        if end:
            lines = lines[: int(count)] if end == "head" else lines[-int(count) :]
        result.append("\n".join([line, *lines]).rstrip() + "\n")
    return "\n".join(result)


@pytest.mark.parametrize("page", pages_with("console"))
def test_the_commands_of_a_page_print_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("click.get_app_dir", lambda name: name)

    def refreshed(match):
        language, block = match.groups()
        if name := FILE_NAME.match(block):
            Path(name[1]).write_text(block, encoding="utf-8")
        now = transcript(block, monkeypatch) if language == "console" else block
        return match[0] if DURATION.sub("", now) == DURATION.sub("", block) else f"```console\n{now}```"

    text = (ROOT / page).read_text(encoding="utf-8")
    current = BLOCK.sub(refreshed, text)
    if os.environ.get("KIBITZ_UPDATE_GOLDEN"):
        (ROOT / page).write_text(text := current, encoding="utf-8")
    if current != text and platform.machine().lower() not in ("x86_64", "amd64"):
        pytest.skip("the commands ran, but the nets round differently on this processor")
    assert text == current, "if this change is meant, run this test with KIBITZ_UPDATE_GOLDEN=1"


@pytest.mark.parametrize(
    "page", [page for page in pages_with("sh") if "\nkibitz " in "".join(blocks(page, "sh"))]
)
def test_the_commands_that_a_page_suggests_have_those_options(page):
    for line in re.findall(r"(?m)^kibitz (.*?)(?: > .*)?$", "".join(blocks(page, "sh"))):
        name, *arguments = shlex.split(line, comments=True)
        assert cli.kibitz.get_command(click.Context(cli.kibitz), name).make_context(name, arguments).params
