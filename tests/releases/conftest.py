import pytest

from tests.rf2_package import Package

ASTHMA, GOUT, ECZEMA, RASH = 195967001, 90560007, 43116000, 271807003


@pytest.fixture
def january(tmp_path):
    package = Package("20250101")
    package.concept(ASTHMA, "Asthma")
    package.concept(GOUT, "Gout")
    package.concept(ECZEMA, "Eczema")
    return package.write(tmp_path / "january.zip")


@pytest.fixture
def july(tmp_path):
    """Renames asthma, retires gout, adds rash and moves eczema under it."""
    package = Package("20250701")
    package.concept(ASTHMA, "Bronchial asthma", synonyms=["Asthma"])
    package.concept(GOUT, "Gout", active=False)
    package.concept(RASH, "Rash")
    package.concept(ECZEMA, "Eczema", parents=[RASH])
    return package.write(tmp_path / "july.zip")


@pytest.fixture
def owners_of_tables(sql):
    """The releases and models that have tables, against those that are published."""

    def read(client):
        query = r"""
            select array(select distinct substring(tablename from '_([rm]\d+)$') from pg_tables
                         where schemaname = 'termserver' and tablename ~ '_[rm]\d+$') as stored,
                   array(select 'r' || release_id from termserver.release
                         union select 'm' || unnest(termserver._published_models())) as published
        """
        (row,) = sql(client, query)
        return set(row["stored"]), set(row["published"])

    return read
