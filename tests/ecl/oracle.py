"""Random expressions, each made together with its meaning, by plain loops over sets.

It shares nothing with the product, not even the parser. A constraint is (text, set of codes); a refinement
or a filter is (text, predicate).
"""

import operator
import re
from fnmatch import fnmatchcase

from termserver import snomed
from tests.ecl.world import (
    ASSOCIATIONS,
    DIALECTS,
    MAP_TARGETS,
    MODULES,
    TIMES,
    TYPES,
    VALUES,
    WORDS,
    Concrete,
    written,
)

ORDERS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
PROFILES = {
    "-MIN": ASSOCIATIONS[:1],
    "-mod": ASSOCIATIONS[:3],
    "_max": ASSOCIATIONS,
    "": ASSOCIATIONS,
    " (*)": ASSOCIATIONS,
}


class Oracle:
    def __init__(self, world):
        self.world, self.random = world, world.random
        self.everything = set(world.concepts)
        self.active = self.everything - set(world.retired)
        self.parent_pairs = {(link.source, link.value) for link in world.links if link.type == snomed.IS_A}
        pairs = set(self.parent_pairs)
        while more := {(a, d) for a, b in pairs for c, d in self.parent_pairs if b == c} - pairs:
            pairs |= more
        self.ancestor_pairs = {(a, b) for a, b in pairs if a != b}

    def one_of(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    # `star` is what `*` stands for at this place: the active concepts, or all.

    def constraint(self, depth, star):
        kind = self.one_of("operand", "compound", "refined", "refined", "dotted")
        text, found = self.operand(depth, self.active if kind == "dotted" else star)
        if kind == "compound":
            word, combine = self.one_of(
                ("AND", operator.and_), (",", operator.and_), ("or", operator.or_), ("MINUS", operator.sub)
            )
            for _ in range(1 if word == "MINUS" else self.one_of(1, 3)):
                other_text, other = self.operand(depth, star)
                text, found = f"{text} {word} {other_text}", combine(found, other)
        elif kind == "refined":
            refinement, holds = self.refinement(depth, in_group=False)
            text = f"{text} : {refinement}"
            found = {
                code
                for code in found
                if holds(code, [link for link in self.world.links if link.source == code])
            }
        elif kind == "dotted":
            for _ in range(self.one_of(1, 1, 2)):
                name, types = self.attribute_name()
                text += f" . {name}"
                found = {
                    link.value for link in self.world.links if link.source in found and link.type in types
                }
                found &= self.everything
        return text, found

    def operand(self, depth, star):
        blocks = [self.filter_block() for _ in range(self.one_of(0, 0, 0, 0, 1, 2))]
        if any(re.match(r"{{ C .*active", text) for text, _ in blocks):
            star = self.everything
        text, found = self.member_of(depth) if self.chance(0.15) else self.focus(depth, star)
        if self.chance(0.65):
            text, found = self.hierarchy(text, found)
        for block, passing in blocks:
            text, found = f"{text} {block}", found & passing
        if self.chance(0.1):
            profile, refsets = self.one_of(*PROFILES.items(), (f" ({snomed.WAS_A})", [snomed.WAS_A]))
            rows = [m for m in self.world.members if m.refset in refsets and m.row.active]
            text += f" {{{{ + HISTORY{profile} }}}}"
            found = found | {m.concept for m in rows if m.fields["targetComponentId"] in found}
        return text, found

    def focus(self, depth, star):
        if depth and self.chance(0.4):
            text, found = self.constraint(depth - 1, star)
            return f"({text})", found
        if self.chance(0.25):
            return self.one_of("*", "ANY"), star
        code = self.random.choice(self.one_of(self.world.live[:8], self.world.live + self.world.retired))
        return f"{code}{self.one_of('', ' |a (name) OR so|', '/* note */')}", {code}

    def hierarchy(self, text, focus):
        children, descendants = (
            {a for a, b in pairs if b in focus} for pairs in (self.parent_pairs, self.ancestor_pairs)
        )
        parents, ancestors = (
            {b for a, b in pairs if a in focus} for pairs in (self.parent_pairs, self.ancestor_pairs)
        )
        *spellings, found = self.one_of(
            *[("<<", "descendantOrSelfOf ", descendants | focus)] * 5,
            ("<", "descendantOf ", descendants),
            ("<!", "childOf ", children),
            ("<<!", "childOrSelfOf ", children | focus),
            (">", "ancestorOf ", ancestors),
            (">>", "ANCESTORORSELFOF ", ancestors | focus),
            (">!", "parentOf ", parents),
            (">>!", "parentOrSelfOf ", parents | focus),
            ("!!>", "top ", focus - descendants),
            ("!!<", "bottom ", focus - ancestors),
        )
        return self.one_of(*spellings) + text, found

    def member_of(self, depth):
        world, field = self.world, None
        refsets = self.one_of([world.simple_refset], [world.map_refset], ASSOCIATIONS)
        filters = [self.row_filter() for _ in range(self.one_of(0, 0, 1))]
        if refsets == ASSOCIATIONS:
            field, name = (
                self.one_of(None, "targetComponentId"),
                self.one_of("targetComponentId", "referencedComponentId"),
            )
            text, codes = self.operand(max(depth - 1, 0), self.everything)
            filters.append(self.equality(name, text, lambda m: m.fields.get(name, m.concept) in codes))
        elif refsets == [world.map_refset]:
            sign, group = self.one_of(*ORDERS), self.one_of(1, 2, 3)
            text, matches = self.search_terms([*MAP_TARGETS[:-1], "k"])
            filters += self.random.sample(
                [
                    (f"mapgroup {sign} #{group}", lambda m: ORDERS[sign](m.fields["mapGroup"], group)),
                    self.equality("mapTarget", text, lambda m: matches(m.fields["mapTarget"])),
                ],
                self.one_of(1, 2),
            )
        start = self.one_of("^", "memberOf") + (f" [{field}]" if field else "")
        text = f"{start} ({' OR '.join(map(str, refsets))})"
        if filters:
            text += f" {{{{ M {', '.join(each for each, _ in filters)} }}}}"
        rows = self.passing([m for m in world.members if m.refset in refsets], filters)
        return text, {m.fields.get(field, m.concept) for m in rows}

    # Refinements. Their predicates take a concept and the links in view: all of its own, or one group's.

    def refinement(self, depth, in_group, may_join=True):
        if may_join and self.chance(0.4):
            word, combine = self.one_of((",", all), ("AND", all), ("OR", any))
            parts = [self.refinement(depth, in_group, self.chance(0.3)) for _ in range(2)]
            text = f" {word} ".join(text for text, _ in parts)
            return f"({text})", lambda code, links: combine(holds(code, links) for _, holds in parts)
        bounds, allows = self.cardinality()
        if not in_group and self.chance(0.35):
            text, holds = self.refinement(depth, in_group=True)

            def groups(code, links):
                numbers = {link.group for link in links} - {0}
                return sum(holds(code, [link for link in links if link.group == n]) for n in numbers)

            return f"{bounds} {{ {text} }}", lambda code, links: allows(groups(code, links))
        name, types = self.attribute_name()
        is_reversed = not in_group and self.chance(0.2)
        comparison, fits = (
            self.concept_value(depth) if is_reversed or self.chance(0.7) else self.concrete_value()
        )
        if is_reversed:
            pairs = {
                (link.value, link.source)
                for link in self.world.links
                if link.type in types and fits(link.source)
            }
            text = f"{bounds} {self.one_of('R', 'reverseOf')} {name} {comparison}"
            return text, lambda code, _: allows(sum(value == code for value, _ in pairs))
        text = f"{bounds} {name} {comparison}"
        return text, lambda _, links: allows(sum(link.type in types and fits(link.value) for link in links))

    def cardinality(self):
        if self.chance(0.5):
            return "", lambda count: count >= 1
        least, most = self.one_of((0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, None), (0, None))
        text = f"[{least}{self.one_of('..', ' to ')}{self.one_of('*', 'many') if most is None else most}]"
        return text, lambda count: count >= least and (most is None or count <= most)

    def attribute_name(self):
        code = self.one_of(*self.world.attributes * 3, snomed.IS_A)
        return self.one_of((str(code), {code}), ("*", self.everything), self.hierarchy(str(code), {code}))

    def concept_value(self, depth):
        text, codes = self.operand(max(depth - 1, 0), self.everything)
        if self.chance(0.25):
            return (
                f"{self.one_of('!=', '<>', 'NOT =')} {text}",
                lambda value: value in self.everything - codes,
            )
        is_bare_star = re.fullmatch(r"\(*(\*|ANY)\)*", text)
        return f"= {text}", lambda value: bool(is_bare_star) or value in codes

    def concrete_value(self):
        wanted = self.one_of(*VALUES)
        sign = self.one_of("=", "!=") if isinstance(wanted, bool | str) else self.one_of(*ORDERS)

        def fits(found):
            return (
                isinstance(found, Concrete)
                and type(found.value) is type(wanted)
                and ORDERS[sign](found.value, wanted)
            )

        return f"{sign} {written(wanted)}", fits

    # Filters. Their predicates take one concept, description or member.

    def filter_block(self):
        is_on_concepts = self.chance(0.4)
        own = self.concept_filter if is_on_concepts else self.description_filter
        filters = [self.one_of(own, own, self.row_filter)() for _ in range(self.one_of(1, 1, 2))]
        text = ", ".join(each for each, _ in filters)
        if is_on_concepts:
            rows = self.world.concepts.values()
            return f"{{{{ C {text} }}}}", {c.code for c in rows if all(passes(c) for _, passes in filters)}
        rows = self.passing(self.world.descriptions, filters)
        return f"{{{{ {self.one_of('D', '')} {text} }}}}", {d.concept for d in rows}

    def passing(self, rows, filters):
        if not any(text.startswith("active") for text, _ in filters):
            rows = [each for each in rows if each.row.active]
        return [each for each in rows if all(passes(each) for _, passes in filters)]

    def equality(self, name, value, is_equal):
        if self.chance(0.25):
            return f"{name} != {value}", lambda row: not is_equal(row)
        return f"{name} = {value}", is_equal

    def row_filter(self):
        module, times = self.one_of(*MODULES), self.random.sample(TIMES, 2)
        word, states = self.one_of(("1", [True]), ("false", [False]), ("*", [True, False]))
        sign, date = self.one_of("<", "<=", ">", ">="), self.one_of(*TIMES[:-1])
        return self.one_of(
            self.equality("moduleId", module, lambda each: each.row.module == module),
            self.equality("active", word, lambda each: each.row.active in states),
            self.equality("effectiveTime", '("{}" "{}")'.format(*times), lambda each: each.row.time in times),
            (
                f'effectiveTime {sign} "{date}"',
                lambda each: each.row.time != "" and ORDERS[sign](each.row.time, date),
            ),
        )

    def concept_filter(self):
        return self.one_of(
            self.equality("definitionStatus", "defined", lambda concept: concept.defined),
            self.equality("definitionStatusId", snomed.PRIMITIVE, lambda concept: not concept.defined),
        )

    def description_filter(self):
        text, matches = self.search_terms([*WORDS[:7], "hea", "REN", "att hear", "find", "2", "100%"])
        types = self.random.sample(list(TYPES), 2)
        ids = [each.id for each in self.random.sample(self.world.descriptions, 20)]
        alias, refset = self.one_of(*DIALECTS.items())
        mark, lists = self.one_of(
            ("", ["preferred", "acceptable"]),
            ("(prefer)", ["preferred"]),
            (f"({snomed.ACCEPTABLE})", ["acceptable"]),
        )

        def in_dialect(description, refset=refset):
            return any(refset in getattr(description, name) for name in lists)

        return self.one_of(
            *[self.equality("term", text, lambda d: matches(d.term))] * 5,
            self.equality("language", "SV", lambda d: d.language == "sv"),
            self.equality("type", f"({' '.join(types)})", lambda d: d.type in types),
            self.equality("typeId", f"({TYPES[types[0]]} {TYPES[types[1]]})", lambda d: d.type in types),
            self.equality("id", f"({' '.join(map(str, ids))})", lambda d: d.id in ids),
            self.equality("dialect", f"{alias} {mark}", in_dialect),
            self.equality("dialectId", self.one_of(f"{refset} {mark}", f"({refset} {mark})"), in_dialect),
            self.equality(
                "dialect",
                f"(en-us (preferred) en-gb {mark})",
                lambda d: snomed.US_ENGLISH in d.preferred or in_dialect(d, snomed.GB_ENGLISH),
            ),
        )

    def search_terms(self, vocabulary):
        def words(text):
            return re.findall(r"[a-z0-9.]+|%", text.lower())

        def search_term():
            typed = self.one_of(*vocabulary)
            if self.chance(0.4):
                pattern = self.one_of("{}", "{}*", "*{}", "*{}*", "*_*{}").format(typed)
                return f'wild:"{pattern}"', lambda text: fnmatchcase(text.lower(), pattern.lower())
            written = f'{self.one_of("", "match:")}"{typed}"'
            return written, lambda text: all(
                any(w.startswith(start) for w in words(text)) for start in words(typed)
            )

        terms = [search_term() for _ in range(self.one_of(1, 1, 2))]
        return f"({' '.join(text for text, _ in terms)})", lambda text: any(
            matches(text) for _, matches in terms
        )
