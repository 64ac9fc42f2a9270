import json
from email.message import EmailMessage

import pytest

TITLE = "Harbour chief resigns after inquiry"
BODY = [
    f"{name} told the Ostmere harbour board on Tuesday that the cost of the docks had been hidden from the council "
    f"for {years} years, and that “nobody” had asked to see the accounts."
    for years, name in enumerate(("Zoë Marrinet", "Dario Quellan", "Una Threlkin", "Odo Wrenfall", "Pim Vasterly"), 2)
]
TEXT = "\n\n".join([TITLE, *BODY])
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in BODY)


def page(head="", byline="", body=PARAGRAPHS):
    """A page on which every date but those in `head` and `byline` is a trap."""
    return f"""<!DOCTYPE html><html><head><title>{TITLE} | The Post</title>{head}
    <meta property="article:modified_time" content="2021-05-05T10:00:00Z"></head><body>
    <header><h1>The Post</h1><span>Friday, June 3, 2022</span><nav><a href="/">Home</a></nav></header>
    <article><h1>{TITLE}</h1>{byline}<div class="story">{body}</div></article>
    <aside class="related"><h3><a href="/b">Ferry captain is arrested at the quay</a></h3>
    <time datetime="2019-01-01">1 January 2019</time><p>Police held the captain after a long chase.</p></aside>
    <div id="comments"><time itemprop="datePublished" datetime="2022-02-02">2 February 2022</time>
    <p>They should all be arrested, every one of them, if you ask me.</p></div></body></html>"""


def linked_data(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


IN_UTC = '<meta property="article:published_time" content="2020-03-05T02:00:00Z">'
GRAPH = [
    {"@type": "VideoObject", "datePublished": "2018-01-01"},
    {"@type": ["NewsArticle"], "dateModified": "2021-05-05", "datePublished": "2020-03-04T23:00:00-05:00"},
]


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        (linked_data({"@graph": GRAPH}), ""),
        ('<meta property="article:published_time" content="2020-03-04T01:00:00+09:00">', ""),
        ('<meta name="DC.date.issued" content="2020-03-04">', ""),
        (IN_UTC + '<link rel="canonical" href="https://post.example/2020/mar/04/chief">', ""),
        (IN_UTC + '<meta name="parsely-pub-date" content="2020-03-04T21:00:00-05:00">', ""),
        (IN_UTC, "<div>March 4, 2020, 9:00 p.m. ET</div>"),
        ("", '<time datetime="2020-03-04T10:00">Wednesday</time>'),
        ("", "<p>By Ione Castellary | 4 March 2020</p>"),
        ("", '<div>Updated <time datetime="2021-05-05">May 5</time></div><div>Published <b>March 4, 2020</b></div>'),
        ("", "<div><span>Updated:</span> <span>May 5, 2021</span></div><div>March 4, 2020</div>"),
        ('<meta property="og:url" content="https://post.example/2020/03/04/chief">', ""),
        ('<script>state = {"publishedAt": "2020-03-04T10:00:00"}</script>', ""),
    ],
)
def test_the_day_of_first_publication(read, head, byline):
    (article,) = read("saved 2023-01-01.html", page(head, byline))
    assert (article.title, article.date) == (TITLE, "2020-03-04")
    assert article.text.endswith("\n\n".join(BODY))


def test_other_dates_on_a_page_are_not_taken(read):
    (article,) = read("a.html", page())
    assert (article.date, article.text) == (None, TEXT)


def test_pointers_to_other_stories_are_left_out(read):
    pointers = (
        '<p>READ MORE: Mayor charged with fraud</p><p><a href="/c">Judge is fined over the ferry contract</a></p>'
    )
    assert read("a.html", page(body=PARAGRAPHS.replace("</p>", f"</p>{pointers}", 1)))[0].text == TEXT


@pytest.mark.parametrize("body", ["<br><br>".join(BODY), BODY[0] + PARAGRAPHS.partition("</p>")[2]])
def test_text_outside_paragraphs(read, body):
    assert read("a.html", page(body=body))[0].text == TEXT


def test_a_page_of_one_sentence(read):
    (article,) = read("a.html", "<h1>Chief resigns</h1><p>Ilse Brakewell resigned on Tuesday.</p>")
    assert article.text == "Chief resigns\n\nIlse Brakewell resigned on Tuesday."


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("utf-8", "cp1252"), ("iso-8859-1", "cp1252"), ("iso-8859-1", "utf-8"), ("utf-8", "utf-16")],
)
def test_wrongly_declared_encodings(read, declared, actual):
    assert read("a.html", page(f'<meta charset="{declared}">').encode(actual))[0].text == TEXT


def test_a_declared_encoding(read):
    saved = page('<meta charset="windows-1250">').replace("Zoë", "Jiří").encode("cp1250")
    assert "Jiří Marrinet" in read("a.html", saved)[0].text


def test_a_page_saved_as_a_single_file(read):
    message = EmailMessage()
    message.add_related(page(), subtype="html", headers=["Content-Location: https://post.example/2020/03/04/a"])
    (article,) = read("a.mhtml", message.as_bytes())
    assert (article.text, article.date) == (TEXT, "2020-03-04")


def test_a_page_without_text_says_so(read):
    assert (
        "no article" in read("a.html", '<html><body><div id="app"></div><script>go()</script></body></html>')[0].reason
    )
