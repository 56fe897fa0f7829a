"""The built site on a plain file server, and a browser's visit to it.

KIBITZ_SITE=online runs the web table's browser tests against build/site. With `offline`, each test begins
after the site has been put on the device and its host has been stopped.
"""

import gzip
import json
import os
from contextlib import contextmanager
from dataclasses import asdict
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest

from tests.ui.web.driving import HASTY

SITE = os.environ.get("KIBITZ_SITE", "")
BUILT = Path(__file__).parents[3] / "build/site"
SUB_PATH = "/some/where/"
PATIENCE = 120_000  # ms: on a busy machine the engine takes long to start
# Optimizing what runs only at the start would double the work of every visit.
FRUGAL = ["--js-flags=--wasm-tiering-budget=300000000"]
# These are of the served table alone.
SERVER_FIXTURES = {"client", "monkeypatch"}

# Gives the engine the settings of the served table's tests, and lets scripts `fetch` from api/. A browser
# logs every refusal of a server as an error, which tests rely on, so the engine's are logged too.
ADAPTER = """(settings) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    post.call(this, message.kind === "start" ? {...message, settings} : message);
  };
  if (!location.host) return;
  const [realFetch, api] = [fetch, new URL("api/", location).href];
  let unlogged = 0;
  window.fetch = async (address, options = {}) => {
    const {href} = new URL(address, location);
    if (!href.startsWith(api)) return realFetch(address, options);
    const script = document.querySelector("[src$='main.js']").src;
    await import(script);
    while (!document.documentElement.dataset.engine) await new Promise((done) => setTimeout(done, 20));
    const {carry} = await import(new URL("lib/api.js", script));
    unlogged++;
    return carry(href.slice(api.length), options).finally(() => unlogged--);
  };
  window.Response = class extends Response {
    constructor(body, head) {
      super(body, head);
      if (!this.ok && !unlogged) console.error(`the engine responded with a status of ${this.status}`);
    }
  };
}"""
ASK = """async ([address, method, body]) => {
  const response = await fetch(address, {method, body});
  return [response.status, await response.text()];
}"""
INSTALL = """async (addresses) => {
  const claimed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
  await navigator.serviceWorker.register("../../service-worker.js");
  await claimed;
  for (const address of addresses) await (await fetch(`../../${address}`)).blob();
}"""


class Host:
    """Serves `folder` below SUB_PATH, with no special header. `fetched` lists the files that were asked for.

    The engine's largest file is held back while `gate` is not set.
    """

    def __init__(self, folder=BUILT):
        host, self.folder, self.fetched = self, folder, []
        self.gate = Event()
        self.gate.set()

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.fetched.append(path.removeprefix(SUB_PATH))
                if path.endswith(".wasm"):
                    host.gate.wait()
                self.directory = str(host.folder)
                return super().translate_path(
                    path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "?"
                )

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def compressed_bytes(self):
        """Of all that was fetched so far, from a host that uses gzip."""
        paths = [self.folder / (name or "index.html") for name in self.fetched]
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file())

    def stop(self):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def build_facts(folder=BUILT):
    return json.loads((folder / "index.html").read_text().split('id="build">')[1].split("</script>")[0])


def adapt(context, bounds=HASTY):
    context.set_default_timeout(PATIENCE)
    context.add_init_script(f"({ADAPTER})({json.dumps({'bounds': asdict(bounds), 'first_seed': 1})})")


def open_page(context, address):
    """A page whose `request` asks the engine in it."""
    page = context.new_page()
    members = {"request": Requests(page, address), "route": _needs_a_server}
    page.__class__ = type("SitePage", (type(page),), members)
    return page


@contextmanager
def at_the_site(browser, device):
    """Yields the address and a page that has not been there yet."""
    with Host() as host, browser.new_context(**device) as context:
        if SITE == "offline":
            with context.new_page() as first:
                first.goto(host.address + build_facts()["licences"])
                first.evaluate(INSTALL, list(build_facts()["onDemand"]))
            host.stop()
        adapt(context)
        yield host.address, open_page(context, host.address)


def run_python(page, code):
    """The value of the last line, as JSON data, in the page's engine."""
    page.wait_for_selector("html[data-engine=ready]", state="attached", timeout=PATIENCE)
    return json.loads(page.workers[-1].evaluate("(code) => python.runPython(code)", code))


def _needs_a_server(*_, **__):
    pytest.skip("it reaches into the server, which the site does not have")


class NoFolder:
    __getattr__ = __truediv__ = __fspath__ = _needs_a_server


class Requests:
    """As much of Playwright's APIRequestContext as the tests use."""

    def __init__(self, page, address):
        self._page, self._address = page, address

    def get(self, url, **_):
        return self._ask(url, "GET", None)

    def delete(self, url, **_):
        return self._ask(url, "DELETE", None)

    def post(self, url, data="", **_):
        body = data.decode() if isinstance(data, bytes) else data
        return self._ask(url, "POST", body if isinstance(body, str) else json.dumps(body))

    def _ask(self, url, method, body):
        if not self._page.url.startswith(self._address):
            self._page.goto(self._address)
        return Answer(*self._page.evaluate(ASK, [url, method, body]))


class Answer:
    def __init__(self, status, content):
        self.status, self.ok, self._content = status, status < 300, content

    def text(self):
        return self._content

    def json(self):
        return json.loads(self._content)
