import msgspec
import pytest

from eval.labelled import read_documents
from kb.teasers import blank_teasers
from tests.written_news import article, link, names


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Roe quit.\nREAD MORE: Mayor jailed for fraud\nShe left.", "Roe quit. She left."),
        ("Roe quit.\n► Related: Who is Ann Roe?", "Roe quit."),
        ("Sen. Ann Roe Ann (Annie) B. RoeMayor jailed Roe wins vote MORE’s aide quit.", "Sen. Ann Roe ’s aide quit."),
        ("Tom Roe Jr. Thomas Roe Jr.Mayor jailed for fraud MORE quit.", "Tom Roe Jr. quit."),
        ("Sen. Ann Roe Ann Beth RoeMayor jailed for fraud MORE quit.", "Sen. Ann Roe quit."),
        ("Sen. Ann Roe Ann Beth Roe Mayor jailed for fraud MORE quit.", "Sen. Ann Roe quit."),
    ],
)
def test_a_teaser_is_blanked_and_no_offset_moves(text, left):
    blanked = blank_teasers(text)
    assert " ".join(blanked.split()) == left
    assert all(new in (old, " ") for old, new in zip(text, blanked, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "More than ten people were arrested: all were freed.",
        "Related: the first case. Ann Roe was arrested on Monday.",
        "Ann Roe met Tom Roe, who shouted WE WANT MORE at her.",
        "Ann Roe said that Roe's people want MORE.",
    ],
)
def test_the_article_itself_stays(text):
    assert blank_teasers(text) == text


def test_a_name_with_a_pop_up_inside_is_read_back_and_shown_without_it(tmp_path):
    name = "Tom Roe Thomas Ben RoeMayor jailed for fraud MORE Jr."
    document = article(
        "2022-03-08", f"{name} was arrested", f"P {name}", f"Arrest arrested ~: Person={name}", confidence=0.99
    )
    document.entities[0].name = document.events[0].arguments[0].text = blank_teasers(name)
    (tmp_path / "extracted.jsonl").write_bytes(msgspec.json.encode(document))
    assert names(link(*read_documents(tmp_path / "extracted.jsonl"))) == ["Tom Roe Jr."]
