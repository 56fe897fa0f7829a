"""The table without a server."""

import json
import subprocess
import sys

from kibitz.ui.web.dispatch import Body, Job
from kibitz.ui.web.routes import open_table
from tests.ui.web.driving import HASTY

WITHOUT_A_SERVER = """
import json, pathlib, sys, threading
sys.modules["starlette"] = sys.modules["uvicorn"] = threading.Thread.start = None
from kibitz.ui.web.dispatch import Job
from kibitz.ui.web.limits import Bounds
from kibitz.ui.web.routes import open_table
table = open_table(pathlib.Path(sys.argv[1]), Bounds())
made = table.dispatch("POST", "games", b'{"game": "pig", "seats": [{"level": 1}, {}]}')
game = "games/" + json.loads(made.content)["id"]
table.dispatch("POST", game + "/bot", b'{"version": 0}')(Job(sys.stdout.buffer.write))
"""


def test_a_bot_moves_without_a_server_or_a_thread(tmp_path):
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_SERVER, tmp_path], capture_output=True, check=True)
    assert json.loads(done.stdout)["log"][0]["seat"] == 0


def test_another_module_adds_routes_with_their_own_bodies_and_limits(tmp_path):
    class Count(Body):
        to: int

    def count(word: str, body: Count):
        return lambda job: [job.tell(f"{word} {number}") for number in range(body.to)]

    table, lines = open_table(tmp_path, HASTY), []
    table.add("POST", "count/{word}", count, most_bytes=1000)
    table.dispatch("POST", "count/sheep", b'{"to": 2}')(Job(lines.append))
    assert lines == [b'"sheep 0"\n', b'"sheep 1"\n']
    assert table.dispatch("POST", "count/sheep", b'{"to": "x"}').status == 400
    assert table.dispatch("POST", "count/sheep", b" " * 1001).status == 413
    assert table.dispatch("GET", "count/sheep").status == 404
