"""The page with the licences of all that the site bundles."""

from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment

from .bundles import PACKAGES
from .tools import EMSCRIPTEN, LINKED, PYODIDE, PYTHON, ROOT, Tools

TEMPLATES = ROOT / "ui/site/templates"


def licence_page(tools: Tools) -> bytes:
    template = Environment(autoescape=True).from_string((TEMPLATES / "licences.html").read_text("utf-8"))
    parts = [(name, "\n\n".join(path.read_text("utf-8") for path in paths)) for name, paths in _parts(tools)]
    if missing := [name for name, text in parts if not text]:
        raise FileNotFoundError(f"there is no licence for {', '.join(missing)}")
    return template.render(parts=parts, pyodide=PYODIDE).encode()


def _parts(tools: Tools) -> Iterator[tuple[str, Iterable[Path]]]:
    [emscripten] = tools.conda.glob("lib/emscripten*")
    yield "Kibitz", [ROOT / "LICENSE"]
    yield f"Pyodide {PYODIDE}", [TEMPLATES / "MPL-2.0.txt"]
    yield f"Python {PYTHON}", [tools.conda / f"lib/python{PYTHON}/LICENSE.txt"]
    yield f"Emscripten {EMSCRIPTEN}", [emscripten / "LICENSE"]
    yield "musl", [emscripten / "system/lib/libc/musl/COPYRIGHT"]
    yield "LLVM's runtime libraries", [emscripten / "system/lib/libcxx/LICENSE.TXT"]
    for name in LINKED:
        yield name, sorted(path for path in (tools.conda / "licences" / name).rglob("*") if path.is_file())
    for package in map(distribution, PACKAGES):
        files = [file for file in package.files or () if file.name.startswith("LICENSE")]
        yield f"{package.name} {package.version}", [Path(str(file.locate())) for file in files]
