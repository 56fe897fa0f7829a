"""The Python that the worker unpacks, compiled to bytecode so that a phone need not."""

import gzip
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from .tools import ROOT, Tools

LAYERS = ("cext", "search", "bots", "engine", "arena", "train", "ui")
PACKAGES = ("chardet", "msgspec", "rich", "tomlkit")  # as they are installed beside the native build
SOURCES = {".pyc", ".pyd", ".so", ".pyi", ".pyx", ".pxd", ".pxi", ".h", ".c", ".typed"}  # of no use there
# Parts of the standard library for terminals, servers and tests.
UNUSED = {"_pyrepl", "dbm", "doctest", "imaplib", "mailbox", "pdb", "pydoc", "unittest", "wsgiref", "xmlrpc"}
ON_DEMAND_BYTES = 500_000  # a larger file of ours is fetched when it is first opened

Files = dict[str, bytes]


def own_files() -> Iterator[tuple[str, Path]]:
    """Each by its path in site-packages."""
    for layer in LAYERS:
        for path in sorted((ROOT / layer).rglob("*")):
            is_for_the_build = path.is_relative_to(ROOT / "ui/site") and path.parent != ROOT / "ui/site"
            if path.is_file() and path.suffix not in SOURCES and not is_for_the_build:
                yield f"kibitz/{path.relative_to(ROOT).as_posix()}", path


def is_on_demand(path: Path) -> bool:
    return path.suffix == ".msgpack" or (path.suffix != ".py" and path.stat().st_size > ON_DEMAND_BYTES)


def modules(tools: Tools, extensions: Files, absent: Mapping[str, str]) -> bytes:
    """Kibitz and its packages. An absent file is there by name, since folders are listed."""
    ours = {name: b"" if name in absent else path.read_bytes() for name, path in own_files()}
    theirs = {
        file.as_posix(): Path(str(file.locate())).read_bytes()
        for name in PACKAGES
        for file in distribution(name).files or ()
        if file.parts[0] == name and file.suffix not in SOURCES
    }
    # The packages that the table seldom needs stay source, which is smaller. Bytecode is taken unchecked, so
    # of its source only the name is needed.
    needed = ours | {name: content for name, content in theirs.items() if name.startswith("msgspec/")}
    names = {name: b"" for name in needed if name.endswith(".py")}
    return _joined(theirs | extensions | ours | names | _bytecode(tools, needed))


def standard_library(tools: Tools) -> bytes:
    """Pyodide's, as bytecode alone. It is made once."""
    path = tools.pyodide / f"library-{sha256(Path(__file__).read_bytes()).hexdigest()[:12]}.zip"
    if not path.exists():
        with zipfile.ZipFile(tools.pyodide / "python_stdlib.zip") as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
            files = {
                name: archive.read(name) for name in names if name.split("/")[0].split(".")[0] not in UNUSED
            }
        data = {name: content for name, content in files.items() if not name.endswith(".py")}
        # Pyodide's own modules read their docstrings.
        own = {name: content for name, content in files.items() if "pyodide" in name}
        code = _bytecode(tools, files, "-b", "-o", "2") | _bytecode(tools, own, "-b")
        path.write_bytes(_zipped(data | code))
    return path.read_bytes()


def _bytecode(tools: Tools, files: Files, *options: str) -> Files:
    with TemporaryDirectory() as scratch:
        for name, content in files.items():
            if PurePosixPath(name).suffix == ".py":
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(content)
        options += ("-q", "-s", scratch, "--invalidation-mode", "unchecked-hash")
        tools.run("python", "-X", "no_debug_ranges", "-m", "compileall", *options, scratch)
        return {
            path.relative_to(scratch).as_posix(): path.read_bytes() for path in Path(scratch).rglob("*.pyc")
        }


def _joined(files: Files) -> bytes:
    """A line of JSON with the names and sizes, and then the contents. The worker unpacks this ten times as
    fast as Python would a zip file."""
    names = sorted(files)
    sizes = json.dumps([(name, len(files[name])) for name in names]).encode()
    return gzip.compress(b"".join([sizes, b"\n", *(files[name] for name in names)]), mtime=0)


def _zipped(files: Files) -> bytes:
    """Without dates, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()
