import pytest

from kb.logistic import Logistic, fit_choices, fit_logistic


def test_fitting_recovers_the_frequencies():
    examples = [(["cloud"], number < 80) for number in range(100)] + [({"sun": 1.0}, n < 10) for n in range(100)]
    model = fit_logistic([*examples, (["comet"], True)], penalty=0.01, min_count=2)
    assert model.probability(["cloud"]) == pytest.approx(0.8, abs=0.01)
    assert model.probability({"sun": 1.0, "never seen": 5.0}) == pytest.approx(0.1, abs=0.01)
    assert "comet" not in model.weights


def test_a_model_survives_its_file_and_extreme_scores(tmp_path):
    model = Logistic(0.5, {"é": -2000.0})
    model.write(tmp_path / "model.json")
    assert Logistic.read(tmp_path / "model.json") == model
    assert model.probability(["é"]) == 0


def test_fitting_recovers_the_frequencies_of_a_choice():
    choices = [[(["near"], number < 60), (["far"], 60 <= number < 70)] for number in range(100)]
    model = fit_choices(choices, penalty=0.01, min_count=1)
    assert model.chances([["near"], ["far"]]) == pytest.approx([0.6, 0.1], abs=0.01)
    assert model.chances([]) == []
