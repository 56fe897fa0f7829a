from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from ...bots.factory import HUMAN, is_program
from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import parse_seat, seat_name
from ...engine.analysis.hints import adviser
from ...engine.follow.game import Following
from ...engine.follow.masking import known_seats
from ...engine.formats.record import Record
from ..terminal.arguments import at_option, check_keeps_source, is_file, open_game, weights_option
from ..terminal.console import Keyboard, warn
from ..terminal.following import ME, FollowRepl
from ..terminal.saving import SaveFile, beside
from ..terminal.seating import is_bot, opponent
from ..terminal.signals import orderly_exit


@click.command("follow")
@click.argument("source", metavar="GAME|FILE")
@click.option("--me", metavar="SEAT", help="Your seat, p1 to p4 in starting order (p1; with --bot, none).")
@click.option("--bot", "bot_options", multiple=True, metavar="SEAT=BOT", help="A bot takes that seat.")
@click.option("--save", metavar="FILE", help="Where to save (the record itself, or GAME-DATE.kbz).")
@click.option("--no-hints", is_flag=True, help="Give a hint only when asked for one.")
@weights_option
@at_option
def command(
    source: str,
    me: str | None,
    bot_options: tuple[str, ...],
    save: str | None,
    no_hints: bool,
    weights: str | None,
    at: int | None,
) -> None:
    """Follow a game on a real table, with hints.

    You enter what is dealt or rolled and what everyone does. FILE is a record or a position to go on from.
    """
    record, seed = open_game(source, at)
    if seed is not None:
        raise KibitzError("a real table deals for itself, so `follow` takes no seed")
    players = record.ruleset.core.players
    own = None if me is None else parse_seat(me, players)
    if own is not None:
        others = {seat: name for seat, name in record.names.items() if seat == own or name.lower() != ME}
        record = replace(record, names={own: ME} | others)
    if own is None:
        own = next((seat for seat, name in record.names.items() if name.lower() in (ME, HUMAN)), None)
    specs = _bot_specs(bot_options, players) or _saved_bots(record, own)
    if own in specs and me is None:
        own = None
    elif own in specs:
        raise KibitzError(f"{me} cannot be both your seat and a bot's")
    if own is None and not specs:
        own = _likely_seat(record)
    game = Following(replace(record, names=record.names | specs), own, specs)
    hint_bot = adviser(weights=weights)
    hint_bot._remark(record.ruleset)  # refuses weights of another game before anything is typed
    with orderly_exit(), ExitStack() as stack:
        file = stack.enter_context(closing(_save_file(save, source, record, is_cut=at is not None)))
        bots = {}
        for seat, spec in specs.items():
            bots[seat] = opponent(spec, None)
            stack.callback(bots[seat].close)
        repl = FollowRepl(game, bots, file, Keyboard())
        repl.adviser, repl.hinting = hint_bot, not no_hints
        repl.run()


def _save_file(save: str | None, source: str, record: Record, is_cut: bool) -> SaveFile:
    """A record that `--at` has cut short goes on in a new file, so that its later moves are kept."""
    check_keeps_source(source, save, is_cut)
    if save or (is_file(source) and not is_cut):
        return SaveFile(save or beside(source))
    return SaveFile.new(Path(f"{record.ruleset.name}-{date.today()}.kbz"))


def _bot_specs(options: tuple[str, ...], players: int) -> dict[int, str]:
    specs = {}
    for option in options:
        name, _, spec = option.partition("=")
        if not spec or len(name.strip()) > 2:
            raise KibitzError(f"--bot cannot be {quoted(option)}: write SEAT=BOT, such as p2=level5")
        seat = parse_seat(name, players)
        if seat in specs:
            raise KibitzError(f"{seat_name(seat)} is given two bots")
        specs[seat] = spec
    return specs


def _saved_bots(record: Record, own: int | None) -> dict[int, str]:
    named = {seat: name for seat, name in record.names.items() if is_bot(name) and seat != own}
    for seat, name in named.items():
        if is_program(name):
            warn(
                f"Opening a file never starts a program: enter the moves of {seat_name(seat)}, or give --bot."
            )
    return {seat: name for seat, name in named.items() if not is_program(name)}


def _likely_seat(record: Record) -> int:
    """The seat whose cards the file knows; in a position of an open game, the one to move."""
    state = record.replay()
    known = known_seats(state)
    if not record.moves and state.actor in known:
        return state.actor or 0
    return known[0] if known else 0
