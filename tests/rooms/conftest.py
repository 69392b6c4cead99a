import pytest

from tests.rooms.hall import Hall


@pytest.fixture
def hall(server):
    with Hall(server) as hall:
        yield hall
