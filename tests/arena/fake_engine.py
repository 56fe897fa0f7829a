"""A pig engine that holds after one roll: `fake_engine.py FOLDER FAULT`.

It writes its pid and all that it is told into the folder. It commits its fault only as p1, or only in its
first processes if the fault is at the handshake, so that other games show a restarted engine at work.
"""

import os
import sys
import time

folder, fault = sys.argv[1:]
starts = sum(name.startswith("heard") for name in os.listdir(folder))  # noqa: PTH208
heard = os.open(f"{folder}/heard.{os.getpid()}", os.O_WRONLY | os.O_CREAT)


def say(text):
    os.write(1, text.encode("latin-1") + b"\n")


def hang():
    if helper := os.fork():
        os.close(os.open(f"{folder}/helper.{helper}", os.O_CREAT))
    time.sleep(200)
    os._exit(0)


def misbehave():
    os.write(2, b"last words \x1b[31m\xff\n")
    if fault == "crash":
        sys.exit(3)
    elif fault == "signal":
        os.kill(os.getpid(), 9)
    elif fault == "orphan":  # its helper keeps the pipes open
        sys.exit(4) if os.fork() else hang()
    elif fault == "mute":
        os.close(1)
        hang()
    elif fault == "hang":
        hang()
    elif fault == "chatter":
        while True:
            say("info string thinking")
            time.sleep(0.01)
    elif fault.startswith("flood"):
        text = b"x" * 9999 + (b"x" if fault == "flood-line" else b"\n")
        while True:
            os.write(2 if fault == "flood-errors" else 1, text)
    elif fault == "waits":  # for as long as a file exists
        while os.path.exists(f"{folder}/gate"):  # noqa: PTH110
            time.sleep(0.01)
    elif fault == "slow":
        time.sleep(0.1)
    elif fault.startswith("plays-"):
        say(f"bestmove {fault.removeprefix('plays-')}")


for line in sys.stdin:
    os.write(heard, line.encode())
    words = line.split()
    if words == ["ugi"]:
        if fault == "handshake" and starts < 2:
            hang()
        if fault == "options":
            say("option name Skill Level type spin default 1 min -2 max 20")
            say("option name SearchSeed type spin default 500 min 100 max 999")
            say("option name Style type combo default Calm var Calm var Very Bold")
            say("option name Ponder type check default false\noption name Book type string default")
        say("id name Fake\r\n\nugiok\r")
    elif words == ["isready"]:
        say("readyok")
    elif words == ["uginewgame"]:
        is_first = False
    elif words[0] == "position":
        position = words
        is_first = is_first or "moves" not in words
    elif words[0] == "go":
        if is_first:
            misbehave()
        answer = "bestmove " + ("HOLD" if position[-1] in ("*2", "*3", "*4", "*5", "*6") else "roll")
        say(f"{answer}\nbestmove none" if fault == "twice" else answer)
    elif words == ["quit"]:
        if fault == "saves":
            say("info string saving " + "." * 200_000)
            time.sleep(1)
        os.write(heard, b"exit\n" * (fault == "saves"))
        hang() if fault == "deaf" else sys.exit()
