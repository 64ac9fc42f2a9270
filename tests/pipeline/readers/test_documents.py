import io
import textwrap
import zlib

import docx

BODY = (
    "Ilse Brakewell resigned as head of the Ostmere Harbour Board on Tuesday, after an inquiry by Judge Una Threlkin "
    "found that she had hidden the cost of the Northern Docks from the Calder County Council."
)
TEXT = f"Chief resigns\n\n{BODY}\n\nShe left at once."


def pdf(*pages):
    """A PDF whose pages are lists of lines, or the bytes of their compressed content."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        if not isinstance(page, bytes):
            page = zlib.compress(
                f"BT /F 10 Tf 12 TL 50 750 Td {''.join(f'({line}) Tj T* ' for line in page)}ET".encode()
            )
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(page), page))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % len(objects)
        )
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(pages)))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def test_word(read):
    document = docx.Document()
    for paragraph in ("Chief resigns", "March 4, 2020", BODY, "", "She left at once."):
        document.add_paragraph(paragraph)
    document.save(file := io.BytesIO())
    (article,) = read("a.docx", file.getvalue())
    assert (article.text, article.date) == (TEXT, "2020-03-04")


def test_rich_text(read):
    (article,) = read("a.doc", r"{\rtf1\ansi\ansicpg1252 {\b Chief resigns}\par 4 March 2020\par Zo\'eb left.\par}")
    assert (article.text, article.date) == ("Chief resigns\n\nZoë left.", "2020-03-04")


def test_a_printed_page_is_not_dated_by_its_printing(read):
    lines = textwrap.wrap(BODY, 60)
    head = "12/25/23, 9:15 AM Chief resigns | The Post"
    first = [head, "", "Chief resigns", "", "March 4, 2020", "", *lines[:2], "", "https://post.example/a 1/2"]
    second = [head, "", *lines[2:], "", "She left at once.", "", "https://post.example/a 2/2"]
    (article,) = read("a.pdf", pdf(first, second))
    assert (article.text, article.date) == (TEXT, "2020-03-04")


def test_only_a_typesetter_s_hyphens_are_dropped(read):
    assert read("a.pdf", pdf(["They held high-", "level talks."]))[0].text == "They held high-level talks."
    typeset = ["Police ar-", "rested Jean-", "Luc Maskrey on Tues-", "day."]
    assert read("a.pdf", pdf(typeset))[0].text == "Police arrested Jean-Luc Maskrey on Tuesday."


def test_pdfs_that_cannot_be_read_say_why(read):
    assert "OCR" in read("a.pdf", pdf([]))[0].reason
    assert "damaged" in read("a.pdf", b"%PDF-1.4\nnothing")[0].reason
    assert "unpacks to more than" in read("a.pdf", pdf(zlib.compress(b" " * 20_000_000)))[0].reason
