from pathlib import Path

from msgspec.structs import replace

from benchmarks.linking import read_without_dates
from kb.schema import news_schema
from pipeline.date_cache import DateCache
from pipeline.linking import build_timelines
from stages import times

DOCUMENTS = read_without_dates(Path(__file__).parents[2] / "examples/labelled.jsonl")


def test_only_changed_articles_are_dated_again_and_the_result_is_the_same(tmp_path, monkeypatch):
    dated, real = [], times.date_mentions
    monkeypatch.setattr(times, "date_mentions", lambda *given: dated.append(given[0].id) or real(*given))

    def link(documents):
        dated.clear()
        cache = DateCache(tmp_path / "cache", news_schema())
        assert build_timelines(documents, news_schema(), cache=cache) == build_timelines(documents, news_schema())
        cache.save()
        return dated

    (tmp_path / "cache").write_text("damaged")
    assert len(link(DOCUMENTS)) == len(DOCUMENTS)
    assert link([replace(DOCUMENTS[0], date="2001-02-03"), *DOCUMENTS[1:]]) == [DOCUMENTS[0].id]
