import random
from contextlib import ExitStack, closing

import click

from ...cext.ruleset import parse_seat
from ...engine.analysis.grades import MISTAKE
from ..terminal.arguments import SEED, at_option, check_keeps_source, is_file, open_game
from ..terminal.autosave import Autosave
from ..terminal.console import Keyboard
from ..terminal.playing import PlayRepl
from ..terminal.seating import plan_seats, take_seat
from ..terminal.signals import orderly_exit


@click.command("play")
@click.argument("source", metavar="GAME|FILE")
@click.option(
    "--against", multiple=True, metavar="BOT", help="A bot or human[:NAME]: one for all, or one each."
)
@click.option("--seat", metavar="N", help="Your seat, from 1 (random).")
@click.option("--seed", type=SEED, metavar="N", help="Fix the deal, the seats and the bots' choices.")
@click.option("--save", metavar="FILE", help="Also save the game there after every move.")
@click.option("--tutor", is_flag=True, help="Be warned before a mistake becomes final.")
@at_option
def command(
    source: str,
    against: tuple[str, ...],
    seat: str | None,
    seed: int | None,
    save: str | None,
    tutor: bool,
    at: int | None,
) -> None:
    """Play a game in the terminal.

    FILE is a record, which is resumed, or a position file. The bots are level1 to level8, best, uct, greedy
    and random; without --against you are asked for a level.
    """
    record, deal = open_game(source, at)
    check_keeps_source(source, save, at is not None)
    seed = deal if deal is not None else seed
    rng, keyboard = random.Random(seed), Keyboard()
    own = None if seat is None else parse_seat(seat, record.ruleset.core.players)
    try:
        plan = plan_seats(record, against, own, rng, keyboard)
    except EOFError:
        return
    with orderly_exit(), ExitStack() as stack:
        saves = stack.enter_context(
            closing(Autosave(source if is_file(source) and at is None else None, save))
        )
        seats = []
        for spec in plan:
            # The deal's seed itself would tell a bot the cards.
            seats.append(take_seat(spec, None if seed is None else rng.getrandbits(63)))
            if bot := seats[-1].bot:
                stack.callback(bot.close)
        game = PlayRepl(record, seats, rng.getrandbits(64) if seed is None else seed, saves, keyboard)
        game.tutor.least = MISTAKE if tutor else None
        game.run()
