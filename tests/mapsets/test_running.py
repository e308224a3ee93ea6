from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

import termserver
from termserver import InputError, NotFoundError
from termserver.db.writer import WRITER_LOCK
from termserver.models.termvec.reviewed import reviewed_examples
from tests.mapsets.clinic import ID, JANUARY, JULY, NEW_IN_JULY, write_csv

BOTH = f"{ID['Anemia']}|{ID['Thrombocytopenia']}"


def test_rows_of_one_code_are_one_entry_and_all_come_back(job):
    mapped = job.run(["007", "Asthma"], ["7", ""], [" 007", "ASTHMA "], ["", "Anemia"])
    assert mapped.frame["code", "concept_code"].rows() == [
        ("007", ID["Asthma"]),
        ("7", None),
        (" 007", ID["Asthma"]),
        (None, ID["Anemia"]),
    ]
    assert [(row.source_code, row.frequency, row.status) for row in job.mapset.rows()] == [
        ("007", 2, "auto"),
        ("7", 1, "no_match"),
    ]


def test_frequencies_from_a_column(job):
    header, counts = ["code", "text", "n"], ["1,200", "3.0", "", "1 000"]
    job.run(*(["A", "Asthma", count] for count in counts), header=header, frequency_column="n")
    assert job["A"].frequency == 2203
    with pytest.raises(InputError, match="line 2: the frequency 'many'"):
        job.run(["A", "Asthma", "many"], header=header, frequency_column="n")


def test_a_rerun_keeps_decisions_and_shows_them_in_its_output(job):
    rows = ["A", "Asthma"], ["B", "low cells"], ["C", "Migraine"]
    job.run(*rows)
    job.decide(["A", "narrower", ID["Influenza"]], ["B", "equivalent", BOTH], ["C", "no map"])
    before = job.mapset.rows()
    assert job.run(*rows, k=3).frame["concept_code", "decision", "relation"].rows() == [
        (ID["Influenza"], "reviewed", "narrower"),
        (BOTH, "reviewed", "equivalent"),
        (None, "no_map", None),
    ]
    assert job.mapset.rows() == before


def test_a_decision_is_reused_for_the_same_text_in_the_same_scope_and_map_set(job, clinic):
    header = ["code", "text", "in"]
    job.run(["A", "bad chest", ""], header=header, within_column="in")
    job.decide(["A", "broader", ID["Asthma"]])
    rows = ["B", "Bad  CHEST", ""], ["C", "?bad chest", ""], ["D", "bad chest", ID["Finding"]]
    job.run(*rows, header=header, within_column="in")
    assert (job["B"].concept_code, job["B"].relation, job["B"].reused_from) == (ID["Asthma"], "broader", "A")
    assert "reviewed" not in (job["C"].status, job["D"].status)
    other = clinic.on(JANUARY).mapset(f"{job.name}-2")
    assert "reviewed" not in job.run(["A", "bad chest"], on=other).counts


def test_decisions_that_disagree_are_not_reused(job):
    job.run(["A", "Asthma"], ["B", "Asthma"], ["C", "Asthma"])
    job.decide(["A", "equivalent", ID["Asthma"]], ["B", "no map"])
    assert (job["C"].status, job["C"].flags) == ("review", ["conflicting_decisions"])


def test_a_reviewed_code_whose_text_changed_goes_back_to_review(job):
    job.run(["A", "Asthma"])
    job.decide(["A", "equivalent", ID["Asthma"]])
    job.run(["A", "Anemia"])
    assert (job["A"].status, job["A"].concept_code, job["A"].flags) == ("review", None, ["text_changed"])
    assert [decision.source_text for decision in job.mapset.log()] == ["Asthma"]
    job.run(["A", "Asthma"])
    assert job["A"].status == "reviewed"


def test_one_code_with_two_texts_keeps_both_for_review(job):
    assert job.run(["A", "Asthma"], ["A", "Anemia"]).counts == {"review": 2}
    assert [(row.source_text, row.concept_code, row.flags) for row in job.mapset.rows()] == [
        ("Anemia", None, ["several_texts"]),
        ("Asthma", None, ["several_texts"]),
    ]


def test_a_new_scope_keeps_a_decision_only_while_its_target_fits(job):
    rows = ["A", "x"], ["B", "y"]
    job.run(*rows)
    job.decide(["A", "inexact", ID["Asthma"]], ["B", "inexact", ID["Colonoscopy"]])
    job.run(*rows, within=ID["Finding"])
    assert (job["A"].status, job["B"].status, job["B"].flags) == ("reviewed", "review", ["out_of_scope"])


@pytest.mark.parametrize(
    ("target", "proposal"),
    [
        (ID["Dropsy"], [ID["Edema"]]),
        (ID["Quinsy"], [ID["Peritonsillar abscess"]]),
        (f"{ID['Asthma']}|{ID['Dropsy']}", [ID["Asthma"], ID["Edema"]]),
        (ID["Ague"], []),
        (ID["Grippe"], []),
        (ID["Lumbago"], []),
    ],
    ids=["same as", "replaced by", "one of two", "possibly", "rivals", "none"],
)
def test_a_retired_target_goes_to_review_with_a_proposal_only_if_that_is_certain(job, target, proposal):
    job.run(["A", "x"])
    job.decide(["A", "equivalent", target])
    (change,) = job.in_july.upgrade().changes
    assert (change.status, change.flags, change.proposed_codes) == ("review", ["retired_target"], proposal)
    assert (job["A"].concept_code, job["A"].previous_codes) == (None, target.split("|"))
    assert job.in_july.upgrade().changes == []


