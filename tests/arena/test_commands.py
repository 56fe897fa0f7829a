"""`match`, `tournament` and `report`, as a user types them."""

import csv
import json
import re
from html.parser import HTMLParser

import numpy as np
import pytest
from scipy.stats import ttest_rel

from kibitz.arena.manifest import make_manifest
from kibitz.arena.plan import read_plan
from kibitz.arena.referee import Forfeit, Result
from kibitz.arena.tally import Tally
from kibitz.bots.cores import pool_size
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from tests.arena.support import PIG, figures, logged, plan, played
from tests.support import FIXTURES

TOML = f'game = "{PIG}"\nbots = ["uct:nodes=30", "random", "greedy"]\ngames = 20\nseed = 1\n'


def test_a_match_reports_its_bots_in_the_order_given(kibitz):
    report = json.loads(kibitz("match connect-four random uct:nodes=200 --games 19 --jobs 1 --json"))
    weak, strong = report["bots"]
    assert (report["games"], weak["name"], strong["name"]) == (20, "random", "uct:nodes=200")
    assert weak["win_share"] + strong["win_share"] == pytest.approx(1)
    assert weak["win_share_ci"][1] < 0.5 < strong["win_share_ci"][0]


def test_an_sprt_stops_a_match_and_stays_stopped(kibitz, tmp_path):
    line = f"match {PIG} greedy random --sprt 0,50 --jobs 1 --out out"
    text = kibitz(line)
    games = len(logged(tmp_path / "out"))
    assert "H1 accepted: greedy leads" in text
    assert kibitz(line) == text == kibitz("report out")
    assert games == len(logged(tmp_path / "out")) < 2000


def test_an_sprt_counts_the_same_games_in_whatever_order_they_finish(tmp_path):
    played(tmp_path, games=400)
    tallies = [Tally(make_manifest(plan(games=400, sprt={"elo1": 100}))) for _ in range(2)]
    for tally, results in zip(tallies, (logged(tmp_path), logged(tmp_path)[::-1]), strict=True):
        for result in results:
            tally.add(result)
    assert figures(tallies[0]) == figures(tallies[1])
    assert figures(tallies[0])["games"] < 400


