"""A user with a thumb."""

import math
import time

from tests.ui.web.driving import User

PAUSE = 0.4  # seconds before a thumb that means it taps the same spot again
# Waits until nothing is on its way, scrolls or glides.
AT_REST = """async () => {
  for (let calm = 0, last; calm < 3; last = scrollY) {
    await new Promise(requestAnimationFrame);
    const glides = document.querySelector(".board")?.getAnimations({subtree: true}).length;
    calm = scrollY === last && !glides && !document.querySelector("[aria-busy=true]") ? calm + 1 : 0;
  }
}"""
# A point at which a tap reaches the node, if there is one on the screen.
POINT = """(node) => {
  const {x, y, width, height} = node.getBoundingClientRect();
  const tries = [[.5, .5], [.5, .85], [.15, .5], [.85, .5], [.5, .15], [.15, .85], [.05, .5]];
  return tries.map(([across, down]) => [x + across * width, y + down * height]).find((point) =>
    document.elementFromPoint(...point)?.closest(".clickable, button, a, label, summary") === node);
}"""
# For each node, whether its middle and its upper and lower parts are on the screen, and under no panel.
IN_SIGHT = """(nodes) => nodes.map((node) => {
  const {x, y, width, height} = node.getBoundingClientRect();
  const part = (each) => each?.closest(".pinned, .turn > *, .board");
  const hit = (down) => document.elementFromPoint(x + width / 2, y + down * height);
  return [.15, .5, .85].every((down) => part(hit(down)) === part(node));
})"""


class Thumb(User):
    """`taps` counts. With `echo`, a function that gives seconds, every tap comes again that much later."""

    taps, echo = 0, None
    _last, _session = (math.inf, math.inf), None

    def rest(self):
        self.page.evaluate(AT_REST)

    def tap(self, target, times=1):
        """Scrolls if it must. Gives the point."""
        thing = (self.page.locator(target) if isinstance(target, str) else target).first
        thing.wait_for()
        self.rest()
        point = thing.evaluate(POINT)
        for block in () if point else ("center", "start", "end"):
            thing.evaluate("(node, block) => node.scrollIntoView({block, behavior: 'instant'})", block)
            if point := thing.evaluate(POINT):
                break
        assert point, f"{target} cannot be reached"
        for _ in range(times):
            self.tap_at(point)
        return point

    def tap_at(self, point):
        if math.dist(point, self._last) < 50:
            self.rest()
            time.sleep(PAUSE)
        self._last, self.taps, now = point, self.taps + 1, time.time()
        self._touch(point, now)
        if self.echo:
            time.sleep(gap := self.echo())
            self._touch(point, now + gap)  # its own stamp, since a busy machine oversleeps

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name, exact=True))

    def play(self, token):
        """Enters one move, by its thing or things on the board, or by its button."""
        with self.changing():
            for _ in range(3):  # a source, a target, and a button
                self.tap(f'.board .lit[data-moves~="{token}"], .choices [data-move="{token}"]')
                self.rest()
                if not self.page.locator(".board .picked").count():
                    break

    def in_sight(self, selector):
        self.rest()
        return self.page.eval_on_selector_all(selector, IN_SIGHT)

    def _touch(self, point, stamp):
        self._session = self._session or self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": stamp + 0.02 * (not points)}
            self._session.send("Input.dispatchTouchEvent", event)
