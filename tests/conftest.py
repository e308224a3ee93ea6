import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    """The folder of third-party test data, which cannot be shipped with the project."""
    folder = os.environ.get("TERMSERVER_TEST_DATA")
    if not folder:
        pytest.skip("needs third-party data: set TERMSERVER_TEST_DATA")
    return Path(folder)
