from kb.corrections import Corrections
from kb.schema import news_schema
from pipeline.page import render_page
from tests import sample_run


def test_the_page_is_marked_as_ours_and_holds_no_markup_of_an_article():
    page = render_page(sample_run.timelines(), sample_run.documents(), news_schema(), Corrections())
    assert b'<meta name="generator" content="newstrail">' in page[:500]
    assert b"<img" not in page and b"javascript:document" not in page
