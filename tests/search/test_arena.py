import os
import subprocess
import sys

import pytest

FILL = """
import sys
from kibitz.engine import load
from kibitz.search.ismcts import Ismcts
from kibitz.search.uct import Uct

kind, game = {"uct": (Uct, "pig"), "ismcts": (Ismcts, "coney:seed=1")}[sys.argv[1]]
view = load(game).start().view(0)
searches = [kind(view.ruleset, (1 << 18) + 16 * more) for more in range(12)]
for search in searches:
    search.prepare(view, view.legal_moves(), 1)
    search.run(6000)
print(min(search.hashfull for search in searches))
del search, searches
"""


@pytest.mark.parametrize("kind", ["uct", "ismcts"])
def test_a_full_tree_ends_inside_its_arena_at_any_alignment(kind):
    # A large block usually gets pages of its own, whose slack hides an overrun even from AddressSanitizer.
    # With this setting, glibc puts the arenas side by side, and aborts if one has spoilt the next.
    environment = os.environ | {"MALLOC_MMAP_THRESHOLD_": str(1 << 24)}
    done = subprocess.run([sys.executable, "-c", FILL, kind], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) >= 999
