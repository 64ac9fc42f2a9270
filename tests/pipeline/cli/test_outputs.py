"""`show`, `export` and `correct`, which all work on a finished run."""

import json
import subprocess
import sys

import pytest

from kb.corrections import NameDecision
from pipeline.cli import main
from pipeline.corrections import read_corrections
from stages.corrections import correct_events
from tests import sample_run


@pytest.fixture
def newstrail(tmp_path, monkeypatch, capsys):
    """Runs a command beside the sample run, `out`, and gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    sample_run.write_run(tmp_path / "out")

    def run(command, *more):
        monkeypatch.setattr(sys, "argv", ["newstrail", *command.split(), *more])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def test_show_ranks_by_salience_and_counts_facts(newstrail):
    assert newstrail("show out")[1].splitlines()[1].split() == ["1", "3", "person", "Maren", "Øye"]
    assert "Maren" not in newstrail("show out --kind organization")[1]


def test_show_says_what_when_and_who_says_so(newstrail):
    status, output, errors = newstrail("show out Marren Oye")
    assert status == 0 and "as Maren Øye" in errors
    for words in ("4 Mar 2009", "was arrested by Police", "Fjord Post, Coast Radio", "about 2 Apr 2009", "--unreal"):
        assert words in output
    assert "trial" not in output
    assert "Planned: trial" in newstrail("show out Maren --unreal")[1]


@pytest.mark.parametrize(
    ("options", "events"),
    [
        ("Maren --type justice", ["ev-arrest"]),
        ("Maren --since 2009-04", ["ev-meet"]),
        ("Maren --until 2009-03 --since 1961-06-01", ["ev-born", "ev-arrest"]),
        ("Maren --min-confidence 0.6", ["ev-born", "ev-arrest"]),
        ("Maren --top 1", ["ev-arrest"]),
        ("Tomas --until 2009", ["ev-meet", "ev-fine"]),
        ("Tomas --since 2009", ["ev-meet"]),
        ("Jonas --since 1900", []),
    ],
)
def test_show_filters(newstrail, options, events):
    assert [event["id"] for event in json.loads(newstrail(f"show out {options} --json")[1])["events"]] == events


@pytest.mark.parametrize("command", ["show out Tomas --evidence", "show out Tomas --json", "show out odd"])
def test_an_article_cannot_steer_the_terminal(newstrail, command):
    output = newstrail(command)[1]
    assert "[31m" in output and "\x1b" not in output


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("show nowhere", "nowhere: no timelines.json"),
        ("show out Nobody", '"Nobody"'),
        ("show out --type Arest", "Arrest"),
        ("export out -o a.pdf", ".csv"),
        ("export out --format xlsx", "--out"),
        ("export out -o out/timelines.json --force", "belongs to the run"),
        ("correct wrong out ev-none", '"ev-none"'),
        ("correct same out Brekke Jonass", 'did you mean "Jonas Øye"'),
    ],
)
def test_a_fault_is_one_line_with_its_cause(newstrail, command, cause):
    status, _, errors = newstrail(command)
    assert status == 1 and cause in errors and errors.count("\n") == 1


def test_export_leaves_out_the_unreal_unless_asked(newstrail):
    assert "ev-trial" not in newstrail("export out")[1]
    assert "Planned: trial" in newstrail("export out Maren --unreal")[1]


def test_an_export_of_one_name_still_knows_the_other_participants(newstrail):
    records = [json.loads(line) for line in newstrail("export out Maren --format ftm")[1].splitlines()]
    assert [r["properties"]["name"] for r in records if r["schema"] == "Person"] == [["Maren Øye"], ["Tomas Brekke"]]


def test_export_replaces_only_its_own_unchanged_file(newstrail, tmp_path):
    assert newstrail("export out -o a.md")[0] == newstrail("export out Jonas -o a.md")[0] == 0
    edited = (tmp_path / "a.md").read_bytes() + b"my notes"
    (tmp_path / "a.md").write_bytes(edited)
    assert newstrail("export out -o a.md")[0] == 1 and (tmp_path / "a.md").read_bytes() == edited
    assert newstrail("export out -o a.md --force")[0] == 0 and b"my notes" not in (tmp_path / "a.md").read_bytes()


def test_correct_writes_decisions_that_apply(newstrail, tmp_path):
    newstrail("correct wrong out ev-meet")
    newstrail("correct date out ev-quit 2009-02")
    (tmp_path / "theirs.toml").write_text('[[different]]\nnames = ["A", "B"]')
    newstrail("correct merge out theirs.toml")
    newstrail("correct same out brekke", "Jonas Øye")
    corrections = read_corrections(tmp_path / "out/corrections.toml")
    assert corrections.same + corrections.different == (NameDecision(("Brekke", "Jonas Øye")), NameDecision(("A", "B")))
    events = {event.id: event for event in correct_events(sample_run.timelines().events, corrections)[0]}
    assert "ev-meet" not in events and events["ev-quit"].date.value == "2009-02"


def test_show_loads_no_heavy_library(tmp_path, pytestconfig):
    command = [sys.executable, "-X", "importtime", "run_pipeline.py", "show", sample_run.write_run(tmp_path), "Maren"]
    imports = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, check=True).stderr.decode()
    assert not {"torch", "spacy", "numpy", "scipy"} & {line.split()[-1] for line in imports.splitlines()}
