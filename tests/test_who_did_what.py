"""Kinds of fault that turn on the extractor, through the whole product. The news is fictional."""

import pytest

import newstrail

# Each text, and the types of the facts that each person in it should get.
CASES = {
    "a title is no part of a name": (
        "Transport Union General Secretary Maeve Tollander resigned on Tuesday.",
        {"Maeve Tollander": ["End-Position"]},
    ),
    "a pronoun goes to the nearer person": (
        "Piers Galloway scored twice. Anselm Ruddock left the ground early. He was arrested that night.",
        {"Piers Galloway": [], "Anselm Ruddock": ["Arrest"]},
    ),
    "first person in a quotation": (
        'Noor Haldane, a nurse, spoke at the rally. "I was fired in 2019," she said.',
        {"Noor Haldane": ["End-Position"]},
    ),
    "negation holds between relatives": (
        "Edvin Sarkany was charged with fraud on Tuesday. His wife Lotte Sarkany was not charged.",
        {"Edvin Sarkany": ["Charge"], "Lotte Sarkany": []},
    ),
    "figures of speech": ("Striker Dov Amberley fired a volley over the bar as the rally died.", {"Dov Amberley": []}),
    "a bystander is no participant": (
        "Greta Molyneux was arrested on Tuesday outside the office of Felix Dunmore.",
        {"Greta Molyneux": ["Arrest"], "Felix Dunmore": []},
    ),
    "several people in a role": (
        "Prosecutors charged Ivo Brandreth and Sela Kovary with bribery on Tuesday.",
        {"Ivo Brandreth": ["Charge"], "Sela Kovary": ["Charge"]},
    ),
    "two types keep their own people": (
        "Otto Lindqvist married Bea Carraway in 2011 and was sentenced to four years in 2020.",
        {"Otto Lindqvist": ["Marry", "Sentence"], "Bea Carraway": ["Marry"]},
    ),
    "a possessor is no participant": (
        "Zoë Åkerblom’s spokesman, Ruben Tal, quit on Tuesday.",
        {"Ruben Tal": ["End-Position"], "Zoë Åkerblom": []},
    ),
    "plans and possibilities are no facts": (
        "Hugo Vantongeren will visit Lisbon next week and could resign afterwards.",
        {"Hugo Vantongeren": []},
    ),
    "an accusation makes no killer": (
        "Silas Wetherby was acquitted on Tuesday of murdering a shopkeeper.",
        {"Silas Wetherby": ["Acquit"]},
    ),
}


@pytest.fixture(scope="module")
def facts():
    result = newstrail.run([{"date": "2024-03-07", "text": text} for text, _ in CASES.values()], device="cpu")
    return {t.entity.name: [event.type for event in result.events(t)] for t in result.timelines}


@pytest.mark.parametrize("kind", CASES)
def test_each_person_gets_their_own_facts(facts, kind):
    assert {name: facts.get(name, []) for name in CASES[kind][1]} == CASES[kind][1]
