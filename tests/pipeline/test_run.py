"""The main job through the command line."""

import json
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NEWS = ROOT / "examples/news"
COMMAND = [sys.executable, str(ROOT / "run_pipeline.py")]


@pytest.fixture
def newstrail(monkeypatch, capsys):
    """Runs a command in this process; gives its exit status, output and errors."""
    from pipeline.cli import main

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["newstrail", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    out = tmp_path_factory.mktemp("clean")
    subprocess.run([*COMMAND, "run", NEWS, "--out", out], check=True, capture_output=True)
    return (out / "timelines.json").read_bytes()


def test_instalments_in_any_order_end_as_one_run_and_extract_only_what_is_new(tmp_path, newstrail, clean):
    files = sorted(NEWS.iterdir())
    random.Random(1).shuffle(files)
    news = tmp_path / "news"
    news.mkdir()
    for instalment in (files[:9], files[9:], []):
        for file in instalment:
            shutil.copy(file, news)
        status, said, _ = newstrail("run", news, "--out", news)  # its own output is never read back
        assert (status, f": {len(instalment)} extracted" in said) == (0, True)
    assert (news / "timelines.json").read_bytes() == clean


def test_edits_replace_and_gone_files_stay_until_removed(tmp_path, newstrail):
    def people():
        timelines = json.loads((tmp_path / "out/timelines.json").read_text())["timelines"]
        return sorted(timeline["entity"]["name"] for timeline in timelines)

    news, out = tmp_path / "news", tmp_path / "out"
    news.mkdir()
    for name, person in (("a", "Ada Fenwick"), ("b", "Bram Oakley"), ("c", "Cora Dunn")):
        (news / f"{name}.txt").write_text(f"Id: {name}\nDate: 2024-05-08\n\nPolice arrested {person} on Monday.")
    newstrail("run", news, "--out", out)
    (news / "a.txt").write_text("Id: a\nDate: 2024-05-08\n\nPolice arrested Alma Reyes on Monday.")
    (news / "b.txt").unlink()
    newstrail("run", news, "--out", out)
    assert people() == ["Alma Reyes", "Bram Oakley", "Cora Dunn"]
    assert newstrail("remove", out, "c", "nosuch")[0] == 1
    newstrail("remove", out, "--gone")
    assert people() == ["Alma Reyes", "Cora Dunn"]
    newstrail("remove", out, news / "a.txt")
    assert people() == ["Cora Dunn"]


def test_a_broken_line_is_reported_and_stops_no_other(tmp_path, newstrail):
    news = tmp_path / "news.jsonl"
    news.write_text(
        '{"text": "Police arrested Ada Fenwick on Monday."}\n{"text": "cut\n'
        '{"text": "The painter Bram Oakley died on Friday."}\n'
    )
    status, _, errors = newstrail("run", news, "--out", tmp_path / "out")
    assert (status, errors.count("\n")) == (3, 1)
    assert "news.jsonl, line 2: not valid JSON" in errors
    assert json.loads((tmp_path / "out/skipped.jsonl").read_text())["where"] == "line 2"
    assert len(json.loads((tmp_path / "out/timelines.json").read_text())["timelines"]) == 2
    assert newstrail("extract", news, "--out", tmp_path / "found.jsonl")[0] == 3
    assert [json.loads(line)["events"][0]["type"] for line in (tmp_path / "found.jsonl").open()] == ["Arrest", "Die"]


@pytest.mark.parametrize("arguments", [["missing"], ["empty"], ["broken.jsonl"], [NEWS, "--model", "empty"]])
def test_bad_input_gets_one_line_that_names_it(tmp_path, monkeypatch, newstrail, arguments):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("broken.jsonl").write_text('{"text": "cut\n')
    status, _, errors = newstrail("run", *arguments, "--out", "out")
    assert (status, errors.count("\n"), arguments[-1] in errors, Path("out").exists()) == (1, 1, True, False)


@pytest.mark.parametrize("name", ["index.html", "timelines.json", "skipped.jsonl", "workspace.db"])
def test_a_file_that_is_not_ours_is_never_overwritten(tmp_path, newstrail, name):
    (tmp_path / name).write_text("my own work")
    for command, out in (("run", tmp_path), ("extract", tmp_path / name)):
        status, _, errors = newstrail(command, NEWS, "--out", out)
        assert (status, name in errors, (tmp_path / name).read_text()) == (1, True, "my own work")


def stored(out):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{out}/workspace.db?mode=ro", uri=True)) as connection:
        return connection.execute("SELECT count(*) FROM extractions").fetchone()[0]
    return -1


def test_a_run_killed_at_random_points_resumes_to_the_clean_result(tmp_path, clean):
    chance, command = random.Random(7), [*COMMAND, "run", NEWS, "--out", tmp_path, "--workers", "1"]
    for how, reached in ((signal.SIGKILL, 0), (signal.SIGINT, 4), (signal.SIGKILL, 12), (signal.SIGKILL, 25)):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            while process.poll() is None and stored(tmp_path) < reached:
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.05))
            process.send_signal(how)
            assert b"Traceback" not in process.communicate()[1]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "timelines.json").read_bytes() == clean


def test_a_full_disk_gets_one_line_and_the_next_run_resumes(tmp_path, clean):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    command = [sys.executable, "-B", *COMMAND[1:], "run", NEWS, "--out", tmp_path]
    full = subprocess.run(command, preexec_fn=small_disk, capture_output=True, text=True)
    assert (full.returncode, full.stderr.count("\n"), "workspace.db" in full.stderr) == (1, 1, True)
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "timelines.json").read_bytes() == clean
