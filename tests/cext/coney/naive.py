"""Placement, payment and scoring, word for word as the rules have them, on a dict of cells."""

from itertools import product

from tests.cext.coney.tables import COLOURS


def grid_of(player, cards):
    rows = enumerate((player["row1"], player["row2"], player["row3"]), 1)
    return {(r, c): cards.get(name) for r, row in rows for c, name in enumerate(row, 1) if name != "."}


def is_term(card, term, joker):
    if card is None or term == "hutch":
        return card is None and term == "hutch"
    if term in COLOURS:
        return card.colour == term or (joker and card.colour == "wild")
    facts = {"any": True, "male": card.sex == "m", "female": card.sex == "f", "logo": card.logo != ""}
    return facts.get(term, term in (card.colour, f"vp{card.vp}", card.when, card.second_when, card.logo))


def matches(card, filter, owner, joker=False):
    own = {"same": owner.colour}
    return any(all(is_term(card, own.get(term, term), joker) for term in terms) for terms in filter)


def in_scope(grid, cell, scope):
    def sees(rows, columns):
        adjacent, diagonal = rows + columns == 1, rows == columns == 1
        row, column = rows == 0 < columns, columns == 0 < rows
        near = {"adj": adjacent, "diag": diagonal, "around": adjacent or diagonal}
        return (near | {"row": row, "col": column, "line": row or column, "farm": True})[scope]

    return [card for (r, c), card in grid.items() if sees(abs(r - cell[0]), abs(c - cell[1]))]


def open_cells(grid):
    def is_open(cell):
        spans = (max(axis) - min(axis) for axis in zip(cell, *grid, strict=True))
        return cell not in grid and in_scope(grid, cell, "adj") and max(spans) < 3

    return set(filter(is_open, product(range(5), repeat=2))) if grid else {(1, 1)}


def holds(rule, owner, neighbours):
    rabbits = [card for card in neighbours if card]
    count = sum(matches(card, rule.filters[0], owner, rule.name in ("min", "only")) for card in rabbits)
    verdicts = {"no": count == 0, "max": count <= rule.number, "only": count == len(rabbits)}
    return verdicts.get(rule.name, count >= rule.number)


def may_place(grid, cell, card, hutch="neighbours"):
    after = grid | {cell: card}
    if hutch == "neighbours" and None in in_scope(grid, cell, "adj"):
        return True
    for rule in card.rules:
        if not holds(rule, card, in_scope(after, cell, "adj")) and (grid or rule.name != "min"):
            return False
    for other, owner in grid.items():
        for rule in owner.rules if owner and in_scope({cell: card}, other, "adj") else ():
            helps = rule.name == "min" and matches(card, rule.filters[0], owner, True)
            harmless = {"no": not matches(card, rule.filters[0], owner), "only": holds(rule, owner, [card])}
            harmless["max"] = harmless["no"]
            if not (holds(rule, owner, in_scope(after, other, "adj")) or helps or harmless.get(rule.name)):
                return False
    return True


def payments(cost, stock, exact=False):
    def is_legal(paid):
        gaps = [given - cost.count(kind) for kind, given in zip("HCP", paid, strict=True)]
        short, spare = sum(max(0, -gap) for gap in gaps), sum(max(0, gap) for gap in gaps)
        return spare == 2 * short + cost.count("A") and not (exact and short)

    legal = filter(is_legal, product(*(range(min(held, 12) + 1) for held in stock)))
    return {"pay-" + ("h" * h + "c" * c + "p" * p or "nothing") for h, c, p in legal}


def count_for(grid, cell, form):
    """The count for each filter of an ability of the card in that cell."""
    seen = in_scope(grid, cell, form.scope) if form.scope else []
    return [sum(matches(card, each, grid[cell]) for card in seen) for each in form.filters]


def goods_of(grid, cell, form):
    """What an effect gives without an exchange."""
    times = {"gain": 1, "swap": 0}.get(form.name)
    return form.goods * (count_for(grid, cell, form)[0] if times is None else times)


def plain_goods(grid, cell, when):
    card = grid[cell]
    forms = [form for time, form in card.abilities if time == when] if card and card.joint != "or" else []
    return "".join(goods_of(grid, cell, form) for form in forms)


def coupons_of(grid, cell, stored, stock):
    points = [coupon(grid, cell, form, stored, stock) for when, form in grid[cell].abilities if when == "end"]
    return max([0, *points]) if grid[cell].joint == "or" else sum(points)


def coupon(grid, cell, form, stored, stock):
    counts = count_for(grid, cell, form)
    whole = {r for r, _ in grid} >= {1, 3} and {c for _, c in grid} >= {1, 3}
    times = {
        "per": lambda: counts[0],
        "if": lambda: counts[0] >= form.number,
        "none": lambda: counts[0] == 0,
        "sets": lambda: min(counts),
        "colours": lambda: len({card.colour for card in in_scope(grid, cell, form.scope) if card} - {"wild"}),
        "at": lambda: whole and form.place == ("corner", "edge", "centre")[cell.count(2)],
        "store": lambda: len(stored) // form.every,
        "storeset": lambda: min(map(stored.count, "HCP")),
        "stock": lambda: [*stock, sum(stock)]["HCPA".index(form.kind)] // form.every,
    }
    return form.value * times[form.name]()


def score_sheet(player, cards):
    grid, stock = grid_of(player, cards), [player["hay"], player["carrots"], player["pellets"]]
    rabbits = {cell: card for cell, card in grid.items() if card}
    logos = [card.logo for card in rabbits.values() if card.logo]
    coupons = {cell: player["stored"].get(card.id, "") for cell, card in rabbits.items()}
    return {
        "rabbits": sum(card.vp for card in rabbits.values()),
        "coupons": sum(coupons_of(grid, cell, stored, stock) for cell, stored in coupons.items()),
        "logos": sum([0, 0, 0, 2, 4, 6, 6, 6, 6, 6][logos.count(logo)] for logo in set(logos)),
        "stock": sum(stock) // 3,
        "reserve": -2 * len(player["reserve"]),
    }
