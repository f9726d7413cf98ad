import pytest


@pytest.fixture(scope="session")
def outline(library):
    return library._using(lambda snapshot: snapshot.outline("asl"))
