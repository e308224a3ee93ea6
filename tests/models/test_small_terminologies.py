import gzip

import pytest

import termserver
from termserver.files import lines


@pytest.mark.parametrize("rows", ["A,Asthma\n", "A,Asthma\nB,Back pain\nC,?\n"])
def test_a_flat_list_gets_word_vectors_and_a_reason_for_no_text2node(ts, tmp_path, rows):
    (tmp_path / "flat.csv").write_text(f"code,name\n{rows}")
    ts.load("table", tmp_path / "flat.csv", train="snomed2vec,node2vec")
    assert ts.map("asthma attack", model="snomed2vec")[0].concept_code == "A"
    with pytest.raises(termserver.InputError, match="no relationships"):
        ts.train("text2node")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["notes.txt", "notes.txt.gz"])
def test_a_corpus_reads_the_same_however_it_was_saved(tmp_path, monkeypatch, encoding, name):
    monkeypatch.setattr(lines, "_SAMPLE_BYTES", 100)
    notes = ["Fiebre y dolor torácico, según él.\n"] * 20
    with (gzip.open if name.endswith("gz") else open)(tmp_path / name, "wb") as file:
        file.write("".join(notes).replace("\n", "\r\n").encode(encoding))
    assert [line.lstrip("\ufeff") for line in lines.read_lines(tmp_path / name)] == notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK\x03\x04\x00\x00\x08", "not plain text"), (b"a " * 600_000, "line 1: over")],
    ids=["binary", "endless"],
)
def test_a_corpus_that_is_not_lines_of_text_is_refused(tmp_path, content, cause):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(termserver.InputError, match=cause):
        list(lines.read_lines(tmp_path / "notes"))
