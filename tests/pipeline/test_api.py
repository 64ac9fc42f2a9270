import pandas
import pytest

import newstrail

ROWS = [
    {"headline": "Pilot held", "published": "2024-03-06", "body": "Police arrested Ilka Brandeth in Bergen on Monday."},
    {"headline": None, "published": None, "body": "Ilka Brandeth will stand trial for fraud next month."},
    {"headline": "Blank", "published": "2024-03-07", "body": None},
]


def test_a_frame_goes_in_and_only_facts_come_out_unless_asked(tmp_path):
    with pytest.warns(UserWarning, match="1 skipped; the first was item 3: no text"):
        result = newstrail.run(pandas.DataFrame(ROWS), tmp_path)
    assert [event.type for event in result.events("Brandet")] == ["Arrest"]
    assert [event.type for event in result.events("Brandeth", unreal=True)] == ["Arrest", "Trial"]
    assert result.events(since="2025") == result.events(types="Meet") == []
    assert list(result.to_pandas()["date"]) == ["2024-03-04"]
    assert newstrail.load(tmp_path).events() == result.events()
    for suffix in (".csv", ".md", ".json", ".jsonl"):
        result.export(tmp_path / f"events{suffix}")
        exported = (tmp_path / f"events{suffix}").read_text(encoding="utf-8")
        assert ("Bergen" in exported, "trial" in exported) == (True, False)


@pytest.mark.parametrize(
    ("news", "options", "message"),
    [([], {}, "no articles"), ("nowhere", {}, "nowhere"), (ROWS, {"device": "gpu"}, "not one of auto, cpu, cuda")],
)
def test_a_wrong_call_says_why(news, options, message):
    with pytest.raises(newstrail.NewstrailError, match=message):
        newstrail.run(news, **options)
