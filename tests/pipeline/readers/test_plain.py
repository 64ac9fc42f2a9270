import textwrap

import pytest

TITLE = "Harbour chief resigns after a long inquiry"
BODY = [
    "Zoë Marrinet resigned as head of the Ostmere Harbour Board on Tuesday, after a long-running inquiry by Judge "
    "Ilse Brakewell. “I am sorry,” she told the Ostmere Evening Post. She was appointed on March 1, 2015.",
    "Her deputy, Dario Quellan, takes over until the board meets again. He joined it from Calder Broadcasting in "
    "2011 and has run the Northern Docks since then.",
]
TEXT = "\n\n".join([TITLE, *BODY])


@pytest.mark.parametrize(
    "header",
    [
        f"{TITLE}\n2020-03-04\n",
        f"4 March 2020\n\n{TITLE}\n",
        f"Title: {TITLE}\nAuthor: Una Threlkin\nDate: Wed, 4 Mar 2020 23:10:00 -0500\nSource: The Post\n",
        f"{TITLE}\n=====\nBy Una Threlkin | Wednesday, March 4, 2020 10:15 a.m. EST\n",
        f"{TITLE}\nBy Una Threlkin, March 4, 2020\n",
        f"{TITLE}\n\nUpdated: March 9, 2020\nPublished: March 4, 2020\n",
        f"{TITLE}\nLast updated March 9, 2020 | First published on March 4, 2020\n",
        f"{TITLE}\nPublished March 4, 2020, updated March 9, 2020\n",
        f"{TITLE}\nThe Ostmere Post, 4 March 2020\n",
        f'---\ntitle: "{TITLE}"\nlastmod: 2021-01-01\ndate: 2020-03-04\ntags:\n  - docks\n---\n',
        f"+++\ntitle = '{TITLE}'\ndate = 2020-03-04T08:00:00+09:00\n+++\n",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_headers(read, name, header):
    (article,) = read(name, header + "\n" + "\n\n".join(BODY))
    assert (article.title, article.date, article.text) == (TITLE, "2020-03-04", TEXT)


@pytest.mark.parametrize("dateline", ["OSLO, March 4, 2020 (Agency) - ", "NEW YORK, N.Y., 4 March 2020 — "])
def test_datelines(read, dateline):
    assert read("a.txt", f"{TITLE}\n\n{dateline}{BODY[0]}")[0].date == "2020-03-04"


@pytest.mark.parametrize("name", ["2020-03-04-a.txt", "post_20200304.txt", "a 4 Mar 2020.txt", "2020/03/04/a.txt"])
def test_the_name_gives_the_date_last(read, name):
    assert read(name, TEXT)[0].date == "2020-03-04"
    assert read(name, f"Date: 2019-01-02\n{TEXT}")[0].date == "2019-01-02"


@pytest.mark.parametrize(
    "text",
    [
        "On March 4, 2020, the mayor resigned.",
        "Odo Wrenfall (4 March 1950 – 2 May 2020) was a judge.",
        "Election set for March 4, 2020\n\nThe mayor will stand.",
        "Date night: 5 ideas for 2020\n\nThe mayor will dine out.",
        "Source: mayor to resign\n\nShe will go soon.",
    ],
)
def test_a_date_in_the_story_is_not_its_publication(read, text):
    (article,) = read("a.txt", text)
    assert (article.date, article.text) == (None, text)


def test_an_ambiguous_header_is_named(read):
    assert "--date-order" in read("a.txt", f"Date: 03/04/2020\n\n{TEXT}")[0].reason


@pytest.mark.parametrize("width", range(45, 121, 3))
def test_hard_wrapping_is_undone(read, width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in [TITLE, *BODY])
    (article,) = read("a.txt", wrapped)
    assert (article.text, article.date) == (TEXT, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("gap", ["\r\n", "\r", "\r\n \r\n\r\n"])
def test_encodings_and_line_ends(read, encoding, gap):
    assert read("a.txt", gap.join([TITLE, *BODY]).encode(encoding))[0].text == TEXT


def test_another_encoding_can_be_named(read):
    assert read("a.txt", TEXT.encode("mac-roman"), encoding="mac-roman")[0].text == TEXT


def test_markdown_loses_its_marks(read):
    (article,) = read(
        "a.md", "# Chief *resigns*\n\n**Date:** 2020-03-04\n\n![A quay](q.png)[Zoë](https://a.example) left."
    )
    assert (article.text, article.date) == ("Chief resigns\n\nZoë left.", "2020-03-04")