def test_a_replacement_outside_the_scope_is_not_proposed(job):
    job.run(["A", "Dropsy"], within=[ID["Dropsy"], ID["Asthma"]])
    assert [change.proposed_codes for change in job.in_july.upgrade().changes] == [[]]


def test_an_ecl_scope_is_kept_for_review_and_upgrades(job):
    job.run(["A", "Dropsy"], ["B", "Colonoscopy"], ecl=f"< {ID['Finding']}")
    assert job["B"].concept_code is None
    job.in_july.upgrade()
    assert job["A"].proposed_codes == [ID["Edema"]]
    with pytest.raises(AssertionError, match="outside the row's scope"):
        job.decide(["B", "equivalent", ID["Colonoscopy"]], on=job.in_july)


def test_an_upgrade_tries_no_matches_again_but_not_confirmed_no_maps(job):
    job.run(["A", NEW_IN_JULY], ["B", f"{NEW_IN_JULY}."])
    job.decide(["B", "no map"])
    job.in_july.upgrade()
    assert (job["A"].concept_code, job["B"].status) == (ID[NEW_IN_JULY], "no_map")


def test_a_rerun_on_a_new_release_checks_the_codes_that_its_file_lacks(job):
    job.run(["A", "Dropsy"], ["B", "Quinsy"])
    job.run(["A", "Dropsy"], on=job.in_july)
    assert [(row.flags, row.release) for row in job.mapset.rows()] == [(["retired_target"], JULY)] * 2


def test_a_scope_that_the_release_lacks_sends_its_rows_to_review(job):
    job.run(["A", NEW_IN_JULY], within=ID[NEW_IN_JULY], on=job.in_july)
    job.run(["B", "Asthma"])
    assert (job["A"].status, job["B"].status) == ("review", "auto")


def test_runs_at_once_lose_nothing_and_do_not_wait_for_a_load(job, clinic):
    with (
        psycopg.connect(clinic.pool.address.url, autocommit=True) as loader,
        termserver.connect(clinic.pool.address.url, JANUARY, connections=1) as narrow,
        ThreadPoolExecutor(4) as threads,
    ):
        loader.execute("select pg_advisory_lock(%s)", [WRITER_LOCK])
        mapset = narrow.mapset(job.name)
        list(threads.map(lambda n: job.run(["S", "Asthma"], [n, "Anemia"], on=mapset), range(8), timeout=60))
    assert [row.source_code for row in job.mapset.rows()] == [*"01234567", "S"]


@pytest.mark.parametrize(
    "statement",
    [
        "update termserver_mapsets.decision set reviewer = 'Eve'",
        "delete from termserver_mapsets.decision",
        "truncate termserver_mapsets.mapset cascade",
        "delete from termserver_mapsets.mapset",
    ],
)
def test_not_even_its_owner_can_change_the_log(job, clinic, sql, statement):
    job.run(["A", "Asthma"])
    job.decide(["A", "no map"])
    with pytest.raises(psycopg.IntegrityError):
        sql(clinic, statement)
    assert [decision.reviewer for decision in job.mapset.log()] == ["Ada"]


def test_only_a_map_set_without_decisions_can_be_dropped(job):
    job.run(["A", "Asthma"])
    job.mapset.drop()
    with pytest.raises(NotFoundError, match="no map set"):
        job.mapset.rows()
    job.run(["A", "Asthma"])
    job.decide(["A", "no map"])
    with pytest.raises(InputError, match="holds decisions"):
        job.mapset.drop()


def test_examples_are_the_decisions_with_one_equivalent_target(job, clinic):
    job.run(["A", "a"], ["B", "b"], ["C", "c"], ["D", "d"], ["E", "Asthma"])
    with clinic.pool.connection() as connection:
        with pytest.raises(NotFoundError, match="with decisions"):
            reviewed_examples(connection, "snomed", [job.name])
        job.decide(["A", "equivalent", ID["Edema"]], ["B", "broader", ID["Edema"]], ["C", "equivalent", BOTH])
        job.decide(["D", "no map"], ["A", "equivalent", ID["Ague"]])
        assert reviewed_examples(connection, "snomed", [job.name]) == [("a", ID["Ague"])]


def test_a_run_says_once_which_codes_it_gives_another_meaning(job, clinic, cli):
    job.run(["100", "Asthma"], ["200", "Anemia"])
    path = write_csv(job.folder / "procedures.csv", ["code", "text"], [["100", "Colonoscopy"]])
    run = [
        "map",
        "-t",
        JANUARY,
        "-i",
        path,
        "--column",
        "text",
        "--mapset",
        job.name,
        "--code-column",
        "code",
    ]
    assert "leaves the map: 1, such as '100'" in cli(clinic, *run).stderr
    assert "leaves the map" not in cli(clinic, *run).stderr
