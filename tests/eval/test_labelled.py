import gzip
import json

import pytest

from eval.labelled import read_documents
from kb.errors import NewstrailError

TEXT = "Ann met Bo. Later Ann left."


def write(tmp_path, *records):
    path = tmp_path / "labels.jsonl"
    path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records))
    return path


def with_argument(**argument):
    return {"text": TEXT, "events": [{"type": "Meet", "trigger": [22, 26], "arguments": [{"role": "R", **argument}]}]}


def test_only_text_and_events_are_needed(tmp_path):
    [document] = read_documents(write(tmp_path, {"text": TEXT, "events": [{"type": "Meet"}, {"type": "Meet"}]}))
    assert (document.sentences, document.entities) == ([], [])
    assert document.id
    assert [(event.trigger, event.modality) for event in document.events] == [(None, "actual")] * 2
    assert document.events[0].id != document.events[1].id


def test_an_argument_needs_only_its_span_or_its_words(tmp_path):
    by_span, by_words = read_documents(write(tmp_path, with_argument(span=[8, 10]), with_argument(text="Ann")))
    assert by_span.events[0].arguments[0].text == "Bo"
    assert by_words.events[0].arguments[0].span == (18, 21)  # the occurrence nearest the trigger


def test_a_line_separator_inside_a_text_does_not_end_the_line(tmp_path):
    assert read_documents(write(tmp_path, {"text": "a\u2028b", "events": []}))[0].text == "a\u2028b"


def test_gzip_is_read_and_a_cut_file_is_named(tmp_path):
    path, content = tmp_path / "labels.jsonl.gz", gzip.compress(json.dumps(with_argument(text="Bo")).encode())
    path.write_bytes(content)
    assert read_documents(path)[0].text == TEXT
    path.write_bytes(content[:-10])
    with pytest.raises(NewstrailError, match="labels.jsonl.gz: "):
        read_documents(path)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"text": ', "truncated"),
        ({"text": TEXT}, "`events`"),
        ({"text": TEXT, "events": [{"type": "Meet", "trigger": [20, 99]}]}, "outside the text"),
        ({"text": TEXT, "events": [{"type": "Meet", "modality": "perhaps"}]}, "perhaps"),
        (with_argument(span=[-2, 3]), "outside the text"),
        (with_argument(span=[3, 3]), "empty"),
        (with_argument(span=[0, 3], text="Bo"), "its span holds 'Ann'"),
        (with_argument(text="Cy"), "not in the text"),
        (with_argument(text="Bo", entity="P9"), "P9"),
        (with_argument(), "a span or a text"),
    ],
)
def test_a_bad_record_is_named_by_file_and_line(tmp_path, record, cause):
    with pytest.raises(NewstrailError, match=f"labels.jsonl, line 3: .*{cause}"):
        read_documents(write(tmp_path, with_argument(text="Bo"), "", record))


def test_a_missing_or_empty_file_is_named(tmp_path):
    with pytest.raises(NewstrailError, match="none.jsonl: No such file"):
        read_documents(tmp_path / "none.jsonl")
    with pytest.raises(NewstrailError, match="no articles"):
        read_documents(write(tmp_path, ""))
