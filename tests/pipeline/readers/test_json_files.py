import json

import pytest

TEXT = "Zoë Marrinet resigned on Tuesday. “I am sorry,” she said."
ARTICLE = {"title": "Chief resigns", "date": "2020-03-04", "text": TEXT}
LINE = json.dumps(ARTICLE, ensure_ascii=False)


def test_lines_are_stored_as_given(read, tmp_path):
    text = "  Two  spaces,\r\na <b>tag</b> &amp; a mark.[1]\u2028 "
    (article,) = read("a.jsonl", json.dumps({"id": 7, "title": " T ", "text": text}, ensure_ascii=False))
    assert (article.id, article.text, article.date) == ("7", f" T \n\n{text}", None)
    assert article.path == str(tmp_path / "a.jsonl")


def test_each_broken_line_is_named_and_the_others_are_read(read):
    lines = [b'{"text": "cut', LINE.encode(), b"", b"[1]", b'{"text": 3}', b"\x81\xff", b"[" * 50_000, LINE.encode()]
    found = read("a.jsonl", b"\n".join(lines))
    assert [getattr(item, "where", None) for item in found] == [
        "line 1",
        None,
        *(f"line {n}" for n in (4, 5, 6, 7)),
        None,
    ]
    assert found[1].text == found[-1].text == f"Chief resigns\n\n{TEXT}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert read("a.jsonl", f"{LINE}\r\n{LINE}\r\n".encode(encoding)) == read("a.jsonl", f"{LINE}\n{LINE}")


def test_half_a_surrogate_pair_keeps_the_offsets(read):
    assert read("a.jsonl", r'{"text": "The mayor \ud83d resigned."}')[0].text == "The mayor \ufffd resigned."


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        ARTICLE,
        [ARTICLE],
        {"status": "ok", "articles": [{"Headline": "Chief resigns", "publishedAt": "2020-03-04", "Content": TEXT}]},
        {"response": {"docs": [{"headline": {"main": "Chief resigns"}, "pub_date": "2020-03-04", "body": [TEXT]}]}},
        [{"webTitle": "Chief resigns", "webPublicationDate": "2020-03-04", "fields": {"bodyText": TEXT}}],
        {"title": {"0": "Chief resigns"}, "date": {"0": 1583280000000}, "text": {"0": TEXT}},
        ARTICLE | {"updated": "2021-01-01", "comments": [{"text": "Good riddance.", "date": "2022-01-01"}]},
    ],
)
def test_shapes(read, name, indent, value):
    (article,) = read(name, json.dumps(value, indent=indent))
    assert (article.text, article.date) == (f"Chief resigns\n\n{TEXT}", "2020-03-04")


def test_json_text_is_cleaned(read):
    (article,) = read("a.json", json.dumps([{"content": "<p>The mayor\n resigned.</p><p>She&#39;s gone.</p>"}]))
    assert article.text == "The mayor resigned.\n\nShe's gone."


def test_unusual_names_are_refused_once_and_can_be_given(read):
    lines = '{"words": "The mayor resigned.", "when": "2020-03-04"}\n' * 3
    (refusal,) = read("a.jsonl", lines)
    assert "words, when" in refusal.reason and "--text-field" in refusal.reason
    assert [a.date for a in read("a.jsonl", lines, text_field="Words", date_field="when")] == ["2020-03-04"] * 3
    assert "'whne'" in read("a.jsonl", lines, text_field="words", date_field="whne")[0].reason


def test_the_time_of_collection_does_not_stand_in_for_a_missing_date(read):
    record = {"text": TEXT, "date": None, "timestamp": "2024-01-01", "date_download": "2024-01-01"}
    assert read("a.jsonl", json.dumps(record))[0].date is None
