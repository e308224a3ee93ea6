"""Whatever happens to a package, it loads or is refused with an InputError."""

import random
import zipfile
from contextlib import suppress

import pytest

from termserver import snomed
from termserver.errors import InputError
from termserver.loading import rows
from termserver.loading.numbering import number
from termserver.loading.oddities import oddities
from tests.loaders.samples import ASTHMA, sample, tables, zipped
from tests.rf2_package import Package

EXAMPLES = 60
ODD_BYTES = [b"", b"\t", b"\n", b"\r", b'"', b" ", b"*", b"-1", b"0", b"9" * 20, b"\xff", b"\0"]


def cut_short(data, chance):
    return data[: chance.randrange(len(data))]


def flip_a_bit(data, chance):
    place = chance.randrange(len(data))
    return data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]


def splice(data, chance):
    start = chance.randrange(len(data))
    return data[:start] + chance.choice(ODD_BYTES) + data[start + chance.choice([0, 1, 30]) :]


def on_cells(change):
    def damage(data, chance):
        lines = [line.split(b"\t") for line in data.splitlines()]
        change(lines, chance.choice(lines), chance.randrange(len(lines[0])), chance)
        return b"".join(b"\t".join(line) + b"\r\n" for line in lines)

    return damage


@on_cells
def drop_a_column(lines, line, column, chance):
    for cells in lines:
        del cells[column]


@on_cells
def drop_a_line(lines, line, column, chance):
    lines.remove(line)


@on_cells
def replace_a_cell(lines, line, column, chance):
    line[column] = chance.choice(chance.choice([ODD_BYTES, *lines]))


@on_cells
def fill_a_column(lines, line, column, chance):
    value = chance.choice([b"", b"0", line[column]])
    for cells in lines[1:]:
        cells[column] = value


BYTE_DAMAGE = [cut_short, flip_a_bit, splice]
TEXT_DAMAGE = [*BYTE_DAMAGE, drop_a_column, drop_a_line, replace_a_cell, fill_a_column]


def test_damaged_files_give_rows_that_can_be_stored_or_an_input_error(read_rf2):
    chance, loaded = random.Random(1), 0
    for _ in range(EXAMPLES):
        files = sample().files()
        for name in chance.sample(list(files), chance.choice([1, 1, 2])):
            files[name] = chance.choice(TEXT_DAMAGE)(files[name], chance)
        with suppress(InputError):
            release = number(read_rf2(files))
            list(oddities(release))
            for make in (rows.nodes, rows.terms, rows.descriptions, rows.concrete_values, rows.members):
                make(release)
            assert snomed.ROOT in rows.concepts(release)["code"]
            assert not release.concepts["name"].has_nulls()
            loaded += 1
    assert 0 < loaded < EXAMPLES


@pytest.mark.parametrize("nested", [False, True])
def test_a_damaged_zip_gives_the_same_rows_or_an_input_error(read_rf2, tmp_path, nested):
    chance, whole, expected = random.Random(2), zipped(sample().files()), tables(read_rf2(sample()))
    for _ in range(EXAMPLES):
        data = chance.choice(BYTE_DAMAGE)(whole, chance)
        (tmp_path / "damaged.zip").write_bytes(zipped({"inner.zip": data}) if nested else data)
        with suppress(InputError):
            assert tables(read_rf2(tmp_path / "damaged.zip")) == expected


@pytest.mark.parametrize("fault", ["renamed", "swallowed by a comment"])
def test_a_file_that_the_zips_index_has_lost_is_not_passed_over(read_rf2, tmp_path, fault):
    data = bytearray(zipped(sample().files()))
    last_entry = data.rindex(b"PK\x01\x02")
    if fault == "renamed":
        data[data.index(b"der2_", last_entry)] = ord("e")
    else:
        comment_length = data.rindex(b"PK\x01\x02", 0, last_entry) + 32
        data[comment_length + 1] = 1
    (tmp_path / "damaged.zip").write_bytes(data)
    with pytest.raises(InputError, match="its index does not match"):
        read_rf2(tmp_path / "damaged.zip")


def test_damaged_package_information_is_named(read_rf2, tmp_path):
    delta = Package("20250201", root=False, form="Delta")
    delta.concept(ASTHMA, active=False)
    files = delta.files() | {"release_package_information.json": b'{"deltaFromDate": "20250101"}'}
    (tmp_path / "delta.zip").write_bytes(zipped(files, zipfile.ZIP_STORED).replace(b"FromDate", b"fromDate"))
    with pytest.raises(InputError, match=r"information\.json: it is damaged"):
        read_rf2(tmp_path / "delta.zip", base=read_rf2(sample()).source)
