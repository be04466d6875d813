import shutil

import pytest


@pytest.fixture
def copy_of(warehouse):
    """Give `warehouse` the content of one that a module shares."""

    def copy_of(shared):
        warehouse.path.parent.mkdir(exist_ok=True)
        shutil.copy(shared.path, warehouse.path)
        return warehouse

    return copy_of
