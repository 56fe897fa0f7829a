"""Runs the arena's commands for the strength benchmarks, and words their figures."""

import json
import re
import subprocess
import sys


def report_of(*arguments):
    command = [sys.executable, "-m", "kibitz.ui", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def folder_for(out, label):
    return out / re.sub(r"\W+", "-", label)


def figure(bot, key, scale=1, unit=""):
    if bot[key] is None:
        return ""
    low, high = (scale * end for end in bot[f"{key}_ci"])
    return f"{scale * bot[key]:.1f}{unit} ({low:.1f}–{high:.1f})"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
