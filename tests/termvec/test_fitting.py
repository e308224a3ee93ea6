"""The numerical parts, against simple oracles."""

import numpy as np
import polars as pl
import pytest
import torch
from scipy.sparse import csr_array

from termserver.models.termvec import encoder, ranker
from termserver.models.termvec.pairs import Pairs
from termserver.models.termvec.texts import Source


def test_the_written_out_gradient_is_that_of_the_contrastive_loss():
    units = torch.nn.functional.normalize(torch.randn(12, 16, generator=torch.Generator().manual_seed(0)))
    units.requires_grad_()
    left, right = units.chunk(2)
    logits, partners = left @ right.T / encoder.TEMPERATURE, torch.arange(6)
    sum(
        torch.nn.functional.cross_entropy(each, partners, reduction="sum") for each in (logits, logits.T)
    ).backward()

    gradient = encoder.loss_gradient(units.detach(), np.arange(6), np.arange(6))
    assert torch.allclose(gradient, units.grad * encoder.TEMPERATURE, atol=0.03)


def test_pairs_are_synonyms_or_a_child_and_its_parent():
    random = np.random.default_rng(0)
    groups = np.sort(random.integers(50, size=150))
    parent_of = np.arange(50) // 3
    parents = csr_array((np.ones(49), (np.arange(1, 50), parent_of[1:])), shape=(50, 50))
    texts = pl.DataFrame({"group": groups, "source": int(Source.TERM)}).with_row_index("row")

    left, right = map(np.concatenate, zip(*Pairs(texts, parents, random).epoch(), strict=True))
    are_synonyms = groups[left] == groups[right]
    assert (left != right).all()
    assert (are_synonyms | (parent_of[groups[left]] == groups[right])).all()
    assert set(left[are_synonyms]) == set(np.flatnonzero(np.bincount(groups)[groups] > 1))


def test_the_fit_finds_the_telling_feature_and_never_weakens_a_guard():
    random = np.random.default_rng(0)
    names = list(ranker.FEATURES)
    probes, concepts = np.divmod(np.arange(4000), 4)
    is_right = (concepts == 0) & (probes % 5 > 0)  # For a fifth, nothing is right.
    features = random.random((4000, len(names))) * 0.05
    features[:, names.index("concept_children")] = concepts == 0
    features[:, names.index("other_side")] = (concepts == 0) * 0.1
    fitted = ranker.fit(ranker.Evidence(features, concepts, is_right, probes, np.ones(1000)))

    ranking, calibration = (np.fromstring(fitted[key][1:-1], sep=",") for key in ("ranking", "calibration"))
    points = (features @ ranking).reshape(-1, 4)
    assert (points.argmax(axis=1) == 0).all()
    assert ranking[names.index("other_side")] <= ranker.FEATURES["other_side"][0]
    leads = np.minimum(points[:, 0] - points[:, 1:].max(axis=1), fitted["longest_lead"])
    logits = np.column_stack([features[::4], leads, np.ones(1000)]) @ calibration
    assert np.mean(1 / (1 + np.exp(-logits))) == pytest.approx(0.8, abs=0.02)


def test_a_real_release_gets_weights_of_its_own_and_is_seldom_wrong_about_damaged_names(hl7, sql):
    parameters = sql(hl7, "select parameters from termserver.stored_model where name = 'termvec'")[0][
        "parameters"
    ]
    assert parameters["ranking"] != str([weight for weight, _ in ranker.FEATURES.values()])

    query = "select * from termserver.concept where active order by md5(concept_code) limit 200"
    cases = [
        (" ".join(reversed(row["concept_name"].split()))[:-1], row["concept_code"]) for row in sql(hl7, query)
    ]
    report = hl7.evaluate(cases, k=1, distances=False)
    assert report.accuracy().value > 0.8
    assert report.auto_precision().value > 0.95
