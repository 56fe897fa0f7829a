"""python examples/protocol_client.py [GAME] [BOT]

You are p1, and the engine takes the other seats. This program knows no rules, and imports nothing of Kibitz.
"""

import json
import random
import subprocess
import sys

game = sys.argv[1] if sys.argv[1:] else "floriferous"
bot = sys.argv[2] if sys.argv[2:] else "level3"
command = [sys.executable, "-m", "kibitz.engine.ugi"]  # the same as kibitz-ugi
engine = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def send(line):
    print(line, file=engine.stdin, flush=True)


def ask(line, answer="response"):
    send(line)
    for heard in engine.stdout:
        if heard.startswith("info string error"):
            sys.exit(heard.removeprefix("info string ").strip())
        if heard.startswith(answer):
            return heard.removeprefix(answer).strip()
    sys.exit("error: the engine has ended")


def choose(board):
    """A token, or None to take a move back."""
    moves = dict(enumerate(board["moves"], 1))
    print(*board["drawing"], board["note"], board["prompt"] + ":", sep="\n")
    print(*(f"{number:3}  {board['moves'][move]}" for number, move in moves.items()), sep="\n")
    answers = {str(number): move for number, move in moves.items()} | {"undo": None}
    while (typed := input("a number, or undo> ").strip()) not in answers:
        pass
    return answers[typed]


def play():
    sent, mine, told = 0, [], 0  # moves sent, how many came before each of p1's, and turns told
    while True:
        turn = ask("query turn")
        if turn in ("p1", "none"):
            log = json.loads(ask("query log p1"))
            for entry in log[told:]:
                print(f"{entry['actor']}: {entry['text']}")
            told = len(log)
        if turn == "none":
            return
        if turn == "chance":
            odds = ask("query odds").split()
            move = random.choices(odds[::2], list(map(float, odds[1::2])))[0]
        elif turn != "p1":
            move = ask("go", "bestmove")
        elif move := choose(json.loads(ask("query board"))):
            mine.append(sent)
        else:
            back = sent - mine.pop() if mine else 0
            send(f"undo {back}")
            sent, told = sent - back, len(json.loads(ask("query log p1")))
            continue
        send(f"moves {move}")
        sent += 1


with engine:
    ask(f"setoption name Bot value {bot}\nposition fen {game}\nisready", "readyok")
    try:
        play()
    except (EOFError, KeyboardInterrupt):
        sys.exit()
    for side, points in json.loads(ask("query sheet")).items():
        print(side, sum(points.values()), points)
    print("result:", ask("query result"))
