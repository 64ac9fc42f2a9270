"""Feeds, SGML, wiki dumps and other XML."""

import bz2

import pytest

TEXT = "Chief resigns\n\nBrakewell & Quellan resigned.\n\nBoth left."
RSS = """<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>The Post</title><pubDate>Sat, 01 May 2021 10:00:00 GMT</pubDate><item><title>Chief resigns</title>
<pubDate>Wed, 04 Mar 2020 23:30:00 -0500</pubDate><description>Two resigned.</description>
<content:encoded><![CDATA[<p>Brakewell &amp; Quellan resigned.</p><p>Both left.</p>]]></content:encoded>
</item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>The Post</title><entry><title>Chief resigns</title>
<updated>2021-05-01T10:00:00Z</updated><published>2020-03-04T00:30:00+09:00</published>
<content type="text">Brakewell &amp; Quellan resigned.\n\nBoth left.</content></entry></feed>"""
ACE = """<DOC>\n<DOCID> OST_1 </DOCID>\n<DATETIME> 20200304 </DATETIME>\n<BODY>\n<HEADLINE>\nChief resigns\n</HEADLINE>
<TEXT>\n<TURN><SPEAKER> ANCHOR </SPEAKER>\nBrakewell & Quellan\nresigned.\n</TURN><TURN>Both left.</TURN>
</TEXT>\n</BODY>\n</DOC>\n"""
GIGAWORD = """<DOC id="OST_ENG_20200304.0001" type="story"><HEADLINE>Chief resigns</HEADLINE>
<DATE_TIME>03/04/2020 10:00</DATE_TIME><TEXT><P>Brakewell &AMP; Quellan resigned.</P><P>Both left.</P></TEXT></DOC>"""
FACTIVA = """<response xmlns="urn:example"><article><accessionNo>A1</accessionNo>
<headline><paragraph>Chief resigns</paragraph></headline><publicationDate><date>2020-03-04</date></publicationDate>
<leadParagraph><paragraph>Brakewell &amp; Quellan resigned.</paragraph></leadParagraph>
<tailParagraphs><paragraph>Both left.</paragraph></tailParagraphs></article></response>"""
RECORDS = """<news><title>Cuttings</title><story date="2020-03-04"><title>Chief resigns</title>
<body><p>Brakewell &amp; Quellan resigned.</p><p>Both left.</p></body></story></news>"""


@pytest.mark.parametrize("content", [RSS, ATOM, ACE, GIGAWORD, FACTIVA, RECORDS])
def test_each_is_told_by_its_content(read, content):
    (article,) = read("a.xml", content)
    assert (article.text, article.date) == (TEXT, "2020-03-04")


def test_many_documents_in_a_file_without_a_suffix(read):
    first, cut, last = read("ost_eng_202003", ACE + ACE[:90] + GIGAWORD)
    assert (first.id, cut.where, last.id) == ("OST_1", "document 2", "OST_ENG_20200304.0001")


def test_a_feed_that_is_cut_short_says_so(read):
    assert "cut short" in read("a.rss", RSS[:-20])[-1].reason


@pytest.mark.parametrize("content", [RSS.partition("?>")[2], RECORDS, "<mediawiki></mediawiki>"])
def test_entities_are_never_expanded(read, tmp_path, content):
    (tmp_path / "private").write_text("private")
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    (refusal,) = read("a.xml", doctype + content.replace("Both", "&e;"))
    assert "entities" in refusal.reason


def test_a_wiki_page_that_would_stall_the_parser_is_refused(read):
    page = f"<page><title>Odo</title><revision><text>{'{{a|[[b|' * 20_000}</text></revision></page>"
    assert "not closed" in read("a.xml", f"<mediawiki>{page}</mediawiki>")[0].reason


def test_a_wiki_dump(read):
    def wiki_page(title, namespace, *texts):
        revisions = "".join(f"<revision><timestamp>2021-05-01</timestamp><text>{t}</text></revision>" for t in texts)
        return f"<page><title>{title}</title><ns>{namespace}</ns><id>7</id>{revisions}</page>"

    markup = (
        "{{Infobox person|name=Odo}}[[File:O.jpg|thumb|Odo in [[Oslo]]]]'''Odo Wrenfall''' ({{IPA|o}}; born "
        "{{birth date|1950|3|4|df=y}}) is a [[Judge (law)|judge]].&lt;ref&gt;{{cite web|title=X}}&lt;/ref&gt;\n"
        "==Life==\nHe married in 1980.\n{|\n|a cell\n|}\n==References==\n* A book\n[[Category:Judges]]"
    )
    pages = [wiki_page("Odo", 0, "#REDIRECT [[Odo Wrenfall]]"), wiki_page("Talk:Odo", 1, "He is a judge.")]
    dump = f'<mediawiki xmlns="urn:example">{"".join(pages)}{wiki_page("Odo Wrenfall", 0, "Old.", markup)}</mediawiki>'
    (article,) = read("a.xml.bz2", bz2.compress(dump.encode()))
    assert article.text == "Odo Wrenfall\n\nOdo Wrenfall (born 4 March 1950) is a judge.\n\nLife\n\nHe married in 1980."
    assert article.date is None
