"""A random release, kept as plain Python values beside the RF2 package that holds it."""

from collections import namedtuple
from decimal import Decimal

from termserver import snomed
from termserver.sctid import Component, make_id
from tests.rf2_package import Package

Row = namedtuple("Row", "active module time")
Concept = namedtuple("Concept", "code defined row")
Description = namedtuple("Description", "id concept term type language preferred acceptable row")
Link = namedtuple("Link", "source type value group")  # The value is a code, or a Concrete.
Concrete = namedtuple("Concrete", "value")
Member = namedtuple("Member", "refset concept fields row")

WORDS = ["heart", "hearing", "attack", "acute", "renal", "rent", "lung", "100%", "a_b", "2"]
TIMES = ["20200131", "20210731", "20250101", ""]
DIALECTS = {"en-us": snomed.US_ENGLISH, "en-gb": snomed.GB_ENGLISH}
TYPES = {"fsn": snomed.FSN, "syn": snomed.SYNONYM, "def": snomed.DEFINITION}
MODULES = [snomed.CORE_MODULE, snomed.MODEL_MODULE]
ASSOCIATIONS = [snomed.SAME_AS, snomed.REPLACED_BY, snomed.WAS_A, snomed.POSSIBLY_EQUIVALENT_TO]
VALUES = [Decimal(5), Decimal("5.0"), Decimal("-2.5"), Decimal(500), "heart attack", "Heart", True, False]
MAP_TARGETS = ["J45", "J45.9", "J4", "K45.9", ""]


class World:
    def __init__(self, random, size=45):
        self.random, self.package = random, Package(root=False)
        self.concepts, self.descriptions, self.links, self.members = {}, [], [], []
        codes = [make_id(1000 + number, Component.CONCEPT) for number in range(size)]
        random.shuffle(codes)
        self.attributes, self.simple_refset, self.map_refset = codes[:3], codes[3], codes[4]
        self.retired, self.live = codes[-6:], codes[:-6]
        statuses = [snomed.PRIMITIVE, snomed.DEFINED]
        metadata = [snomed.IS_A, *MODULES, *ASSOCIATIONS, *TYPES.values(), *DIALECTS.values(), *statuses]

        for code in [snomed.ROOT, *metadata, *codes]:
            self._concept(code)
        for code in metadata:
            self._link(code, snomed.IS_A, snomed.ROOT)
        for position, code in enumerate(self.live):
            earlier = [snomed.ROOT, *self.live[:position]]
            for parent in set(random.choices(earlier, k=random.choice([1, 1, 2, 3]))):
                self._link(code, snomed.IS_A, parent)
            self._attributes(code)
        self._link(self.live[15], snomed.IS_A, self.live[30])  # Makes a cycle in some worlds.
        self._members()

    def _row(self, active=None):
        active = self.random.random() < 0.8 if active is None else active
        return Row(active, self.random.choice(MODULES), self.random.choice(TIMES))

    def _concept(self, code):
        concept = Concept(code, self.random.random() < 0.4, self._row(code not in self.retired))
        self.concepts[code] = concept
        self.package.concept(code, defined=concept.defined, **concept.row._asdict())
        self._description(code, "fsn", self._row(active=True))
        for _ in range(self.random.randrange(4)):
            self._description(code, self.random.choice(["syn", "syn", "def"]), self._row())

    def _description(self, code, type, row):
        random = self.random
        term = " ".join(random.sample(WORDS, random.randint(1, 3))).capitalize() + " (finding)" * (
            type == "fsn"
        )
        marks = {refset: random.randrange(3) if row.active else 2 for refset in DIALECTS.values()}
        preferred, acceptable = ([refset for refset in marks if marks[refset] == mark] for mark in (0, 1))
        id, language = (
            make_id(1000 + len(self.descriptions), Component.DESCRIPTION),
            random.choice(["en", "en", "sv"]),
        )
        self.package.description(
            code, term, TYPES[type], language, preferred, acceptable, id, **row._asdict()
        )
        self.descriptions.append(Description(id, code, term, type, language, preferred, acceptable, row))

    def _attributes(self, code):
        random = self.random
        for _ in range(random.randrange(9)):
            value = random.choice(self.live) if random.random() < 0.7 else Concrete(random.choice(VALUES))
            self._link(
                code, random.choice(self.attributes), value, random.randrange(3), random.random() < 0.85
            )

    def _link(self, source, type, value, group=0, active=True):
        link = Link(source, type, value, group)
        if link in self.links:
            return
        row = {"group": group, "active": active}
        if isinstance(value, Concrete):
            self.package.concrete_value(source, written(value.value), type, **row)
        else:
            self.package.relationship(source, value, type, **row)
        if active:
            self.links.append(link)

    def _members(self):
        random, everything = self.random, self.live + self.retired
        for code in random.sample(everything, 20):
            self._member(self.simple_refset, code)
        for code in random.sample(everything, 25):
            self._member(
                self.map_refset, code, mapGroup=random.randint(1, 3), mapTarget=random.choice(MAP_TARGETS)
            )
        for code in self.retired:
            for refset in random.sample(ASSOCIATIONS, 3):
                self._member(refset, code, targetComponentId=random.choice(everything))

    def _member(self, refset, code, **fields):
        member = Member(refset, code, fields, self._row())
        self.package.member(refset, code, **member.row._asdict(), **fields)
        self.members.append(member)


def written(value):
    """A concrete value, as both RF2 and ECL write it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else f"#{value}"
