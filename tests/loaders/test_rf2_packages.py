"""Finding the files: archives, folders and names."""

import zipfile

import pytest

from termserver.errors import InputError
from termserver.progress import Progress
from termserver_loaders import rf2
from termserver_loaders.rf2 import archives
from tests.loaders.samples import names, sample, tables, zipped
from tests.rf2_package import Package, write_files


def renamed(rename):
    return {rename(name): data for name, data in sample().files().items()}


def unreadable(form):
    return dict.fromkeys(sample(form=form).files(), b"Reading this would be an error.")


FORMS = {
    "all three forms": unreadable("Full") | sample().files() | unreadable("Delta"),
    "Full and Delta": sample(form="Full").files() | unreadable("Delta"),
    "no folders": renamed(lambda name: name.rpartition("/")[2]),
    "backslashes": renamed(lambda name: name.replace("/", "\\")),
    "zip in a zip": {"inner/release.ZIP": zipped({"again.zip": zipped(sample().files())})},
    "macOS litter": sample().files()
    | {"__MACOSX/sct2_Concept_a.txt": b"\0", "._a.zip": b"\0", "._sct2_Concept.txt": b"\0"},
    "beta": renamed(lambda name: name.replace("/sct2", "/xsct2").replace("/der2", "/xder2")),
    "UK": renamed(lambda name: name.replace("Snapshot_INT", "UKCLSnapshot_GB1000000")),
    "AU": renamed(lambda name: name.replace("-en_INT", "-en-AU_AU1000036")),
    "IPS": renamed(lambda name: name.replace("Snapshot_INT", "IPSSnapshot_IPST")),
    "no release type": renamed(lambda name: name.replace("Snapshot", "").lstrip("/")),
    "named anything": {f"der2_{index}.txt": data for index, data in enumerate(sample().files().values())},
    "upper case": renamed(str.upper),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_package_gives_the_same_tables(read_rf2, form):
    assert tables(read_rf2(FORMS[form])) == tables(read_rf2(sample()))


def test_a_folder_and_single_files(read_rf2, tmp_path):
    folder, expected = sample().write(tmp_path / "release"), tables(read_rf2(sample()))
    assert tables(read_rf2(folder)) == expected
    assert tables(read_rf2(*folder.rglob("*.txt"))) == expected


def test_several_packages_in_one_zip(read_rf2):
    extension = Package(root=False, form="Delta")
    extension.concept(1001, "Added")
    files = renamed(lambda name: f"base/{name}") | {
        f"more/{name}": data for name, data in extension.files().items()
    }
    assert names(read_rf2(files))[1001] == "Added"


@pytest.mark.parametrize("claims_utf8", [False, True])
def test_names_that_are_not_utf8(read_rf2, tmp_path, claims_utf8):
    marker = "é" if claims_utf8 else "@@"
    data = zipped(renamed(lambda name: f"dossier{marker}/{name}"))
    (tmp_path / "odd.zip").write_bytes(data.replace(f"dossier{marker}".encode(), b"dossier\xe9\xe9"))
    assert tables(read_rf2(tmp_path / "odd.zip")) == tables(read_rf2(sample()))


def test_nothing_is_written_where_an_archive_points(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")
    inner = zipped(renamed(lambda name: f"{tmp_path}/{name}"))
    path = write_files(tmp_path / "in/release.zip", {"../inner.zip": inner})
    assert len(names(rf2.read([path], Progress()))) == 4
    assert set(tmp_path.rglob("*")) == {path, path.parent}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped(sample().files())[:-300], r"release\.zip: it is damaged or cut short"),
        (zipped(sample().files(), zipfile.ZIP_STORED).replace(b"Asthma", b"Astmha"), "Description.*damaged"),
        (zipped(sample().files()).replace(b"Terminology", b"", 1), "bytes are missing"),
        (b"<html>Please log in</html>", "damaged"),
        (zipped({"Readme.txt": b""}), "holds no RF2 files"),
        (zipped(sample().files(), zipfile.ZIP_BZIP2), "Unzip it and load the folder"),
    ],
    ids=["truncated", "altered", "gap", "not a zip", "no RF2", "bzip2"],
)
def test_an_archive_that_cannot_be_read(read_rf2, tmp_path, data, message):
    (tmp_path / "release.zip").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_rf2(tmp_path / "release.zip")


def test_a_missing_path_and_a_file_of_another_kind(read_rf2, tmp_path):
    with pytest.raises(InputError, match="absent: No such file"):
        read_rf2(tmp_path / "absent")
    (tmp_path / "hp.obo").write_text("format-version: 1.2\n")
    with pytest.raises(InputError, match="not an RF2 header"):
        read_rf2(tmp_path / "hp.obo")


def test_the_limit_on_nesting(read_rf2):
    files = sample().files()
    for _ in range(archives.MAX_NESTING - 1):
        files = {"inner.zip": zipped(files)}
    assert len(names(read_rf2(files))) == 4
    with pytest.raises(InputError, match="zips inside each other"):
        read_rf2({"inner.zip": zipped(files)})


@pytest.mark.parametrize(("limit", "value"), [("MAX_EXPANDED_BYTES", 3000), ("MAX_ENTRIES", 3)])
def test_the_limits_on_size(read_rf2, monkeypatch, limit, value):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(InputError, match="the limit of"):
        read_rf2(sample())
