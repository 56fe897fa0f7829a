"""Compiles to WebAssembly the very C that Cython wrote for the native build, and msgspec's."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

from ....bots.cores import local_cores
from .tools import EMSCRIPTEN, PYTHON, ROOT, Tools

SUFFIX = f".cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
LAYERS = ("cext", "search", "bots", "engine")
FLAGS = ["-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-fno-math-errno"]
FLAGS += ["-msimd128", "-ffp-contract=off", "-w"]
# conda-forge's Binaryen is older than this Emscripten expects, so the link must not call its optimizer.
LINK = ["-O0", "-sSIDE_MODULE=1", "-sWASM_BIGINT", "-Wl,--strip-debug"]


def compile_extensions(tools: Tools) -> dict[str, bytes]:
    """Each module by its path in site-packages. Only what has changed is compiled."""
    sources = list(_sources(tools))
    with ThreadPoolExecutor(local_cores()) as pool:
        modules = list(pool.map(lambda source: _compiled(tools, *source), sources))
    for stale in set((tools.folder / "modules").iterdir()) - set(modules):
        stale.unlink()
    return {source[0] + SUFFIX: module.read_bytes() for source, module in zip(sources, modules, strict=True)}


def _sources(tools: Tools) -> Iterator[tuple[str, Path, Path, str]]:
    """The module's path, its C file, the folder of its headers, and how far to optimize."""
    [core] = tools.msgspec.glob("**/msgspec/_core.c")
    yield "msgspec/_core", core, core.parent, "-O2"
    for layer in LAYERS:
        for path in sorted((ROOT / layer).rglob("*.pyx")):
            module = path.relative_to(ROOT).with_suffix("")
            yield f"kibitz/{module.as_posix()}", ROOT / "build/c" / f"{module}.c", path.parent, "-O3"


def _compiled(tools: Tools, name: str, source: Path, headers: Path, level: str) -> Path:
    text = source.read_bytes()
    included = b"".join(header.read_bytes() for header in sorted(headers.glob("*.h")))
    key = sha256(repr((EMSCRIPTEN, PYTHON, level, FLAGS, LINK)).encode() + included + text).hexdigest()
    module = tools.folder / "modules" / f"{key}.so"
    if not module.exists():
        print(f"Compiling {name}\n", end="", flush=True)  # in one write, beside other threads
        module.parent.mkdir(exist_ok=True)
        code, draft = module.with_suffix(".o"), module.with_suffix(".wasm")
        # Beside its C, Cython leaves copies of the headers, which may be stale and would be found first.
        alone = module.with_suffix(".c")
        alone.write_bytes(text)
        tools.run("emcc", "-c", level, *FLAGS, "-I", tools.headers, "-I", headers, alone, "-o", code)
        tools.run("emcc", *LINK, code, "-o", draft)
        draft.rename(module)
    return module
