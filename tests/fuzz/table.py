"""The readers of the web table: links, exports, and the files that an export brings."""

import io
import json
import random
import shutil
import zipfile
import zlib
from base64 import urlsafe_b64encode
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from kibitz.ui.web import sharing, store
from kibitz.ui.web.backup import archive
from kibitz.ui.web.cards.store import Own
from kibitz.ui.web.coach.journal import Practice, SavedResult
from kibitz.ui.web.documents import read_document
from kibitz.ui.web.reviews import SavedReview
from tests.fuzz.games import RecordFile
from tests.fuzz.mutate import Trees, changed_bytes
from tests.fuzz.target import ChoosingTarget, Target, chosen
from tests.ui.web.coaching import GAME, Coached

FOLDER = Path("table")
DOCUMENTS = {"results": SavedResult, "practice": Practice, "reviews": SavedReview, "cards": Own}


def as_json(tree):
    return json.dumps(tree).encode()


def empty_table():
    shutil.rmtree(FOLDER, ignore_errors=True)
    return Coached(FOLDER)


def look_around(table):
    """The pages that show what is stored. Each may refuse, but none may fail."""
    pupil = {"game": GAME}
    table.post("coach/overview", {})
    table.post("coach/progress", pupil)
    table.post("coach/puzzle", pupil)
    for exercise in table.post("coach/due", pupil)["exercises"]:
        table.ask("POST", "coach/position", {"exercise": exercise})
    table.ask("GET", f"cards/{GAME}")
    for line in table.get("lobby")["games"]:
        game = f"games/{line['id']}"
        for part in ("", "/rating", "/record"):
            table.ask("GET", game + part)
        table.ask("POST", f"{game}/mistakes", {"seat": 0})
        table.ask("POST", f"{game}/share", {})


@cache
def stored_files():
    """Of a table with a finished game that is reviewed, a followed one, a missed puzzle and own cards."""
    with TemporaryDirectory() as name:
        table = Coached(Path(name))
        table.work(f"{table.finish(table.create(GAME, [{}, {'level': 1}]))}/review")
        table.create("coney", [{}, {"name": "Zoë"}], mode="follow", me=0)
        table.miss("")
        files = {path.relative_to(name).as_posix(): path.read_bytes() for path in Path(name).rglob("*.json")}
    return files | {f"cards/{GAME}.json": msgspec.json.encode(Own(version=1, stones={"players=2": "r1c2"}))}


class Link(Target):
    """An input is what a link holds. Some are damaged after packing, which the checksum must find."""

    guides = ("ui/web/sharing.py",)

    def __init__(self):
        records = RecordFile().texts.samples
        self.trees = Trees(
            {"format": 1, "record": record, "cards": "", "is_puzzle": bool(number % 2)}
            for number, record in enumerate(records)
        )

    def samples(self):
        return map(json.dumps, self.trees.samples)

    def make(self, rng):
        return as_json(self.trees.make(rng))

    def take(self, data):
        code = urlsafe_b64encode(zlib.compress(data, 1))
        code = self.text(code if len(data) % 4 else changed_bytes(random.Random(data), code))
        sharing.decode(code)

        def use(rng):
            table = empty_table()
            table.ask("POST", "shared", {"code": code})
            look_around(table)

        return use


class Export(Target):
    """An input is the list of contents. Some are damaged after packing."""

    guides = ("ui/web/backup/",)
    PATHS = ("0123456789ab.json", "cards/coney.json", "results/0123456789ab-0.json", "nets/a/b.msgpack")

    def __init__(self):
        listed = [{"format": 1, "modified": dict.fromkeys(self.PATHS[:count], 1e9)} for count in (1, 4)]
        self.trees = Trees(listed, ["..", "/", "C:"])

    def samples(self):
        return map(json.dumps, self.trees.samples)

    def make(self, rng):
        return as_json(self.trees.make(rng)) if rng.randrange(2) else super().make(rng)

    def take(self, data):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as packed:
            packed.writestr(zipfile.ZipInfo(archive.CONTENTS), data, zipfile.ZIP_DEFLATED, 1)
            for path in self.PATHS:
                packed.writestr(zipfile.ZipInfo(f"data/{path}"), b"{}")
        export = file.getvalue() if len(data) % 2 else changed_bytes(random.Random(data), file.getvalue())
        assert {file.path for file in archive.unpack(export)} <= set(self.PATHS)

        def use(rng):
            table = empty_table()
            table.post("import", export)
            look_around(table)

        return use


class StoredFile(ChoosingTarget):
    """A file of the table's folder. It is used beside the others, and then merged with its sound form."""

    guides = ("ui/web/store.py", "ui/web/documents.py")

    def __init__(self):
        self.files = stored_files()
        self.paths = sorted(self.files, key=lambda path: (path.rpartition("/")[0], len(self.files[path])))
        trees = [json.loads(self.files[path]) for path in self.paths]
        for tree in trees:
            if review := tree.get("review"):
                review["decisions"] = [review["decisions"][0]]
                review["findings"] = [review["decisions"][0]["index"]]
        self.trees = [Trees([tree]) for tree in trees]
        for path in self.paths:
            (Path("read") / path).parent.mkdir(parents=True, exist_ok=True)

    def samples(self):
        return [json.dumps(trees.samples[0]) for trees in self.trees]

    def make(self, rng):
        index = rng.randrange(len(self.paths))
        return bytes([index]) + as_json(self.trees[index].make(rng))

    def take(self, data):
        path, content = chosen(self.paths, data)
        file = Path("read") / path
        file.write_bytes(content)
        if kind := DOCUMENTS.get(file.parent.name):
            read_document(file, kind)
        else:
            store._decode(file.stem, content)  # the record within has a target of its own

        def use(rng):
            table = empty_table()
            self.write(self.files)
            sound = table.ask("GET", "export").content
            self.write({path: content})
            look_around(table)
            table.post("import", sound)

        return use

    @staticmethod
    def write(files):
        for path, content in files.items():
            (FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
            (FOLDER / path).write_bytes(content)
