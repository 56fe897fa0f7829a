"""What every refusal of a position owes a player."""

import re

QUOTED = re.compile(r"(?<!\w)'[^']*'")
JARGON = re.compile(
    r"\w\.[a-z]|[\[\]{}=`_]|\b[sdo]-(left|middle|right)|-(taken|deck|order|used|turned)|row\d"
)


def assert_plain_words(error):
    """No cause names a field or shows a list. Only the user's own words, which it quotes, may."""
    for cause in error.causes:
        assert not JARGON.search(QUOTED.sub("", re.sub(r"\(\w+ \w+ die to \S+\)", "", cause))), cause
