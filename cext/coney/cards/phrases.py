"""What is printed on a card, in plain words."""

from collections.abc import Callable

from .vocabulary import Card, Filter, Form

STORES = {"lone": "Lone Hill", "norah": "Norah's", "barn": "Red Barn"}
TIMES = {"now": "at once", "growth": "growth", "end": "end"}
GOODS = {
    "H": ("hay", "hay"),
    "C": ("carrot", "carrots"),
    "P": ("pellet", "pellets"),
    "A": ("resource", "resources"),
    "D": ("deck card", "deck cards"),
    "M": ("card of choice", "cards of choice"),
}
TERMS = {"any": "rabbit", "vp1": "1-VP", "vp2": "2-VP", "vp3": "3-VP", "now": "at-once card", "logo": "logo"}
TERMS |= {
    "growth": "growth card",
    "end": "coupon card",
    "other": "other-colour",
    "same": "same-colour",
} | STORES
SCOPES = {
    "adj": "beside it",
    "diag": "diagonal to it",
    "around": "around it",
    "row": "in its row",
    "col": "in its column",
    "line": "in its row and column",
    "farm": "in the farm",
}
PLACES = {"centre": "in the centre", "edge": "in the middle of an edge", "corner": "in a corner"}


def listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 2 else items)


def amount(count: int, letter: str) -> str:
    return f"{count} {GOODS[letter][count != 1]}"


def goods_text(letters: str) -> str:
    letters = letters.upper()
    return listed([amount(letters.count(each), each) for each in GOODS if each in letters]) or "nothing"


def filter_text(filter: Filter) -> str:
    return " or ".join(" ".join(TERMS.get(term, term) for term in terms) for terms in filter)


def rule_text(rule: Form) -> str:
    """Without the word "neighbours"."""
    lead = {"max": f"at most {rule.number}", "min": f"at least {rule.number}"}.get(rule.name, rule.name)
    return (
        lead if rule.filters[0] == (("any",),) and rule.number else f"{lead} {filter_text(rule.filters[0])}"
    )


def rules_text(card: Card) -> str:
    return ", ".join(map(rule_text, card.rules))


def ability_text(form: Form) -> str:
    what = listed([filter_text(each) for each in form.filters])
    points, where = f"{form.value} VP", SCOPES.get(form.scope, "")
    some = (amount(form.every, form.kind) if form.every > 1 else GOODS[form.kind][0]) if form.kind else ""
    most = f" (holds {form.number}{' of each' * (form.name == 'storeset')})" if form.number else ""
    return {
        "": "",
        "gain": f"gain {goods_text(form.goods)}",
        "each": f"gain {goods_text(form.goods)} per {what} {where}",
        "swap": f"exchange {goods_text(form.price)} for {goods_text(form.goods)}",
        "per": f"{points} per {what} {where}",
        "if": f"{points} for at least {form.number} {what} {where}",
        "none": f"{points} for no {what} {where}",
        "sets": f"{points} per set of {what} {where}",
        "colours": f"{points} per colour {where}",
        "at": f"{points} {PLACES.get(form.place)} of a 3 × 3 farm",
        "store": f"{points} per {some} stored{most}",
        "storeset": f"{points} per stored set of all three resources{most}",
        "stock": f"{points} per {some} in stock",
    }[form.name]


def short_ability_text(form: Form) -> str:
    """As `ability_text`, with letters for goods."""
    if form.name == "swap":
        return f"{form.price} for {form.goods}"
    text = ability_text(form)
    return f"+{form.goods}{''.join(text.partition(' per ')[1:])}" if form.goods else text


def short_rules_text(card: Card) -> str:
    return rules_text(card).replace("at most", "max").replace("at least", "min")


def abilities_at(card: Card, when: str, text: Callable[[Form], str] = ability_text) -> str:
    """What the card does at that time, if anything."""
    joint = "and" if card.joint == "and" else "or, if that is more," if when == "end" else "or"
    return f", {joint} ".join(text(form) for time, form in card.abilities if time == when)


def times_of(card: Card) -> list[str]:
    return list(dict.fromkeys(when for when, _ in card.abilities))


def power_text(card: Card) -> str:
    if not card.when:
        return "no ability"
    powers = "; ".join(f"{TIMES[when]}: {abilities_at(card, when)}" for when in times_of(card))
    return powers + (f", {STORES[card.logo]}" if card.logo else "")


def looks(card: Card) -> str:
    return card.colour + {"m": " male", "f": " female", "": ""}[card.sex]


def card_name(card: Card) -> str:
    return f"{card.id} ({looks(card)}, {card.vp} VP, {card.cost or 'free'})"


def _essentials(card: Card) -> str:
    return f"{looks(card)}, {card.vp} VP, costs {card.cost or 'nothing'}; {power_text(card)}"


def card_text(card: Card) -> str:
    return f"{card.id} ({_essentials(card)})"


def printed_text(card: Card) -> str:
    """All that is printed on the card."""
    rules = f"neighbours: {rules_text(card)}; " if card.rules else ""
    trade = f"trades for {goods_text(card.trade)}" if card.trade else "cannot be traded"
    return f"{_essentials(card)}; {rules}{trade}"
