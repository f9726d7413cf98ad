import pytest

from asl_ref.api.library import workspace_of


@pytest.fixture(scope="session")
def outline(library):
    return workspace_of(library).read(lambda snapshot: snapshot.outline("asl"))
