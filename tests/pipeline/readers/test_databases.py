import io

import docx
import pytest

from tests.pipeline.readers.test_documents import pdf

FIRST, SECOND = "Ilse Brakewell resigned on Tuesday.", "IN the end, nobody was charged."
NEXIS = f"""
                               1 of 2 DOCUMENTS

                                The Ostmere Post

                            March 4, 2020 Wednesday
                                 Final Edition

Chief resigns

BYLINE: Una Threlkin

LENGTH: 11 words

{FIRST}

{SECOND}

LOAD-DATE: March 9, 2020

LANGUAGE: ENGLISH

                       Copyright 2020 The Ostmere Post
"""
NEXIS_UNI = f"""Chief resigns
The Ostmere Post
March 4, 2020 Wednesday 9:20 AM GMT
Copyright 2020 The Ostmere Post All Rights Reserved
Length:\xa011 words
Byline:\xa0Una Threlkin
Body
{FIRST}
{SECOND}
Load-Date:\xa0March 9, 2020
End of Document
"""
FACTIVA = f"""News
Chief resigns
By Una Threlkin
11 words
4 March 2020
09:20
The Ostmere Post
OSTP
English
Copyright 2020 The Ostmere Post
{FIRST}
{SECOND}
Document OSTP000020200304eg3400001
"""
FACTIVA_CODED = f"""HD\tChief resigns
WC\t11 words
PD\t4 mars 2020
SN\tThe Ostmere Post
LP
{FIRST}
TD
{SECOND}
NS\tgcat : General News
AN\tDocument OSTP000020200304eg3400001
"""
PROQUEST = f"""{"_" * 60}

Chief resigns

Full text: {FIRST}
{SECOND}

Subject: Harbours

Title: Chief resigns

Publication title: The Ostmere Post

Publication date: Mar 4, 2020

ProQuest document ID: 1

"""
EXPECTED = [(f"Chief resigns\n\n{FIRST}\n\n{SECOND}", "2020-03-04", "The Ostmere Post")] * 2


def summary(articles):
    return [(article.text, article.date, article.source) for article in articles]


@pytest.mark.parametrize("export", [NEXIS, NEXIS_UNI, FACTIVA, FACTIVA_CODED, PROQUEST])
def test_as_text(read, export):
    assert summary(read("a.TXT", (export * 2).replace("\n", "\r\n").encode("utf-8-sig"))) == EXPECTED


@pytest.mark.parametrize("export", [NEXIS_UNI, FACTIVA, FACTIVA_CODED])
def test_as_word(read, export):
    document = docx.Document()
    contents = "Date and Time: 5 July 2021\n1. Chief resigns\nSearch Terms: chief\nNarrowed by:\n"
    for line in (contents * (export is NEXIS_UNI) + export * 2).splitlines():
        document.add_paragraph(line)
    document.save(file := io.BytesIO())
    assert summary(read("a.docx", file.getvalue())) == EXPECTED


@pytest.mark.parametrize("export", [NEXIS, FACTIVA, FACTIVA_CODED])
def test_as_html(read, export):
    blocks = export.split("\n\n") if export is NEXIS else export.replace("\t", "\n").splitlines()
    article = "".join(f'<p class="articleParagraph">{block.strip()}</p>' for block in blocks)
    articles = f'<div class="article enArticle">{article}</div>' * 2
    assert summary(read("a.html", f"<html><body>Search results{articles}</body></html>")) == EXPECTED


@pytest.mark.parametrize("export", [NEXIS, NEXIS_UNI, FACTIVA, FACTIVA_CODED])
def test_as_rich_text(read, export):
    marked = (export * 2).replace("\n", "\\par ").replace("\t", "\\tab ").replace("\xa0", "\\~")
    assert summary(read("a.rtf", f"{{\\rtf1 {marked}}}")) == EXPECTED


@pytest.mark.parametrize("export", [NEXIS_UNI, FACTIVA])
def test_as_pdf(read, export):
    lines = export.replace("\xa0", " ").replace(FIRST, f"{FIRST}\n").splitlines()
    pages = [[f"Page {number} of 2", *lines] for number in (1, 2)]
    assert summary(read("a.pdf", pdf(*pages))) == EXPECTED
