import csv
import io
import json

import openpyxl
import pytest
from markdown_it import MarkdownIt

from kb.schema import news_schema
from pipeline.exports import WRITERS, Format, event_rows
from tests import sample_run
from tests.sample_run import FORMULA, MARKUP


def exported(form):
    return WRITERS[form](sample_run.timelines(), news_schema())


def test_rows_hold_facts_only_and_keep_guesses_out_of_the_date():
    rows = {row["newstrail_event"]: row for row in event_rows(sample_run.timelines(), news_schema())}
    assert list(rows) == ["ev-born", "ev-arrest", "ev-meet", "ev-fine", "ev-quit"]
    meeting, arrest = rows["ev-meet"], rows["ev-arrest"]
    assert (meeting["date"], meeting["date_guess"], meeting["when"]) == (None, "2009-04-02", "about 2 Apr 2009")
    assert meeting["timelines"] == "Maren Øye; Tomas Brekke"
    assert (arrest["date"], arrest["conflicting_dates"]) == ("2009-03-04", "3 Mar 2009")
    assert arrest["outlets"] == "Fjord Post; Coast Radio" and "Police arrested" in arrest["evidence"]
    assert rows["ev-fine"]["evidence_url"] is None


def test_csv_has_no_formula():
    rows = list(csv.DictReader(io.StringIO(exported(Format.CSV).decode("utf-8-sig"), newline="")))
    assert rows[1]["event"] == "Maren Øye was arrested by Police in Bergen"
    assert rows[4]["evidence_outlet"] == f"'{FORMULA}"
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())


def test_xlsx_has_every_sentence_and_no_formula():
    book = openpyxl.load_workbook(io.BytesIO(exported(Format.XLSX)))
    assert [(sheet.title, sheet.max_row) for sheet in book] == [("Events", 7), ("Evidence", 8)]
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert FORMULA in [cell.value for cell in cells]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_markdown_renders_an_articles_markup_as_text():
    tokens = [
        child for token in MarkdownIt().parse(exported(Format.MARKDOWN).decode()) for child in token.children or ()
    ]
    assert {token.type for token in tokens} <= {
        "text",
        "strong_open",
        "strong_close",
        "em_open",
        "em_close",
        "link_open",
        "link_close",
    }
    assert {token.attrs["href"] for token in tokens if token.attrs} == {"https://example.org/held?a=1&b=%282%29"}
    assert any(MARKUP.split(" \x1b")[0] in token.content for token in tokens)


def test_timelinejs_keeps_precision_and_doubt():
    slides = {slide["unique_id"]: slide for slide in json.loads(exported(Format.TIMELINEJS))["events"]}
    assert slides["ev-born"]["start_date"] == {"year": 1961}
    assert slides["ev-meet"]["display_date"] == "about 2 Apr 2009"
    assert slides["ev-fine"]["display_date"] == "before 1 Jun 2009"
    assert "ev-quit" not in slides and "<img" not in json.dumps(slides)


def test_ftm_gives_neither_a_guess_nor_a_plan_as_fact():
    records = [json.loads(line) for line in exported(Format.FTM).splitlines()]
    named = {record["properties"].get("name", [""])[0]: record for record in records}
    assert named["Planned: trial or hearing of Maren Øye"]["schema"] == "Note"
    assert "date" not in named["Maren Øye and Tomas Brekke met"]["properties"]
    assert named["Maren Øye was born"]["properties"]["date"] == ["1961"]


def test_followthemoney_accepts_every_record():
    model = pytest.importorskip("followthemoney", reason="needs the `consumers` extra").model
    records = {record["id"]: record for record in map(json.loads, exported(Format.FTM).splitlines())}
    for record in records.values():
        schema = model.get(record["schema"])
        schema.validate(record)
        proxy = model.get_proxy(record, cleaned=False)
        assert {name: len(values) for name, values in proxy.properties.items()} == {
            name: len(values) for name, values in record["properties"].items()
        }
        for prop, value in proxy.itervalues():
            assert not prop.range or model.get(records[value]["schema"]).is_a(prop.range)
