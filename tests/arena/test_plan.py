import pytest

from kibitz.arena.plan import read_plan
from kibitz.engine import KibitzError, load

STRICT = """game = "pig"
games = 20
bots = ["greedy", {bot = "ugi:./engine  --fast", name = "mine", options = {Skill = 0.5}}]
sprt = {elo1 = 7.5}
"""
TYPED = """Game = pig
GAMES = 20,

[[Bots]]
bot = greedy

[[Bots]]
Bot = ugi:./engine  --fast  # two spaces
name = “mine”
options.Skill = 0.5

[SPRT]
elo1 = 7,5
"""


@pytest.fixture
def plan_of(tmp_path):
    def read(text):
        (tmp_path / "t.toml").write_text(text, encoding="utf-8")
        return read_plan(tmp_path / "t.toml")

    return read


def test_a_tournament_reads_as_people_type_it(plan_of):
    plan = plan_of(TYPED)
    assert plan == plan_of(STRICT)
    assert (plan.bots[1].bot, plan.bots[1].options) == ("ugi:./engine  --fast", {"Skill": 0.5})


@pytest.mark.parametrize("format", ["", "format = 1"])
@pytest.mark.parametrize(("title", "name"), [("The White Castle", "white-castle"), ("Leduc poker", "leduc")])
def test_a_game_may_go_by_its_title(plan_of, format, title, name):
    assert load(plan_of(f'{format}\ngame = "{title}"\nbots = greedy, random\ngames = 2').game).name == name


def test_every_mistake_gets_a_line_with_its_place(plan_of):
    with pytest.raises(KibitzError) as error:
        plan_of(STRICT + "nodes = 10.000\ntimeout = nan\nGames = 30")
    assert [line.partition("t.toml: ")[2] for line in str(error.value).splitlines()] == [
        "line 5: nodes cannot be '10.000', which is ambiguous; if you mean 10000, write that",
        "line 6: timeout cannot be 'nan'; valid: numbers above 0 to 10000000",
        "line 7: games is given twice",
    ]
