import pytest

from stages.extraction.teasers import blank_teasers


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Roe quit.\nREAD MORE: Mayor jailed for fraud\nShe left.", "Roe quit. She left."),
        ("Roe quit.\n► Related: Who is Ann Roe?", "Roe quit."),
        ("Sen. Ann Roe Ann (Annie) B. RoeMayor jailed Roe wins vote MORE’s aide quit.", "Sen. Ann Roe ’s aide quit."),
        ("Tom Roe Jr. Thomas Roe Jr.Mayor jailed for fraud MORE quit.", "Tom Roe Jr. quit."),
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
