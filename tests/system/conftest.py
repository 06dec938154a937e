import pytest

from tests.support.sites import Site


@pytest.fixture
def site():
    """An empty installation that is not running."""
    with Site() as site:
        yield site
