"""Puts the site together. Every file but three lies at `files/DIGEST/NAME`, and so never changes."""

import json
import re
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...web.dispatch import Reply
from ...web.limits import Bounds
from ...web.routes import open_table
from . import bundles
from .bundles import Files
from .extensions import compile_extensions
from .licences import licence_page
from .tools import ROOT, Tools

UI = ROOT / "ui"
SERVICE_WORKER = UI / "site/workers/service-worker.js"
BUILD_MARK = 'JSON.parse("{}")'  # in the service worker
START_REQUESTS = (("GET", "lobby"), ("POST", "coach/overview"))
# A static host sends no such header. A worker takes its policy from its own response, so it may compile.
POLICY = "default-src 'self'; base-uri 'none'"


class Site:
    def __init__(self) -> None:
        self.files: Files = {}
        self.on_demand: set[str] = set()

    def add(self, files: Files) -> str:
        """Files that name each other share a folder. Gives its address."""
        digests = [(name, sha256(content).hexdigest()) for name, content in sorted(files.items())]
        folder = f"files/{sha256(repr(digests).encode()).hexdigest()[:12]}/"
        self.files |= {folder + name: content for name, content in files.items()}
        return folder

    def add_file(self, name: str, content: bytes, is_on_demand: bool = False) -> str:
        address = self.add({name: content}) + name
        if is_on_demand:
            self.on_demand.add(address)
        return address

    def write(self, folder: Path, index: str, manifest: str, version: str) -> None:
        page = ("text/html; charset=utf-8", index)
        pages = {"": page, "index.html": page, "manifest.json": ("application/manifest+json", manifest)}
        files = [
            {
                "address": address,
                "bytes": len(content),
                "sha256": b64encode(sha256(content).digest()).decode(),
                "isOnDemand": address in self.on_demand,
            }
            for address, content in self.files.items()
        ]
        build = json.dumps({"version": version, "pages": pages, "files": files})
        script = _replaced(SERVICE_WORKER.read_text("utf-8"), BUILD_MARK, build)
        lasting = {"index.html": index, "manifest.json": manifest, SERVICE_WORKER.name: script}
        shutil.rmtree(folder, ignore_errors=True)
        for address, content in (
            self.files | {name: text.encode() for name, text in lasting.items()}
        ).items():
            (folder / address).parent.mkdir(parents=True, exist_ok=True)
            (folder / address).write_bytes(content)


def build_site(tools: Tools, folder: Path) -> None:
    site = Site()
    scripts = site.add(_scripts())
    absent = {}
    for name, path in bundles.own_files():
        if path.is_relative_to(UI / "web/static"):
            absent[name] = scripts + path.relative_to(UI).as_posix()
        elif bundles.is_on_demand(path):
            absent[name] = site.add_file(path.name, path.read_bytes(), is_on_demand=True)
    build: dict[str, Any] = {
        "pyodide": site.add(_pyodide(tools)) + "pyodide.js",
        "library": site.add_file("library.zip", bundles.standard_library(tools)),
        "modules": site.add_file("modules.bin", bundles.modules(tools, compile_extensions(tools), absent)),
        "licences": site.add_file("licences.html", licence_page(tools)),
        "absent": absent,
        "onDemand": {address: len(site.files[address]) for address in sorted(site.on_demand)},
        "start": _first_answers(),
    }
    manifest = (UI / "site/templates/manifest.json").read_text("utf-8").replace("SCRIPTS/", scripts)
    facts = _index(scripts, build) + manifest + SERVICE_WORKER.read_text("utf-8")
    version = sha256(facts.encode()).hexdigest()[:12]
    site.write(folder, _index(scripts, build | {"version": version}), manifest, version)


def _scripts() -> Files:
    """In the folders that they have here, so that their imports hold."""
    paths = [
        path for name in ("web/static", "site/static", "site/workers") for path in (UI / name).rglob("*")
    ]
    return {
        path.relative_to(UI).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and path.name not in ("index.html", "tsconfig.json", SERVICE_WORKER.name)
    }


def _pyodide(tools: Tools) -> Files:
    lock = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide.js": (tools.pyodide / "pyodide.mjs").read_bytes(),  # not every host knows the type of .mjs
        "pyodide-lock.json": json.dumps(lock).encode(),
        **{name: (tools.pyodide / name).read_bytes() for name in ("pyodide.asm.js", "pyodide.asm.wasm")},
    }


def _first_answers() -> dict[str, Any]:
    """With these the start page is shown before the engine has loaded."""
    with TemporaryDirectory() as folder:
        table = open_table(Path(folder), Bounds())
        replies = {path: table.dispatch(method, path, b"{}") for method, path in START_REQUESTS}
    return {
        path: json.loads(reply.content)
        for path, reply in replies.items()
        if isinstance(reply, Reply) and reply.status == 200
    }


def _index(scripts: str, build: dict[str, Any]) -> str:
    """The served table's page, with its files where they lie here, and the site's own before its script."""
    page = (UI / "web/static/index.html").read_text("utf-8")
    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{scripts}web/static/', page)
    policy = f'<meta http-equiv="content-security-policy" content="{POLICY}">'
    facts = json.dumps(build).replace("<", "\\u003c")
    own = [
        f'<link rel="stylesheet" href="{scripts}site/static/site.css">',
        f'<link rel="apple-touch-icon" href="{scripts}site/static/icon-192.png">',
        '<link rel="manifest" href="manifest.json">',
        f'<script type="application/json" id="build">{facts}</script>',
        f'<script type="module" src="{scripts}site/static/start.js"></script>',
    ]
    page = _replaced(page, "<script ", "\n    ".join([*own, "<script "]))
    return _replaced(page, "<title>", f"{policy}\n    <title>")


def _replaced(text: str, old: str, new: str) -> str:
    before, after = text.split(old)  # which raises unless it stands there once
    return before + new + after
