import pytest

from tests.web.preparing.test_building import settled


@pytest.fixture
def builder(served, browse):
    """A page that is open on the builder's fresh draft."""
    page = browse(served.link + "build")
    settled(page)
    return page