def test_the_figures_of_a_small_tournament_match_a_count_by_hand():
    tally = Tally(make_manifest(plan(games=4)))
    games = [([12, 0], [10, 4]), ([12, 0], [12, 2]), ([6, 6], [6, 6]), ([0, 12], None)]
    for number, (shares, scores) in enumerate(games):
        forfeit = None if scores else Forfeit(0, "crash", "exited", "")
        place = {"table": ("random", "greedy"), "deal": number // 2, "rotation": number % 2}
        tally.add(Result(**place, shares=shares, scores=scores, moves="", forfeit=forfeit))
    report = figures(tally)
    assert [(bot["win_share"], bot["mean_score"], bot["forfeits"]) for bot in report["bots"]] == [
        (2.5 / 4, (10 + 2 + 6) / 3, 0),
        (1.5 / 4, (4 + 12 + 6) / 3, 1),
    ]
    assert [seat["win_share"] for seat in report["seats"]] == [2.5 / 4, 1.5 / 4]
    assert [seat["win_share"] for seat in report["bots"][0]["seats"]] == [0.75, 0.5]
    assert report["cross_table"] == [[None, 2.5 / 4], [1.5 / 4, None]]


def test_a_tournament_without_a_finished_game_has_no_figures():
    report = figures(Tally(make_manifest(plan())))
    assert {report["bots"][0][key] for key in ("win_share", "mean_score", "elo", "elo_ci")} == {None}


def test_report_repeats_the_tournament_and_can_move_the_anchor(kibitz, tmp_path):
    (tmp_path / "t.toml").write_bytes((TOML + 'anchor = "random"').replace("\n", "\r\n").encode("utf-16"))
    report = json.loads(kibitz("tournament t.toml --out out --jobs 1 --json"))
    assert report == json.loads(kibitz("report out --json"))
    assert (report["games"], [bot["games"] for bot in report["bots"]]) == (60, [40] * 3)
    elos = [bot["elo"] for bot in report["bots"]]
    moved = [bot["elo"] for bot in json.loads(kibitz("report out --json --anchor greedy"))["bots"]]
    assert elos[1] == 0
    assert moved == pytest.approx([elo - elos[2] for elo in elos])


def test_any_game_can_be_exported_as_a_record(kibitz, tmp_path):
    kibitz("match leduc random greedy --games 6 --jobs 1 --out out")
    kibitz("report out --games-csv games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [row["p1"] for row in rows] == ["random", "greedy"] * 3
    for row in rows:
        record = Record.parse(kibitz(f"report out --record {row['game']}"))
        assert record.seat_names() == [row["p1"], row["p2"]]
        assert record.replay().scores == [int(row["p1_score"]), int(row["p2_score"])]
    assert "there is no game 7; valid: 1 to 6" in kibitz("report out --record 7", status=2)
    assert "this command also uses out/games.msgpack" in kibitz(
        "report out --csv out/games.msgpack", status=2
    )


@pytest.mark.parametrize("option", ["--csv", "--games-csv", "--html"])
def test_an_output_replaces_its_own_kind_and_nothing_else(kibitz, tmp_path, option):
    played(tmp_path / "out")
    (tmp_path / "notes").write_text("name,games\nmine,3\n")
    assert "would be lost" in kibitz(f"report out {option} notes", status=2)
    assert (tmp_path / "notes").read_text() == "name,games\nmine,3\n"
    for _ in range(2):
        kibitz(f"report out {option} mine")
    assert "also uses both" in kibitz("report out --csv both --html both", status=2)


def test_a_pool_has_at_most_61_workers_on_windows(monkeypatch):
    assert pool_size(100) == 100
    monkeypatch.setattr("sys.platform", "win32")
    assert (pool_size(100), pool_size(8)) == (61, 8)


def test_all_games_export_at_once_and_replace_nothing_else(kibitz, tmp_path):
    kibitz("match leduc random greedy --games 10 --jobs 1 --out out")
    for _ in range(2):
        kibitz("report out --records games")
    files = sorted((tmp_path / "games").iterdir())
    assert [file.read_text() for file in files] == [kibitz(f"report out --record {n}") for n in range(1, 11)]
    files[0].unlink()
    files[5].write_text(files[5].read_text() + "# my note")
    assert "game-06.kbz holds something else" in kibitz("report out --records games", status=2)
    assert (files[0].exists(), files[5].read_text().endswith("my note")) == (False, True)


@pytest.mark.parametrize("players", [1, 3])
def test_points_by_category_are_those_of_the_score_sheets(kibitz, tmp_path, players):
    game = f"floriferous:players={players}"
    report = played(tmp_path, game=game, bots=["greedy", "random"], games=6, mode="gauntlet")
    kibitz("report . --records games")
    sheets = {"greedy": [], "random": []}
    for file in (tmp_path / "games").iterdir():
        record = Record.read(file)
        for name, sheet in zip(record.seat_names(), record.replay().score_sheet(), strict=False):
            sheets[name].append(sheet)
    greedy = report["bots"][0]
    assert [part["name"] for part in greedy["categories"]] == list(sheets["greedy"][0])
    for part in greedy["categories"]:
        own, other = (np.mean([sheet[part["name"]] for sheet in sheets[name]]) for name in sheets)
        assert (part["points"], part["lead"]) == pytest.approx((own, own - other))
    assert sum(part["lead"] for part in greedy["categories"]) == pytest.approx(greedy["score_lead"])
    assert "By category" in kibitz("report .")


def test_a_forfeited_game_of_the_sample_log_is_a_record_with_its_reason(kibitz, tmp_path):
    (tmp_path / "sample").symlink_to(FIXTURES / "tournament-1")
    text = kibitz("report sample --record 4")
    assert "# p1 forfeits: it played 'resign'" in text
    assert Record.parse(text).seat_names() == ["quitter", "greedy"]


def test_solo_bots_are_compared_deal_by_deal(kibitz, tmp_path):
    report = json.loads(
        kibitz("match floriferous:players=1 greedy random --games 9 --jobs 1 --out out --json")
    )
    scores = np.array([result.scores[0] for result in logged(tmp_path / "out")]).reshape(9, 2)
    greedy = report["bots"][0]
    assert (report["games"], greedy["games"], greedy["win_share"], greedy["elo"]) == (18, 9, None, None)
    assert greedy["mean_score"] == pytest.approx(scores[:, 0].mean())
    assert greedy["score_lead_ci"] == pytest.approx(list(ttest_rel(*scores.T).confidence_interval()))
    assert "Lead" in kibitz("report out --html page.html")
    assert Page((tmp_path / "page.html").read_text()).tags.count("circle") == 2


def test_stand_in_data_is_named_in_every_output(kibitz, tmp_path):
    stand_in = load("floriferous:players=3").stand_in
    assert "stand-in" in stand_in
    assert stand_in in kibitz("match floriferous:players=3 random random random --games 3 --out out --jobs 1")
    kibitz("report out --html page.html --csv table.csv")
    assert stand_in in Page((tmp_path / "page.html").read_text()).texts
    assert next(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))["stand_in"] == "yes"


def test_a_tournament_is_never_resumed_or_replayed_against_other_cards(kibitz, tmp_path):
    cards, path = load("floriferous").ruleset.cards, tmp_path / "cards"
    path.write_text(cards)
    line = "match floriferous:cards=cards random random --games 2 --jobs 1 --out out"
    text = kibitz(line)
    assert load("floriferous").ruleset.cards_digest in text
    path.write_bytes(cards.replace("\n", "\r\n").encode())
    assert kibitz(line) == text
    path.write_text(cards.replace("F01", "F99"))
    assert "the cards' digest was" in kibitz(line, status=2)
    assert "made with other cards" in kibitz("report out --record 1", status=2)
    assert kibitz("report out") == text


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= dict(attrs).keys()

    def handle_data(self, data):
        self.texts.append(data)


def test_names_stay_text_in_every_output(kibitz, tmp_path):
    names = ["<script>alert(1)</script>", "=SUM(A1,A2)", "[bold]x[/] :smile: $title"]
    played(tmp_path, bots=[{"bot": "random", "name": name} for name in names])
    text = kibitz("report . --html page.html --csv table.csv --games-csv games.csv")
    page = Page((tmp_path / "page.html").read_text())
    assert all(name in text and name in page.texts for name in names)
    assert page.tags.count("circle") == 3
    assert not {"script", "link", "src", "href"} & {*page.tags, *page.attributes}
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))
    assert [row["name"] for row in rows] == [names[0], "'=SUM(A1,A2)", names[2]]
    assert not re.search('[,"]=', (tmp_path / "games.csv").read_text())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("match pig random", "pig has 2 seats, so it needs as many bots, not 1"),
        ("match pig random gredy", "unknown bot 'gredy'"),
        ("match pig random human", "only in `play`"),
        ("match pig random random --games 0", "games cannot be '0'"),
        ("match pig:seed=3 random random --seed 4", "there are two seeds"),
        ("match pig random random --sprt 5", "--sprt takes two ratings"),
        ("match pig random random --sprt nan,5", "--sprt takes two ratings"),
        ("match pig random random --timeout nan", "'nan' is not a valid number"),
        ("match pig random random --sprt 0,5 --alpha nan", "'nan' is not a valid number"),
        ("match pig random random --sprt 5,0", "elo0 below elo1"),
        ("match pig random random --alpha 0.1", "need --sprt"),
        ("match pig random random --increment 5", "an increment needs a clock"),
        ("match pig random random --scheduler nonsense://", "cannot reach a Dask scheduler"),
        ("report nowhere", "nowhere holds no tournament"),
        ("tournament none.toml --out out", "cannot read none.toml"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(kibitz, line, message):
    assert message in kibitz(line, status=2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("games", "rounds", "t.toml: line 3: rounds is not a field; valid: game, bots, games"),
        ("games = 20", "", "games is missing"),
        ("20", "2.5", "games cannot be '2.5'"),
        ('"random"', '"random', "a quotation mark is not closed"),
        ('"random"', '{bot = "random", name = "greedy"}', "two entrants are called 'greedy'"),
        ('"random"', '{bot = "uct", options = {Hash = 1}}', "only a ugi: bot takes options"),
        ("seed = 1", "format = 3", "has format 3"),
        ("seed = 1", 'mode = "swiss"', "valid: gauntlet, round-robin"),
        ("seed = 1", 'anchor = "best"', "no entrant is called 'best'"),
        ("seed = 1", "[sprt]", "an SPRT needs a single table"),
    ],
)
def test_a_mistake_in_the_file_is_named_before_anything_is_written(kibitz, tmp_path, old, new, message):
    (tmp_path / "t.toml").write_text(TOML.replace(old, new), encoding="utf-8")
    assert message in kibitz("tournament t.toml --out out", status=2)
    assert not (tmp_path / "out").exists()


def test_a_file_from_a_word_processor_is_the_same_tournament(tmp_path):
    typeset = TOML.replace('"random"', "\u201crandom\u201d").replace("games ", "games\u00a0")
    (tmp_path / "plain.toml").write_text(TOML, encoding="utf-8")
    (tmp_path / "typeset.toml").write_text(typeset, encoding="utf-8")
    assert read_plan(tmp_path / "typeset.toml") == read_plan(tmp_path / "plain.toml")
