import time
from contextlib import ExitStack

import pytest

from companion.shelf import Shelf
from tests.support.display import DisplayBench
from tests.support.toy import open_table


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path, Shelf(tmp_path), "free-table", monotonic=time.monotonic) as table:
        yield table


@pytest.fixture
def fit_display(table):
    with ExitStack() as stack:

        def fit(**more):
            bench = DisplayBench(table, **more)
            stack.callback(bench.link.close)
            return bench

        yield fit
