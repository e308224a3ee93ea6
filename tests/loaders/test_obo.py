import gzip
from datetime import date

import pytest

from termserver.errors import InputError
from termserver.progress import Progress
from termserver_loaders import blocks, obo

ONTOLOGY = r"""format-version: 1.2
data-version: ex/releases/2025-01-16
date: 01:02:2024 10:00
ontology: ex.obo

[Term]
id: EX:1
name: Root: all {of} it! ! a comment

[Typedef]
id: part_of
name: part of
is_a: overlaps

[Term]
name: Ménière\, \"true\" {source="x"}
id: EX:2 ! the id need not come first
alt_id: EX:20
alt_id: EX:1
def: "Says \"so\" ! [really]." [PMID:1]
synonym: "Exact" EXACT layperson []
synonym: "Narrow" NARROW []
synonym: "Unscoped" [EX:curator]
synonym: "Withdrawn" EXACT obsolete_synonym []
broad_synonym: "Old style" []
xref: ICD10\:H81.0 "a description"
xref: Wikipedia:Not well formed
xref: https://example.org/page
is_a: EX:1 {source="x"} ! Root
is_a: EX:3 {gci_relation="part_of", gci_filler="EX:1"}
relationship: part_of EX:1 ! Root

[Term]
id: EX:3
name: obsolete Thing
is_a: EX:1
is_obsolete: true
replaced_by: EX:2
consider: EX:1

[Term]
id: EX:4
"""


@pytest.fixture
def read(tmp_path):
    def read(*files):
        paths = [tmp_path / f"part{index}.obo" for index in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return obo.read(paths, Progress())

    return read


def tables(content):
    return [
        rows.rows()
        for rows in (content.concepts, content.descriptions, content.relationships, content.members)
    ]


def test_terms_become_the_row_model(read):
    content, name = read(ONTOLOGY), 'Ménière, "true"'
    assert content.concepts.rows() == [
        ("EX:1", "Root: all {of} it!", True),
        ("EX:2", name, True),
        ("EX:3", "obsolete Thing", False),
        ("EX:4", "EX:4", True),
        ("EX:20", name, False),
    ]
    assert content.descriptions.filter(concept_code="EX:2").select("term", "type", "active").rows() == [
        (name, "synonym", True),
        ('Says "so" ! [really].', "definition", True),
        ("Exact", "synonym", True),
        ("Narrow", "narrow", True),
        ("Unscoped", "related", True),
        ("Withdrawn", "synonym", False),
        ("Old style", "broad", True),
    ]
    assert content.relationships.select("source_code", "type_code", "destination_code", "active").rows() == [
        ("EX:2", "is_a", "EX:1", True),
        ("EX:3", "is_a", "EX:1", False),
        ("EX:2", "part_of", "EX:1", True),
    ]
    assert content.members.select("component_code", "kind", "refset_code", "target").rows() == [
        ("EX:3", "replacement", "replaced_by", "EX:2"),
        ("EX:3", "alternative", "consider", "EX:1"),
        ("EX:20", "replacement", "replaced_by", "EX:2"),
        ("EX:2", "map", "ICD10", "H81.0"),
        ("EX:2", "map", "Wikipedia", "Not"),
    ]
    assert (content.released, content.edition) == (date(2025, 1, 16), "ex")
    assert content.uri == "http://purl.obolibrary.org/obo/ex.owl"


def test_the_date_tag_stands_in_for_a_version_with_no_date(read):
    assert read(ONTOLOGY.replace("ex/releases/2025-01-16", "4.1")).released == date(2024, 2, 1)


@pytest.mark.parametrize(
    "files",
    [
        [gzip.compress(ONTOLOGY.encode())],
        ["\ufeff" + ONTOLOGY.replace("\n", " \r\n").rstrip()],
        [ONTOLOGY, ONTOLOGY],
    ],
    ids=["gzipped", "windows", "twice"],
)
def test_other_forms_give_the_same_rows(read, files, monkeypatch):
    clean = tables(read(ONTOLOGY))
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 200)
    assert tables(read(*files)) == clean


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", r"no \[Term\] stanza"),
        ("<rdf:RDF/>", r"no \[Term\] stanza"),
        ("[Term]\nid: A:1\n\n[Term]\nname: b\n", "line 4: the term has no id"),
        ("[Term]\nid: A:1\n\nid: A:2\n", "line 4: a second id"),
        ('[Term]\nid: A:1\nsynonym: "open EXACT []\n', "line 3: the text must stand in double quotes"),
        (ONTOLOGY.encode("cp1252"), "line 16: this is not UTF-8"),
        (gzip.compress(ONTOLOGY.encode())[:-30], "damaged or cut short"),
    ],
    ids=range(7),
)
def test_refusals_name_the_line(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_the_human_phenotype_ontology(shared_data):
    content = obo.read([shared_data / "taxonomies/hp.obo.gz"], Progress())
    assert content.concepts["active"].sum() == 19_034
    assert content.relationships.height == 23_392
