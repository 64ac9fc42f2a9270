import pytest

from kb.corrections import Corrections, EventDecision, NameDecision
from kb.errors import NewstrailError
from pipeline.corrections import add_corrections, read_corrections

DATED = '[[dated]]\ndocument = "a"\nspan = [1, 4]\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corrections.toml"


def test_a_missing_file_holds_no_corrections(path):
    assert read_corrections(path) == Corrections()


@pytest.mark.parametrize("written", ["2009", "2009-03-04", '"2009-03"'])
def test_a_date_needs_no_quotes(path, written):
    path.write_text(f"\ufeff{DATED}date = {written}", encoding="utf-8")
    assert read_corrections(path).dated[0].date == written.strip('"')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[same]\n", "line 1"),
        ('[[equal]]\nnames = ["A", "B"]', '"equal" is not a kind of correction'),
        ('[same]\nnames = ["A", "B"]', "[[same]]"),
        ('[[same]]\nnames = ["A", "B"]\n[[same]]\nnames = ["A"]', "[[same]] number 2: `names` needs two"),
        ('[[same]]\nname = ["A", "B"]', "unknown field `name`"),
        (DATED, "`date` is missing"),
        (DATED + 'date = "2009-02-30"', '"2009-02-30" is not a real date'),
        ('[[wrong]]\ndocument = "a"\nspan = [4, 1]', "`span`"),
        (
            'same = [{names = ["A", "B"]}, {names = ["b", "C"]}]\ndifferent = [{names = ["A", "C"]}]',
            "both the same and",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, text, cause):
    path.write_text(text)
    with pytest.raises(NewstrailError) as refusal:
        read_corrections(path)
    assert str(path) in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.parametrize("block", ['[[same]]\nnames = ["A", "B"]', 'same = [{names = ["A", "B"]}]'])
def test_adding_keeps_comments_and_adds_nothing_twice(path, block):
    path.write_text(f"# checked by phone\n{block}")
    new = Corrections(same=(NameDecision(("C", 'D "\x1b\\')),), wrong=(EventDecision("a", (1, 4), "Die"),))
    add_corrections(path, new)
    add_corrections(path, new)
    assert path.read_text().startswith("# checked by phone")
    assert read_corrections(path) == Corrections(same=(NameDecision(("A", "B")), *new.same), wrong=new.wrong)


def test_a_change_of_mind_replaces_the_earlier_decision(path):
    add_corrections(
        path, Corrections(same=(NameDecision(("A", "B")),), dated=(EventDecision("a", (1, 4), date="2001"),))
    )
    later = Corrections(different=(NameDecision(("B", "A")),), dated=(EventDecision("a", (1, 4), date="2002"),))
    add_corrections(path, later)
    assert read_corrections(path) == later


def test_a_contradiction_leaves_the_file_as_it_was(path):
    add_corrections(path, Corrections(same=(NameDecision(("A", "B", "C")),)))
    before = path.read_bytes()
    with pytest.raises(NewstrailError, match="both the same and different"):
        add_corrections(path, Corrections(different=(NameDecision(("A", "C")),)))
    assert path.read_bytes() == before
