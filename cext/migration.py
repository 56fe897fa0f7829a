"""Opens what an earlier release stored. docs/files.md says which formats there are."""

from . import registry
from .spec import parse_options


def from_format_1(fen: str) -> str:
    """The spec or FEN that means today what this one meant in a file of format 1.

    A spec leaves out the keys that are at their default, so those whose default has changed are written out.
    """
    spec, *fields = fen.split() or [""]
    name, _, listed = spec.partition(":")
    kind = registry.ruleset_class(name)
    given = parse_options(listed, kind.name, [key.name for key in registry.all_keys(kind)])
    changed = [key for key in kind.keys if key.format_1_default and key.name not in given]
    if not changed:
        return fen
    items = [*filter(None, [listed.strip(",")]), *(f"{key.name}={key.format_1_default}" for key in changed)]
    return " ".join([f"{name}:{','.join(items)}", *fields])
