from itertools import count

import pytest

from termserver.progress import Progress
from termserver_loaders import rf2
from tests.rf2_package import Package, write_files


@pytest.fixture
def read_rf2(tmp_path):
    """Reads packages, each given as a Package, as bytes by file name, or as a path."""
    numbers = count()

    def path_of(package):
        files = package.files() if isinstance(package, Package) else package
        return (
            write_files(tmp_path / f"package{next(numbers)}.zip", files) if isinstance(files, dict) else files
        )

    return lambda *packages, **options: rf2.read([*map(path_of, packages)], Progress(), **options)
