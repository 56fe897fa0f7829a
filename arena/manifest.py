"""A plan, with all else that its results depend on. A log holds the games of one manifest."""

from contextlib import suppress
from importlib.metadata import version
from typing import Annotated

from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import replace

from ..bots.factory import kind_of
from ..cext.errors import KibitzError, quoted
from ..cext.game import Game, load
from ..cext.migration import from_format_1
from ..cext.registry import ruleset_class
from ..cext.spec import typed_spec
from . import entrants
from .luck import luck_net
from .openings import Book, read_book
from .plan import Entrant, Plan
from .schedule import Schedule

FORMAT = 2  # of the log
DEFAULT_SEED = 1
BASELINES = ("random", "greedy", "uct")  # the built-in bots that are as strong in every version
FIXED = ("seed", "mode", "nodes", "movetime", "clock", "increment", "margin", "timeout", "sprt")


class Manifest(Struct, kw_only=True, frozen=True, tag="manifest"):
    format: int = 1  # a resumed log holds manifests of several formats
    began_in_format: int = 1
    plan: Plan  # with the game's canonical spec, and a seed
    title: str
    seats: Annotated[int, Meta(ge=1, le=4)]
    has_winner: bool  # not so in a solo game for points
    stand_in: str
    kibitz: str  # its version
    rules: int
    cards: str  # their digest
    files: dict[str, list[tuple[str, str]]]  # by entrant: the name and digest of each
    openings: list[str] = []  # FENs, which the deals take in turn; none if games start from the beginning
    categories: list[str] = []  # of the game's score sheet

    def schedule(self) -> Schedule:
        return Schedule(self.plan, self.seats)

    def opening(self, deal: int) -> str:
        return self.openings[deal % len(self.openings)] if self.openings else self.plan.game

    def load_game(self) -> Game:
        """The game, if its rules and cards are still those that the tournament began with."""
        game = load(self.plan.game)
        if game.ruleset.rules_version != self.rules:
            raise KibitzError(f"the tournament was made with version {self.rules} of the rules")
        if game.ruleset.cards_digest != self.cards:
            now = game.ruleset.cards_digest
            raise KibitzError(f"the tournament was made with other cards (digest {self.cards}, not {now})")
        return game


def storable(manifest: Manifest) -> Manifest:
    """Msgpack and JSON hold neither the bytes of a path that are not UTF-8, nor numbers beyond 64 bits."""

    def fit(value: object) -> object:
        if isinstance(value, dict):
            return {fit(key): fit(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [fit(item) for item in value]
        if isinstance(value, str):
            return value.encode(errors="surrogateescape").decode(errors="backslashreplace")
        return str(value) if isinstance(value, int) and not -(2**63) <= value < 2**64 else value

    return convert(fit(to_builtins(manifest)), Manifest)


def migrated(manifest: Manifest) -> Manifest:
    if manifest.format > 1:
        return manifest
    game = from_format_1(manifest.plan.game)
    categories = list(ruleset_class(game.partition(":")[0]).categories)
    with suppress(KibitzError):  # the standings do not need a card file that has gone
        game = load(game).spec
    return replace(manifest, format=FORMAT, plan=replace(manifest.plan, game=game), categories=categories)


def under_first_rules(plan: Plan, old: Manifest) -> Plan:
    """The plan with the defaults that held when the log began, where it leaves them to the defaults."""
    if old.began_in_format == 1:
        game = load(from_format_1(typed_spec(plan.game)))
        if game.ruleset.spec == old.plan.game:
            return replace(plan, game=game.spec)
    return plan


def make_manifest(plan: Plan, book: Book | None = None) -> Manifest:
    """`book` is what the plan's `game` names, if that has been read."""
    game, openings, _ = book or read_book(plan.game)
    ruleset = game.ruleset
    seeds = {seed for seed in (plan.seed, game.seed) if seed is not None}
    if len(seeds) > 1:
        raise KibitzError(f"there are two seeds: {plan.seed}, and {game.seed} in the game's spec")
    if plan.sprt and plan.sprt.adjusted and luck_net(ruleset) is None:
        raise KibitzError(f"an adjusted SPRT needs a net to measure luck, and {game.title} has none")
    manifest = Manifest(
        format=FORMAT,
        began_in_format=FORMAT,
        plan=replace(plan, game=ruleset.spec, seed=seeds.pop() if seeds else DEFAULT_SEED),
        title=game.title,
        seats=game.players,
        has_winner=ruleset.core.sides > 1,
        stand_in=game.stand_in,
        kibitz=version("kibitz"),
        rules=ruleset.rules_version,
        cards=ruleset.cards_digest,
        files={entrant.name: entrants.digests(entrant, plan, ruleset) for entrant in plan.bots},
        openings=openings,
        categories=list(ruleset.categories),
    )
    manifest.schedule()  # refuses bots that do not fit the game
    return manifest


def conflict(old: Manifest, new: Manifest) -> str | None:
    """Why the games of `old` cannot count for `new`. More games and more entrants are no reason."""
    if old.plan.game != new.plan.game:
        return f"the game was {old.plan.game}, and is now {new.plan.game}"
    for key, what in (("rules", "rules version"), ("cards", "cards' digest")):
        if getattr(old, key) != getattr(new, key):
            return f"the {what} was {getattr(old, key)}, and is now {getattr(new, key)}"
    if old.openings != new.openings:
        return "the positions that the games start from are not the same, or not in the same order"
    if change := _changed_field(old.plan, new.plan, FIXED):
        return change
    before, after = old.schedule(), new.schedule()
    if after.deals < before.deals:
        return f"games was {old.plan.games}, and cannot be lowered to {new.plan.games}"
    for entrant in old.plan.bots:
        if change := _changed_entrant(entrant, old, new):
            return f"{quoted(entrant.name)} {change}"
    if lost := sorted(before.named_tables() - after.named_tables()):
        return f"there is no longer a table of {', '.join(lost[0])}, in this order"
    return None


def _changed_entrant(entrant: Entrant, old: Manifest, new: Manifest) -> str | None:
    if entrant.name not in new.plan.names:
        return "is no longer an entrant"
    if change := _changed_field(
        entrant, new.plan.bots[new.plan.find(entrant.name)], Entrant.__struct_fields__
    ):
        return f"has changed: {change}"
    if old.kibitz != new.kibitz and not entrant.is_outside and kind_of(entrant.bot) not in BASELINES:
        return f"has changed: the version of Kibitz was {old.kibitz}, and is now {new.kibitz}"
    before, after = set(old.files[entrant.name]), set(new.files[entrant.name])
    # A file that an outside bot names and that was not there at first is its own output.
    changed = before - after if entrant.is_outside else before ^ after
    return f"has changed: the file {min(changed)[0]} is not the same" if changed else None


def _changed_field(old: Struct, new: Struct, keys: tuple[str, ...]) -> str | None:
    for key in keys:
        before, after = (
            "unset" if value is None else value for value in (getattr(old, key), getattr(new, key))
        )
        if before != after:
            return f"{key} was {before}, and is now {after}"
    return None
