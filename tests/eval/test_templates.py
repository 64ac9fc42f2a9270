import json
from pathlib import Path

import pytest

from eval.labelled import read_documents
from eval.score import Score
from eval.templates import score_ceaf_ree, score_records
from kb.errors import NewstrailError
from kb.records import Argument, Document, Mention
from kb.schema import read_schema

RECIPES = Path(__file__).parents[2] / "stages/extraction/recipes"
REPORT = "rebels bombed the mill. the guerrillas later seized a mayor."


def filler(*spellings):
    return [[words, REPORT.index(words)] for words in spellings]


@pytest.fixture
def muc4(tmp_path):
    rebels = filler("guerrillas", "rebels")
    templates = [
        {"incident_type": "bombing / attack", "PerpInd": [rebels], "Target": [filler("the mill")], "Victim": []},
        {"incident_type": "kidnapping", "PerpInd": [rebels], "Victim": [filler("mayor")]},
    ]
    path = tmp_path / "muc"
    path.write_text(json.dumps({"docid": "M1", "doctext": REPORT, "templates": templates}))
    return read_documents(path)


def announcement(tmp_path, *records):
    body = {
        "sentences": ["公告", "王明质押100股给东方银行。", "王明另质押200股。"],
        "ann_mspan2dranges": {
            "王明": [[1, 0, 2], [2, 0, 2]],
            "100股": [[1, 4, 8]],
            "200股": [[2, 5, 9]],
            "东方银行": [[1, 9, 13]],
        },
        "ann_mspan2guess_field": {"王明": "EquityHolder", "东方银行": "Pledgee"},
        "recguid_eventname_eventdict_list": [[n, "EquityPledge", record] for n, record in enumerate(records)],
    }
    path = tmp_path / "chfinann"
    path.write_text(json.dumps([["c1", body]], indent=1))
    return read_documents(path)


def predicted(gold, *records):
    events = [
        Mention(str(number), event_type, None, [Argument(role, (0, 1), words) for role, words in fillers])
        for number, (event_type, *fillers) in enumerate(records)
    ]
    return [Document(gold[0].id, gold[0].text, [], [], events)]


def fits(documents, schema_file):
    schema = read_schema(RECIPES / schema_file)
    return all(a.role in schema.roles(event.type) for event in documents[0].events for a in event.arguments)


def test_muc4_templates_share_an_entity_and_have_no_triggers(muc4):
    first, second = muc4[0].events
    assert [(event.type, event.trigger) for event in (first, second)] == [("bombing", None), ("kidnapping", None)]
    assert first.arguments[0].entity == second.arguments[0].entity
    assert [REPORT[slice(*span)] for span in muc4[0].entities[0].mentions] == ["rebels", "guerrillas"]
    assert fits(muc4, "muc4_schema.toml")


def test_ceaf_ree_takes_any_spelling_and_either_type_and_ignores_articles(muc4):
    said = predicted(
        muc4,
        ("kidnapping", ("PerpInd", "The guerrillas"), ("Victim", "a mayor.")),
        ("attack", ("PerpInd", "rebels"), ("Target", "mill")),
    )
    assert score_ceaf_ree(muc4, said) == Score(6, 6, 6)


def test_ceaf_ree_gives_nothing_under_a_wrong_type_and_credits_an_entity_once(muc4):
    said = predicted(
        muc4, ("arson", ("Target", "mill")), ("kidnapping", ("PerpInd", "rebels"), ("PerpInd", "guerrillas"))
    )
    assert score_ceaf_ree(muc4, said) == Score(2, 5, 6)


def test_chfinann_offsets_count_in_the_whole_text(tmp_path):
    documents = announcement(tmp_path, {"Pledger": "王明", "PledgedShares": "200股", "Pledgee": None})
    [document] = documents
    assert [document.text[slice(*span)] for span in document.sentences] == document.text.split("\n")
    assert all(document.text[slice(*span)] == name.name for name in document.entities for span in name.mentions)
    assert [argument.role for argument in document.events[0].arguments] == ["Pledger", "PledgedShares"]
    assert fits(documents, "chfinann_schema.toml")


def test_a_filler_with_no_place_is_named(tmp_path):
    with pytest.raises(NewstrailError, match="chfinann, item 1: '李四'"):
        announcement(tmp_path, {"Pledger": "李四"})


def test_records_take_the_closest_label_without_replacement(tmp_path):
    first = {"Pledger": "王明", "PledgedShares": "100股", "Pledgee": "东方银行"}
    second = {"Pledger": "王明", "PledgedShares": "200股"}
    gold = announcement(tmp_path, first, second)
    swapped = predicted(gold, ("EquityPledge", *second.items()), ("EquityPledge", *first.items()))
    assert score_records(gold, swapped)["all"].micro == Score(5, 5, 5)
    repeated = score_records(gold, predicted(gold, *[("EquityPledge", *first.items())] * 3))
    assert (repeated["multi"].micro, repeated["single"].micro) == (Score(4, 9, 5), Score())


def test_a_document_is_single_or_multi_by_its_labels_and_the_average_is_over_labelled_types(tmp_path):
    gold = announcement(tmp_path, {"Pledger": "王明"})
    said = predicted(gold, ("EquityPledge", ("Pledger", "王明")), ("EquityFreeze", ("EquityHolder", "王明")))
    single = score_records(gold, said)["single"]
    assert (single.micro, single.average_f1) == (Score(1, 2, 1), 100)
