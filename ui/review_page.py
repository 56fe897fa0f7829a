"""A review as one HTML page that needs nothing else: no script, no font and no network."""

from collections.abc import Iterable, Iterator
from html import escape
from textwrap import shorten

from ..engine.analysis.review import GRADES, MOST_FINDINGS, Decision, Review

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")  # Okabe and Ito's, safe for colour-blind eyes
WIDTH, HEIGHT, LEFT, MARGIN = 880, 300, 48, 20
STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2rem; font-size: 1.2rem; }
svg { width: 100%; height: auto; font-size: 12px; } svg text { fill: currentColor; }
svg line { stroke: #8884; } svg polyline { fill: none; stroke-width: 2.5; stroke-linejoin: round; }
svg .mark text { fill: #fff; font-weight: bold; text-anchor: middle; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; width: 100%; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
td { font-variant-numeric: tabular-nums; } tr:target { background: #fc03; }
.note { opacity: .7; } .better { color: #2a9152; } summary { cursor: pointer; margin-top: 2rem; }
.doubtful { color: #a87b00; } .mistake { color: #dd6b10; } .blunder { color: #dd3333; font-weight: bold; }
"""


def review_page(review: Review) -> str:
    title = escape(f"{review.record.ruleset.title}: review")
    notes = (review.legend(), review.record.ruleset.stand_in, review.remark)
    findings = review.findings()[:MOST_FINDINGS]
    turning = _decisions(review, findings, "point") if findings else f"<p>{review.all_clear()}</p>"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<p>{" &nbsp; ".join(_name(review, player.seat) for player in review.players)}</p>
<h2>{"Expected points" if review.in_points else "Win chance"} over the game</h2>
<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="Each player's prospects over the game">
{"".join(_graph(review, findings))}
</svg>
<h2>Players</h2>
{_players(review)}
<p class="note">{escape(" ".join(filter(None, notes)))}</p>
<h2>Turning points</h2>
{turning}
<h2>Luck</h2>
{_luck(review)}
<details><summary>Every decision</summary>{_decisions(review, review.choices(), "decision")}</details>
</html>
"""


def _name(review: Review, seat: int) -> str:
    return f'<span style="color:{COLOURS[seat]}">●</span>&nbsp;{escape(review.players[seat].name)}'


def _table(headers: Iterable[str], rows: Iterable[Iterable[object]], anchor: str = "") -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{header}</th>" for header in headers)
    body = (
        (f'<tr id="{anchor}{number}">' if anchor else "<tr>")
        + "".join(f"<td>{cell}</td>" for cell in row)
        + "</tr>\n"
        for number, row in enumerate(rows, 1)
    )
    return f'<div class="scroll"><table><tr>{head}</tr>\n{"".join(body)}</table></div>'


def _players(review: Review) -> str:
    rows = ([_name(review, player.seat), *review.cells(player)] for player in review.players)
    return _table(["", "Score", *map(str.capitalize, GRADES), "Lost", "Luck"], rows)


def _decisions(review: Review, decisions: list[Decision], anchor: str) -> str:
    rows = []
    for number, each in enumerate(decisions, 1):
        better = f'<br><span class="better">Better: {escape(each.best_text)}</span>' * (
            each.grade != GRADES[0]
        )
        grade = f'<span class="{each.grade}">{each.grade}</span>'
        rows.append(
            [
                number,
                _name(review, each.seat),
                each.turn,
                grade,
                review.amount(each.loss),
                escape(each.text) + better,
            ]
        )
    return _table(["", "Player", "Turn", "Grade", "Loss", "Move"], rows, anchor)


def _luck(review: Review) -> str:
    rows = [
        [
            *(review.amount(luck, "+") for luck in swing.luck),
            escape(shorten(swing.text, 240, placeholder=" …")),
        ]
        for swing in review.luckiest(5)
    ]
    headers = [*(_name(review, player.seat) for player in review.players), "Chance"]
    return _table(headers, rows) if rows else "<p>Chance made no great difference.</p>"


def _graph(review: Review, findings: list[Decision]) -> Iterator[str]:
    """Time runs by decisions, so that a long deal is one step."""
    moments = sorted({token for line in review.graph for token, _ in line})
    places = {token: place for place, token in enumerate(moments)}
    values = [value for line in review.graph for _, value in line]
    low, high = 0.0, 1.0
    if review.in_points:
        low, high = 4 * (min(values, default=0) // 4), 4 * (max(values, default=0) // 4 + 1)

    def x(token: int) -> float:
        return round(LEFT + (WIDTH - LEFT - MARGIN) * places[token] / max(1, len(moments) - 1), 1)

    def y(value: float) -> float:
        return round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * (value - low) / (high - low), 1)

    for quarter in range(5):
        level = low + (high - low) * quarter / 4
        label = f"{level:.0f}" if review.in_points else f"{level:.0%}"
        yield f'<line x1="{LEFT}" x2="{WIDTH - MARGIN}" y1="{y(level)}" y2="{y(level)}"/>'
        yield f'<text x="{LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{label}</text>\n'
    for colour, line in zip(COLOURS, review.graph, strict=False):
        points = " ".join(f"{x(token)},{y(value)}" for token, value in line)
        yield f'<polyline stroke="{colour}" points="{points}"/>\n'
    for number, each in enumerate(findings, 1):
        at = x(each.index + 1), y(dict(review.graph[each.seat])[each.index + 1])
        yield (
            f'<a class="mark" href="#point{number}"><title>{each.grade}: {escape(each.text)}</title>'
            f'<circle cx="{at[0]}" cy="{at[1]}" r="10" fill="{COLOURS[each.seat]}"/>'
            f'<text x="{at[0]}" y="{at[1] + 4:.1f}">{number}</text></a>\n'
        )
