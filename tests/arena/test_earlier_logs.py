"""Logs that the first release wrote, with its own reports beside them:

kibitz match GAME random random --games 4 --seed 53 --out GAME-match --json > GAME-match/report.json

One of the games of Floriferous is a tie.
"""

import json
import shutil

import pytest
from msgspec.structs import replace

from kibitz.arena.export import record
from kibitz.arena.log import FILE_NAME
from kibitz.arena.manifest import conflict, make_manifest
from kibitz.arena.tally import read_tally
from kibitz.engine import KibitzError
from kibitz.engine.formats.record import Record
from tests.arena.support import figures, logged, plan, played
from tests.support import FIXTURES

OLD_RULES = {"coney": "hutch=self", "floriferous": "win-ties=share"}


@pytest.fixture(params=OLD_RULES)
def game(request):
    return request.param


@pytest.fixture
def folder(game, tmp_path):
    return shutil.copytree(FIXTURES / "format-1" / f"{game}-match", tmp_path / "out")


def assert_holds(report, earlier):
    """Every figure of the earlier report is in this one."""
    if isinstance(earlier, dict):
        for key in earlier.keys() - {"game"}:
            assert_holds(report[key], earlier[key])
    elif isinstance(earlier, list):
        for now, then in zip(report, earlier, strict=True):
            assert_holds(now, then)
    else:
        assert report == pytest.approx(earlier)


def resumed(folder, game, games):
    seed = read_tally(folder).manifest.plan.seed
    return played(folder, game=game, bots=["random", "random"], games=games, seed=seed)


def test_the_log_gives_its_report_and_every_game_replays_to_its_result(game, folder):
    tally = read_tally(folder)
    assert OLD_RULES[game] in figures(tally)["game"]
    assert_holds(figures(tally), json.loads((folder / "report.json").read_text()))
    for bot in figures(tally)["bots"]:
        assert sum(part["points"] for part in bot["categories"]) == pytest.approx(bot["mean_score"])
    for number, result in enumerate(logged(folder), 1):
        end = Record.parse(record(folder, tally, number)).replay()
        assert (end.scores, [12 * share for share in end.win_shares]) == (result.scores, result.shares)


def test_the_same_command_resumes_under_the_rules_that_it_began_with(game, folder, tmp_path):
    before, first_games = (folder / FILE_NAME).read_bytes(), logged(folder)
    resumed(folder, game, 4)
    assert (folder / FILE_NAME).read_bytes() == before
    resumed(folder, game, 8)
    assert OLD_RULES[game] in resumed(folder, game, 12)["game"]
    played(tmp_path / "anew", game=f"{game}:{OLD_RULES[game]}", bots=["random"] * 2, games=12, seed=53)
    assert logged(folder) == first_games + logged(tmp_path / "anew")[4:]


def test_the_new_rules_do_not_go_into_an_old_log_nor_the_old_ones_into_a_new(game, folder, tmp_path):
    new_rules = {"coney": "hutch=neighbours", "floriferous": "win-ties=pawn"}[game]
    with pytest.raises(KibitzError, match=f"the game was .*{OLD_RULES[game]}"):
        resumed(folder, f"{game}:{new_rules}", 8)
    played(tmp_path / "new", game=game, bots=["random", "random"], games=2)
    assert OLD_RULES[game] not in read_tally(tmp_path / "new").manifest.plan.game


def test_another_version_of_kibitz_resumes_unless_a_bot_may_play_differently():
    def from_another_version(bot):
        manifest = make_manifest(plan(bots=["random", bot]))
        return conflict(replace(manifest, kibitz="0.0.1"), manifest)

    assert from_another_version("uct:nodes=9") is None
    assert "'level1' has changed: the version of Kibitz was 0.0.1" in from_another_version("level1")
