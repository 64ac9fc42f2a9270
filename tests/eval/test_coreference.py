import pytest

from eval.coreference import score_coreference


def test_the_same_clusters_under_other_names_score_100():
    assert score_coreference("aabbc", "xxyyz")["conll"]["f1"] == pytest.approx(100)


def test_joining_two_clusters_costs_what_each_measure_defines():
    scores = score_coreference("aaabb", "xxxxx")
    rates = {name: (scores[name]["precision"], scores[name]["recall"]) for name in ("muc", "b_cubed", "ceaf_e")}
    assert rates == {"muc": (75, 100), "b_cubed": pytest.approx((52, 100)), "ceaf_e": (75, 37.5)}


def test_singletons_find_no_links():
    assert score_coreference("aab", "xyz")["muc"] == {"precision": 0, "recall": 0, "f1": 0}
