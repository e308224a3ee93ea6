"""Small RF2 packages, written row by row.

    package = Package()  # Holds the root. An extension is Package(root=False, module=...).
    package.concept(195967001, "Asthma", synonyms=["Bronchial asthma"])
    package.member(447562003, 195967001, mapGroup=1, mapTarget="J45.9")
    path = package.write(tmp_path / "release.zip")  # Or a folder, without the suffix.

Every method also takes `active`, `time` and `module`, and returns the row's id. A row with no id gets
one made from its content, so a later package that repeats the call holds a later version of the same row.
"""

import uuid
import zipfile
from collections import defaultdict

from termserver import snomed
from termserver.sctid import Component, make_id

FILE_NAMES = {
    "concept": "Terminology/sct2_Concept_{}",
    "description": "Terminology/sct2_Description_{}-en",
    "relationship": "Terminology/sct2_Relationship_{}",
    "concrete_value": "Terminology/sct2_RelationshipConcreteValues_{}",
    "language": "Refset/der2_cRefset_Language{}-en",
}


class Package:
    def __init__(self, time="20250101", module=snomed.CORE_MODULE, root=True, form="Snapshot"):
        self.time, self.module, self.form = time, module, form
        self.rows = defaultdict(list)
        if root:
            self.concept(snomed.ROOT, "SNOMED CT Concept", parents=[], tag="SNOMED RT+CTV3")

    def concept(
        self, code, name=None, parents=(snomed.ROOT,), synonyms=(), tag="disorder", defined=False, **row
    ):
        """With a name, also its FSN, synonyms and is-a rows; the last are active if the concept is."""
        status = snomed.DEFINED if defined else snomed.PRIMITIVE
        self._add("concept", code, {"definitionStatusId": status}, **row)
        if name is not None:
            still_active = row | {"active": True}
            preferred = {"preferred": [snomed.US_ENGLISH], **still_active}
            self.description(code, f"{name} ({tag})", type=snomed.FSN, **preferred)
            self.description(code, name, **preferred)
            for synonym in synonyms:
                self.description(code, synonym, acceptable=[snomed.US_ENGLISH], **still_active)
            for parent in parents:
                self.relationship(code, parent, **row)
        return code

    def description(
        self, concept, term, type=snomed.SYNONYM, language="en", preferred=(), acceptable=(), id=None, **row
    ):
        id = id or _id(Component.DESCRIPTION, concept, term, language)
        fields = {"conceptId": concept, "languageCode": language, "typeId": type, "term": term}
        self._add("description", id, fields | {"caseSignificanceId": snomed.CASE_INSENSITIVE}, **row)
        for refsets, acceptability in [(preferred, snomed.PREFERRED), (acceptable, snomed.ACCEPTABLE)]:
            for refset in refsets:
                member = {"refsetId": refset, "referencedComponentId": id, "acceptabilityId": acceptability}
                self._add("language", _uuid(refset, id), member, **row)
        return id

    def relationship(self, source, destination, type=snomed.IS_A, **row):
        return self._attribute("relationship", source, {"destinationId": destination}, type, **row)

    def concrete_value(self, source, value, type, **row):
        """`value` as RF2 writes it: #500, or text in double quotes."""
        return self._attribute("concrete_value", source, {"value": value}, type, **row)

    def member(self, refset, component, pattern="", id=None, active=True, time=None, module=None, **own):
        """A member with its own fields, in a file whose name holds `pattern`, such as "cis"."""
        fields = {"refsetId": refset, "referencedComponentId": component, **own}
        table = f"Refset/der2_{pattern}Refset_R{refset}{{}}"
        return self._add(table, id or _uuid(fields), fields, active, time, module)

    def depends_on(self, needed, **row):
        times = {"sourceEffectiveTime": self.time, "targetEffectiveTime": self.time}
        id = _uuid(needed, row.get("module", self.module))
        return self.member(snomed.MODULE_DEPENDENCY, needed, "ss", id, **times, **row)

    def files(self):
        """The content of each file, by its path in the package."""
        files = {}
        for table, rows in self.rows.items():
            name = FILE_NAMES.get(table, table).format(self.form)
            lines = [rows[0].keys(), *(row.values() for row in rows)]
            text = "".join("\t".join(map(str, line)) + "\r\n" for line in lines)
            files[f"{self.form}/{name}_INT_{self.time}.txt"] = text.encode()
        return files

    def write(self, path):
        return write_files(path, self.files())

    def _attribute(self, table, source, value, type, group=0, characteristic=snomed.INFERRED, id=None, **row):
        fields = {"sourceId": source, **value, "relationshipGroup": group, "typeId": type}
        fields |= {"characteristicTypeId": characteristic, "modifierId": snomed.EXISTENTIAL}
        return self._add(table, id or _id(Component.RELATIONSHIP, fields), fields, **row)

    def _add(self, table, id, fields, active=True, time=None, module=None):
        row = {"id": id, "effectiveTime": self.time if time is None else time, "active": int(active)}
        self.rows[table].append(row | {"moduleId": module or self.module, **fields})
        return id


def write_files(path, files):
    """Write bytes by relative path, into a zip if `path` ends in .zip and else into a folder."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
    else:
        for name, data in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
    return path


def _uuid(*content):
    return uuid.uuid5(uuid.NAMESPACE_OID, repr(content))


def _id(component, *content):
    return make_id(10**12 + _uuid(*content).int % 10**12, component)
