"""The TimelineJS export, shown by TimelineJS itself. It stands here to share the page's browser."""

import json
import os
from pathlib import Path

import pytest

from kb.schema import news_schema
from pipeline.exports.timelinejs import as_timelinejs
from tests import sample_run


@pytest.mark.skipif("TIMELINEJS" not in os.environ, reason="set TIMELINEJS to the npm package @knight-lab/timelinejs")
def test_timelinejs_shows_every_slide_as_text(page, tmp_path):
    dist = Path(os.environ["TIMELINEJS"]).resolve() / "dist"
    (tmp_path / "show.html").write_text(
        f'<meta charset="utf-8"><link rel="stylesheet" href="{dist.as_uri()}/css/timeline.css">'
        f'<script src="{dist.as_uri()}/js/timeline.js"></script><div id="here" style="height: 600px"></div>'
    )
    page.goto((tmp_path / "show.html").as_uri())
    data = json.loads(as_timelinejs(sample_run.timelines(), news_schema()))
    page.evaluate("data => { window.shown = new TL.Timeline('here', data, {font: null}) }", data)
    page.wait_for_selector(".tl-timemarker", state="attached")
    assert page.evaluate("shown.config.getErrors()") == []
    assert page.locator(".tl-timemarker").count() == len(data["events"]) == 5
    assert "about 2 Apr 2009" in page.locator(".tl-headline-date").all_text_contents()
    assert "</script><img src=x" in page.locator("#ev-fine").text_content()
    assert page.locator("img, a[href^=javascript]").count() == 0
