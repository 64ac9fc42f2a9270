import csv
import io
from datetime import datetime, timedelta, timezone

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

HEADER = ["ID", "Headline", "Last Updated", "Pub Date", "Body"]
ROWS = [
    ["1", "Chief resigns", "2021-01-01", "2020-03-04", 'Zoë Marrinet resigned; she said, "I am sorry."\n\nShe left.'],
    ["2", "Mayor elected", "2021-01-01", "2020-03-17", "Kesi Marlowin’s party won."],
]
EXPECTED = [(row[0], row[3], f"{row[1]}\n\n{row[4]}") for row in ROWS]
UNTIDY = [["Articles"], ["Exported 1 May 2021"], [], HEADER, ROWS[0], ["", "", ""], HEADER, ROWS[1], []]


def summary(articles):
    return [(article.id, article.date, article.text) for article in articles]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_delimited_text_as_people_save_it(read, delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(UNTIDY)
    assert summary(read("a.csv", text.getvalue().encode(encoding))) == EXPECTED


def test_a_table_named_as_text(read):
    assert read("a.txt", "date\ttext\r\n2020-03-04\tThe mayor resigned.\r\n".encode("utf-16"))[0].date == "2020-03-04"


def test_a_stray_quotation_mark_costs_one_line(read):
    found = read("a.csv", 'id,text\n1,"The mayor left.\n2,The chief stayed.\n3,"Nobody, then, came."\n')
    assert (found[0].where, found[1].id, found[2].text) == ("line 2", "2", "Nobody, then, came.")


def test_tabs_need_no_quoting(read):
    assert read("a.tsv", 'id\ttext\n1\t"I quit," she said.\n')[0].text == '"I quit," she said.'


def test_an_unquoted_delimiter_is_not_silently_misread(read):
    assert "3 fields, but the header has 2" in read("a.csv", "id,text\n1,He was charged, but cleared.\n")[0].reason


def test_tables_without_articles_say_why(read):
    assert "among who, what" in read("a.csv", "who,what\nAnn,left\n")[0].reason
    assert read("a.csv", "id,text\n")[0].reason == "holds no article"
    assert "no field 'when'" in read("a.csv", "id,text\n1,She left.\n", date_field="when")[0].reason


def test_a_date_in_three_columns(read):
    assert read("a.csv", "year,month,day,article\n2020,3.0,4,The mayor resigned.\n")[0].date == "2020-03-04"


def test_workbook(read):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the search"])
    sheet = book.create_sheet("News")
    for row in UNTIDY:
        sheet.append(
            [None, int(row[0]), *row[1:3], datetime.fromisoformat(row[3]), row[4]] if row in ROWS else [None, *row]
        )
    book.save(file := io.BytesIO())
    assert summary(read("a.xlsx", file.getvalue())) == EXPECTED


def test_parquet_keeps_the_local_day(read):
    evening = datetime(2020, 3, 4, 23, tzinfo=timezone(timedelta(hours=-5)))
    parquet.write_table(pyarrow.table({"published": [evening], "text": ["The mayor resigned."]}), file := io.BytesIO())
    assert summary(read("a.parquet", file.getvalue())) == [(None, "2020-03-04", "The mayor resigned.")]
