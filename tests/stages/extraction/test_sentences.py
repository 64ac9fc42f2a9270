import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stages.extraction.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Lt. Gov. Ansa R. Velde Jr. left on Feb. 6.", "She is 60."],
        ['"It is over," he said.', '"We go."', "They went."],
        ["Born in 1950.[3][4]", "Élise came later."],
        ["It cost $3.5m (she said).", "Why?", "Nobody knows... or cares."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    text = "A headline\n\n" + " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == ["A headline", *sentences]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(' \n\r\t."”[]1!。AaÉ中', max_size=60))
def test_sentences_hold_all_the_text_once_and_in_order(text):
    spans = split_sentences(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    assert all(start < end for start, end in spans)
