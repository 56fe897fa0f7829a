import pytest

from tests.ui.site.hosting import SITE, Host, adapt, open_page
from tests.ui.web.conftest import browser  # noqa: F401 (a fixture)
from tests.ui.web.driving import HASTY, PHONE, User

collect_ignore_glob = [] if SITE else ["test_*.py"]  # `make test-site` builds the site, and runs them


@pytest.fixture
def host():
    with Host() as host:
        yield host


@pytest.fixture
def visit(browser, host):  # noqa: F811
    """A function that opens a tab as a `User`. All tabs are of one browser, with the first one's bounds."""
    errors = []
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        context.add_init_script(
            "if (location.host) try { Object.assign(localStorage, {pace: 0, taps: 'all'}) } catch {}"
        )
        context.on("weberror", lambda fault: errors.append(fault.error.stack or fault.error.message))

        def open_tab(bounds=HASTY):
            if not context.pages:
                adapt(context, bounds)
            return User(open_page(context, host.address), host.address)

        open_tab.context = context
        yield open_tab
    assert errors == []
