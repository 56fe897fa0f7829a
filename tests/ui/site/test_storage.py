"""Nothing is lost in the browser's storage."""

import json

from playwright.sync_api import expect

from tests.ui.site.hosting import run_python
from tests.ui.web.asking import PERSON, tokens
from tests.ui.web.direct import Table

# Sends a move when another tab says so, so that both engines take theirs before either is stored.
MOVE_TOGETHER = """([address, token]) => {
  const post = Worker.prototype.postMessage;
  const gate = new Promise((open) => { window.openGate = open; });
  Worker.prototype.postMessage = function (message) {
    Worker.prototype.postMessage = post;
    window.isHeld = true;
    gate.then(() => post.call(this, message));
  };
  window.answer = fetch(address, {method: "POST", body: JSON.stringify({version: 0, token})});
}"""


def test_a_move_that_is_shown_survives_the_closing_of_its_tab(visit):
    first = visit()
    first.open("floriferous", ["Ada", "Bo"])
    first.play("r2")
    moves, other = first.record().moves, visit()
    first.page.close()
    other.page.goto(other.address)
    other.page.get_by_role("link", name="Ada, Bo").click()
    other.settle()
    assert other.record().moves == moves


def test_two_tabs_keep_each_others_games_moves_and_deletions(visit):
    one, two = visit(), visit()
    game = one.open("floriferous")
    own = two.open("coney")
    one.play("r1")
    two.page.goto(one.page.url)
    two.play("r2")
    assert tokens(one.state())[-2:] == ["r1", "r2"]
    assert one.page.request.delete(f"{one.address}api/{own}").ok
    assert [
        f"games/{line['id']}" for line in two.page.request.get(f"{two.address}api/lobby").json()["games"]
    ] == [game]


def test_of_two_moves_at_the_same_moment_one_counts_and_the_other_is_refused(visit):
    one, two = visit(), visit()
    one.open("floriferous")
    two.page.goto(one.page.url)
    two.settle()
    two.page.evaluate(MOVE_TOGETHER, [two.api() + "/move", "r2"])
    two.page.wait_for_function("() => window.isHeld")
    one.play("r1")
    assert two.page.evaluate("async () => { openGate(); return (await answer).status; }") == 409
    assert tokens(two.state()) == tokens(one.state())
    assert tokens(two.state())[-1] == "r1"


def test_a_full_storage_is_told_and_the_game_is_saved_once_there_is_room(visit):
    user = visit()
    user.open("floriferous")
    # Chromium asks for its quota only now and then, so the refusal is made where it would come from.
    user.page.evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
      window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
    }""")
    user.play("r1")
    user.play("r2")
    banner = user.page.locator(".banner")
    expect(banner).to_contain_text("Not saved: this browser's storage is full")
    expect(banner.get_by_role("button", name="Export everything")).to_be_visible()
    user.page.evaluate("() => makeRoom()")
    moves = user.record().moves
    expect(banner).to_have_count(0)
    user.page.reload()
    user.settle()
    assert user.record().moves == moves


def test_a_browser_that_stores_nothing_still_plays_and_says_so(visit):
    user = visit()
    user.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    user.open("floriferous")
    user.play("r1")
    expect(user.page.locator(".banner")).to_contain_text("does not let Kibitz store anything")


def test_persistent_storage_is_asked_for_and_a_refusal_is_told(visit):
    user = visit()
    user.page.add_init_script("""
      navigator.storage.persist = async () => { window.isGranted = localStorage.grants === "yes"; };
      navigator.storage.persisted = async () => window.isGranted;
    """)
    user.open("floriferous")
    user.page.click(".brand")
    expect(user.page.locator(".device")).to_contain_text("has refused to promise")
    user.page.evaluate("() => { localStorage.grants = 'yes'; }")
    user.page.reload()
    expect(user.page.locator(".device")).to_contain_text("has promised to keep them")


def test_an_export_goes_from_the_served_table_to_the_site_and_back(visit, tmp_path):
    served, user = Table(tmp_path / "served"), visit()
    game = served.create("floriferous", [PERSON, PERSON])
    (served.folder / "any/folder").mkdir(parents=True)
    (served.folder / "any/folder/file").write_bytes(bytes(range(256)))
    user.page.goto(user.address)
    with user.page.expect_file_chooser() as chooser:
        user.press("Import")
    chooser.value.set_files({"name": "a.zip", "mimeType": "", "buffer": served.ask("GET", "export").content})
    user.press("Close")
    user.page.reload()
    user.page.click(".shelf a")
    user.play("r3")
    code = "import json\njson.dumps(list(open('/data/any/folder/file', 'rb').read()))"
    assert run_python(user.page, code) == list(range(256))
    user.page.click(".brand")
    with user.page.expect_download() as download:
        user.press("Export everything")
    told = served.post("import", download.value.path().read_bytes())
    assert (told["games"]["continued"], told["differing"]) == (1, []), json.dumps(told)
    assert tokens(served.get(game))[-1] == "r3"
