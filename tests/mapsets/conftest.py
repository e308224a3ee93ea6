import uuid

import pytest

from tests.mapsets.clinic import JANUARY, JULY, write_csv, write_release


@pytest.fixture(scope="session")
def clinic(lasting_client, tmp_path_factory):
    """Both releases. Tests add map sets, and change nothing else."""
    client, folder = lasting_client(), tmp_path_factory.mktemp("clinic")
    for time in ("20250101", "20250701"):
        client.load("rf2", write_release(folder, time), train="termvec")
    return client


class Job:
    """A map set of its own, on January's release."""

    def __init__(self, clinic, folder):
        self.name, self.folder = f"codes-{uuid.uuid4().hex[:8]}", folder
        self.mapset, self.in_july = (clinic.on(release).mapset(self.name) for release in (JANUARY, JULY))

    def run(self, *rows, on=None, header=("code", "text"), **options):
        path = write_csv(self.folder / f"{uuid.uuid4().hex}.csv", header, rows)
        return (on or self.mapset).map_file(path, "text", "code", **options)

    def decide(self, *rows, on=None):
        """Each row has a code, a decision, and perhaps a target and a comment."""
        path = write_csv(
            self.folder / "decisions.csv", ["source_code", "decision", "target", "comment"], rows
        )
        report = (on or self.mapset).review_import(path, reviewer="Ada")
        assert not report.bad_rows, report.bad_rows

    def workbook(self, on=None, **options):
        path = self.folder / f"{uuid.uuid4().hex}.xlsx"
        (on or self.mapset).review_export(path, **options)
        return path

    def __getitem__(self, code):
        (row,) = [row for row in self.mapset.rows() if row.source_code == code]
        return row


@pytest.fixture
def job(clinic, tmp_path):
    return Job(clinic, tmp_path)
