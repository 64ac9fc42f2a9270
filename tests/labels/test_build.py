import gzip
import json

from labels.build import HERE, RESERVED, articles_of, usable_wikinews


def test_reserved_articles_are_never_offered(tmp_path):
    days = {"before": "2006-09-14", "first": "2006-09-15", "last": "2009-03-15", "semeval": "2010-01-01"}
    for folder in ("news-events", "wikinews"):
        (tmp_path / folder).mkdir()
    (tmp_path / "news-events/semeval-ids.json").write_text('["semeval"]')
    lines = (json.dumps({"id": key, "date": day, "title": "", "text": ""}) for key, day in days.items())
    (tmp_path / "wikinews/articles.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    assert list(usable_wikinews(tmp_path)) == ["before"]


def test_an_article_is_cut_as_it_was_labelled(tmp_path):
    (tmp_path / "one.sheet").write_text("# a 5\nP1 Ann\n")
    assert articles_of(tmp_path, {"a": {"id": "a", "text": "Ann ran."}}) == [{"id": "a", "text": "Ann r"}]


def test_no_sheet_labels_a_reserved_day_or_an_article_twice():
    sheets = (sheet.read_text(encoding="utf-8") for sheet in HERE.rglob("*.sheet"))
    ids = [line.split()[1] for sheet in sheets for line in sheet.splitlines() if line.startswith("# ")]
    days = {f"{key[3:7]}-{key[7:9]}-{key[9:11]}" for key in ids if key.startswith("wn-")}
    assert days and len(ids) == len(set(ids))
    assert not [day for day in days for first, last in RESERVED if first <= day <= last]
