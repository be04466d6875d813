import pytest


@pytest.fixture
def copy(built, copy_of):
    """A copy of the module's `built` warehouse, to write to."""
    return copy_of(built)
