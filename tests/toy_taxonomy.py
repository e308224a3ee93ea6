"""A taxonomy that is small enough to train on in a second: each problem of each organ, named in five ways."""

import csv

ORGANS = {"heart": "cardiac", "liver": "hepatic", "kidney": "renal", "lung": "pulmonary", "skin": "dermal"}
PROBLEMS = {"tumour": "neoplasm", "injury": "trauma", "pain": "ache", "swelling": "oedema"}


def code(organ, problem):
    return f"{organ}-{problem}".upper()


def load_toy(client, folder, train=False, name="toy"):
    rows = [["code", "name", "parents", "synonyms"], ["ROOT", "Disorder", "", ""]]
    rows += [[word.upper(), f"{word} disorder", "ROOT", ""] for word in [*ORGANS, *PROBLEMS]]
    for organ, adjective in ORGANS.items():
        for problem, other in PROBLEMS.items():
            names = [
                f"{adjective} {problem}",
                f"{organ} {other}",
                f"{problem} of {organ}",
                f"{other}, {adjective}",
            ]
            parents = f"{organ}|{problem}".upper()
            rows.append([code(organ, problem), f"{organ} {problem}".title(), parents, "|".join(names)])
    with (folder / "toy.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    client.load("table", folder / "toy.csv", name=name, train=train)
    return client


# In no description, but made of words that are.
UNSEEN = [(f"{other} of {o}", code(o, p)) for o in ORGANS for p, other in PROBLEMS.items()]
