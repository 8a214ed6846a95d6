import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from web.signing import sign

# The tests already run one to a core, and these libraries' own threads spin while they wait for one.
os.environ.update(OPENCV_FOR_THREADS_NUM="1", OPENBLAS_NUM_THREADS="1")
gc.set_threshold(50_000)  # by default, 4% of the time goes on searching young objects for cycles

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whichever of our modules have been imported, and has no setting to
# stop it. The examples would then change with the order of the tests, and with any edit to the code.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test reads the user's real config or touches their data."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _sign_in_this_process():
    """The same code, without a new process for each of the many daemons."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("web.certificate._sign", sign)
        yield


@pytest.fixture
def toy_table(tmp_path):
    from tests.support.toy import open_table

    with open_table(tmp_path / "data") as table:
        yield table
