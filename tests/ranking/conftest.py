import pytest
import scipy.optimize  # noqa: F401  It loads a BLAS of its own, which must be there to be limited.
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On matrices this small, BLAS threads only wait for each other, and they spin while they wait."""
    with threadpool_limits(1):
        yield
