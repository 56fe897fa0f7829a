"""Nets that know one's own cards."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kibitz.bots import make_bot
from kibitz.bots.weights import shipped
from kibitz.cext.coney.ruleset import Coney
from kibitz.engine import load
from kibitz.ui.web import adapting
from tests.ui.web.asking import BOT, PERSON, Client, refusal
from tests.ui.web.driving import HASTY, PHONE, eventually, serving
from tests.ui.web.tapping import Thumb

BRIEF = replace(HASTY, adapting_minutes=0.1, match_games=2, match_nodes=2)
WISH = {"game": "floriferous", "variant": "own-3"}
STONES = "floriferous:players=3,stones=r1c1"


@pytest.fixture
def specs(monkeypatch):
    """Those of the bots that the table has made."""
    made = []
    monkeypatch.setattr(
        "kibitz.ui.web.seats.make_bot", lambda spec, seed: (made.append(spec), make_bot(spec, seed))[1]
    )
    return made


def served(client, game):
    return [each["variant"] for each in client.get(f"cards/{game}").json()["variants"] if each["hasNet"]]


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_net_is_adapted_from_the_page_across_a_restart_and_used_once_it_has_won(
    browser, tmp_path, specs, monkeypatch
):
    judge = adapting.verdict
    monkeypatch.setattr(adapting, "verdict", lambda *match: (True, judge(*match)[1]))  # two games are luck
    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        with serving(tmp_path, BRIEF) as (address, _), Client(address) as client:
            client.post("cards/coney/upload", content=Coney.generated_cards(1))
            page.goto(f"{address}#/cards/coney")
            Thumb(page, address).tap(page.get_by_role("button", name="Adapt the net"))
            expect(page.locator(".adapting progress")).to_be_visible()
            assert client.post("adapting", json={"game": "coney", "variant": "own-3"}).status_code == 409
            eventually(lambda: client.get("adapting").json()["done"] > 0, seconds=200)
            before = client.get("adapting").json()
            assert served(client, "coney") == []
            page.goto("about:blank")
        with serving(tmp_path, BRIEF) as (address, _), Client(address) as client:
            assert client.get("adapting").json()["done"] >= before["done"]
            page.goto(f"{address}#/cards/coney")
            expect(page.locator(".adapting")).to_contain_text("has won its match", timeout=300_000)
            expect(page.locator(".nets")).to_have_text(
                "Your net plays for 2 players with your own cards.Remove"
            )
            for own in (True, False):
                client.advance(client.create("coney", [BOT, PERSON], own_cards=own), 0)
    assert ["weights=" in spec for spec in specs] == [True, False]


@pytest.mark.slow
def test_a_run_that_is_stopped_stays_stopped_and_a_net_that_loses_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(adapting, "verdict", lambda *match: (False, ""))
    bounds = replace(BRIEF, adapting_minutes=0.02, match_games=3)
    with serving(tmp_path, bounds) as (address, _), Client(address) as client:
        client.post("cards/floriferous/upload", content=STONES)
        client.post("adapting", json=WISH)
        assert client.delete("adapting").json()["stage"] == "stopped"
    with serving(tmp_path, bounds) as (address, _), Client(address) as client:
        assert client.get("adapting").json()["stage"] == "stopped"
        client.post("adapting", json=WISH)
        eventually(lambda: client.get("adapting").json()["stage"] not in ("training", "match"), seconds=300)
        told = client.get("adapting").json()
        assert (told["stage"], told["result"], served(client, "floriferous")) == ("lost", "", [])


@pytest.mark.parametrize(
    ("players", "share", "score", "has_won"),
    [(2, 0.51, 0, True), (2, 0.5, 99, False), (3, 0.4, 0, True), (1, 0, 31, True), (1, 1, 29, False)],
)
def test_a_match_is_won_by_more_than_a_fair_share_or_alone_by_points(players, share, score, has_won):
    old = {"spec": "old", "games": 9, "win_share": 0.5, "mean_score": 30}
    report = {"bots": [old, old | {"spec": "new", "win_share": share, "mean_score": score}]}
    assert adapting.verdict(report, "new", players)[0] == has_won


def test_an_added_net_serves_the_games_that_it_was_trained_for_until_it_is_removed(client, specs):
    net = shipped(load("white-castle").ruleset).path.read_bytes()
    assert client.post("nets/white-castle", content=net).is_success
    assert "built-in-2" in served(client, "white-castle")
    client.advance(client.create("white-castle", [PERSON, BOT]), 0)
    client.post("nets/white-castle/remove", json={"variant": "built-in-2"})
    client.advance(client.create("white-castle", [PERSON, BOT]), 0)
    assert ["weights=" in spec for spec in specs] == [True, False]
    for content, cause in (
        (net, "for white-castle, not for coney"),
        (net[:999], "damaged"),
        (b"", "damaged"),
    ):
        told = refusal(client.post("nets/coney", content=content))[1]
        assert (cause in told, str(client.folder) in told) == (True, False)
    assert (served(client, "coney"), list((client.folder / "nets").glob(".*"))) == ([], [])


@pytest.mark.parametrize("wish", [WISH, WISH | {"game": "coney:cards=deck.csv"}, WISH | {"game": "pig"}])
def test_adapting_takes_only_a_game_that_the_table_offers(client, wish):
    assert client.post("adapting", json=wish).status_code == 400
    assert client.get("adapting").json()["stage"] == ""
