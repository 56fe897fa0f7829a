"""Fetches what the build needs, once: Emscripten and Python from conda-forge, Pyodide from npm, and the
source of msgspec from PyPI."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from ....cext.errors import KibitzError

ROOT = Path(__file__).resolve().parents[3]
# These three go together: `info` in Pyodide's pyodide-lock.json names the other two.
PYODIDE, EMSCRIPTEN, PYTHON = "0.29.5", "4.0.9", "3.13"
# Pyodide's Python has these libraries inside, and conda-forge's brings their licences.
LINKED = {
    "zlib": "libzlib",
    "bzip2": "bzip2",
    "libffi": "libffi",
    "Expat": "libexpat",
    "mpdecimal": "libmpdec",
}

# What sets the pyconfig.h of wasm32 apart from that of a 64-bit computer.
FOUR_BYTES = "SIZEOF_(?:LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)"
ABSENT = "HAVE_GCC_ASM_FOR_X64|HAVE_GCC_ASM_FOR_X87|HAVE_GCC_UINT128_T|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC"


def usual_folder() -> Path:
    return Path(os.environ.get("KIBITZ_SITE_TOOLS", ROOT / "build/site-tools")).resolve()


class Tools:
    """Each lies in a folder that is named for its version."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.conda = folder / f"emscripten-{EMSCRIPTEN}"
        self.headers = folder / f"python-{PYTHON}-headers"
        self.pyodide = folder / f"pyodide-{PYODIDE}"
        self.msgspec = folder / f"msgspec-{version('msgspec')}"
        _once(self.conda, self._install_emscripten)
        _once(self.headers, self._adapt_headers)
        _once(self.pyodide, self._fetch_pyodide)
        _once(self.msgspec, self._fetch_msgspec)

    def run(self, program: str | Path, *arguments: str | Path) -> None:
        """Runs a program of the toolchain, or one that is given by its whole path."""
        # The computer's own compiler settings and Python paths mean nothing to this toolchain.
        foreign = ("EM", "PYTHON", "LLVM", "BINARYEN", "CPATH", "C_INCLUDE_PATH")
        settings = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        settings["PATH"] = f"{self.conda / 'bin'}{os.pathsep}{os.environ['PATH']}"
        command = [self.conda / "bin" / program, *arguments]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)
        if done.returncode:
            raise KibitzError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")

    def _install_emscripten(self) -> None:
        import rattler  # type: ignore[import-not-found, unused-ignore]  # only `make site` installs it

        async def install() -> None:
            wanted = [f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"]
            machine = rattler.VirtualPackage.detect()
            records = await rattler.solve(["conda-forge"], wanted, virtual_packages=machine)
            # Emscripten's script writes its configuration.
            await rattler.install(records, self.conda, execute_link_scripts=True, show_progress=False)

        try:
            asyncio.run(install())
        except Exception as error:  # rattler's errors have no common class
            raise KibitzError(f"cannot install Emscripten {EMSCRIPTEN} from conda-forge: {error}") from None
        for name, package in LINKED.items():
            [facts] = (self.conda / "conda-meta").glob(f"{package}-[0-9]*.json")
            unpacked = Path(json.loads(facts.read_bytes())["extracted_package_dir"])
            shutil.copytree(unpacked / "info/licenses", self.conda / "licences" / name)
        self.run("embuilder", "build", "sysroot")

    def _adapt_headers(self) -> None:
        shutil.copytree(self.conda / f"include/python{PYTHON}", self.headers)
        config = self.headers / "pyconfig.h"
        text = re.sub(rf"(#define (?:{FOUR_BYTES})) \d+", r"\1 4", config.read_text(encoding="utf-8"))
        text = re.sub(r"(#define ALIGNOF_MAX_ALIGN_T) \d+", r"\1 8", text)
        config.write_text(re.sub(rf"#define (?:{ABSENT}) .*", "", text), encoding="utf-8")

    def _fetch_pyodide(self) -> None:
        self.pyodide.mkdir()
        self.run("npm", "pack", f"pyodide@{PYODIDE}", "--pack-destination", self.pyodide)
        _unpack(self.pyodide)

    def _fetch_msgspec(self) -> None:
        pip = ("-m", "pip", "download", "--no-deps", "--no-binary", "msgspec", "--dest")
        self.run(sys.executable, *pip, self.msgspec, f"msgspec=={version('msgspec')}")
        _unpack(self.msgspec)


def _once(folder: Path, make: Callable[[], None]) -> None:
    """An attempt that was broken off leaves no mark, and is made again."""
    mark = folder / ".complete"
    if not mark.exists():
        print(f"Setting up {folder.name}, once.", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        make()
        mark.touch()


def _unpack(folder: Path) -> None:
    """Replaces the folder's one archive by what the archive's one folder holds."""
    [archive] = folder.iterdir()
    shutil.unpack_archive(archive, folder)
    archive.unlink()
    [inner] = folder.iterdir()
    for path in list(inner.iterdir()):
        path.rename(folder / path.name)
    inner.rmdir()
