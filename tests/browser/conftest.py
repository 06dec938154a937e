import pytest

from tests.browser.people import Hall
from tests.support import sites
from tests.support.chromium import chromium


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, so that Django's own tests can follow in the same process."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site():
    with sites.laptop() as site:
        yield site


@pytest.fixture(scope="module")
def signed_in(browser, site):
    """The first organiser's cookies."""
    with Hall(browser, site) as hall:
        return hall.first_organiser().page.context.storage_state()


@pytest.fixture
def hall(browser, site):
    with Hall(browser, site) as hall:
        yield hall


@pytest.fixture
def organiser(hall, signed_in):
    return hall.organiser(storage_state=signed_in)
