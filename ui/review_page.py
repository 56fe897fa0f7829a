"""A review as one HTML page that needs nothing else: no script, no font and no network."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..engine.analysis.grades import GRADES
from ..engine.analysis.report import MOST_FINDINGS, Decision, Review
from ..engine.board import board_text
from .terminal.reviewing import command_for

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")  # Okabe and Ito's, safe for colour-blind eyes
MOST_SWINGS = 5
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def review_page(review: Review, file: str) -> str:
    return TEMPLATES.get_template("review.html").render(
        review=review,
        findings=review.findings()[:MOST_FINDINGS],
        swings=review.luckiest(MOST_SWINGS),
        graph=Graph(review),
        board=lambda decision: board_text(review.view(decision), review.record.seat_names()),
        command=lambda decision: command_for(decision, file),
        grades=GRADES,
        colours=COLOURS,
    )


class Graph:
    """Places in the SVG. Time runs by decisions, so that a long deal is one step."""

    width, height, left, right, top, bottom = 880, 300, 48, 860, 20, 280

    def __init__(self, review: Review) -> None:
        self.review = review
        moments = sorted({token for line in review.graph for token, _ in line})
        self.steps = {token: step for step, token in enumerate(moments)}
        self.low, self.high = 0.0, 1.0
        if review.in_points:
            values = [value for line in review.graph for _, value in line]
            self.low, self.high = 4 * (min(values, default=0) // 4), 4 * (max(values, default=0) // 4 + 1)

    def x(self, token: int) -> float:
        return round(
            self.left + (self.right - self.left) * self.steps[token] / max(1, len(self.steps) - 1), 1
        )

    def y(self, value: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * (value - self.low) / (self.high - self.low), 1)

    def levels(self) -> list[tuple[str, float]]:
        """The label and the height of each grid line."""
        levels = (self.low + (self.high - self.low) * quarter / 4 for quarter in range(5))
        return [(format(level, ".0f" if self.review.in_points else ".0%"), self.y(level)) for level in levels]

    def points(self, line: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{self.x(token)},{self.y(value)}" for token, value in line)

    def after(self, decision: Decision) -> tuple[float, float]:
        """Where the player's line is once the decision is made."""
        token = decision.index + 1
        return self.x(token), self.y(dict(self.review.graph[decision.seat])[token])
