"""The text protocol. `loop` and `wire` parse and print; an `Engine` does the work."""

import sys

USAGE = "kibitz-ugi speaks UGI on standard input and output. It takes no arguments: see `kibitz ugi --help`."


def main() -> None:
    """The program `kibitz-ugi`."""
    if sys.argv[1:]:
        asked = sys.argv[1] in ("-h", "--help")
        print(USAGE, file=sys.stdout if asked else sys.stderr)
        sys.exit(0 if asked else 2)
    from .loop import serve

    try:
        serve()
    except KeyboardInterrupt:
        sys.exit(130)
