import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kb.errors import NewstrailError
from kb.records import Article
from pipeline.cli import app
from pipeline.exports import SUFFIXES
from pipeline.readers import ReadOptions, limits, read_news
from tests import sample_run

TEXT = "The mayor resigned."


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def names_read(*paths):
    return [Path(item.path).name for item in read_news(paths)]


def test_folders_are_read_in_order_and_each_file_once(tmp_path):
    write(tmp_path, {"b.txt": TEXT, "a/deep/c.TXT": TEXT})
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert names_read(tmp_path, tmp_path / "b.txt") == ["c.TXT", "b.txt"]


def test_a_wrong_path_is_refused_before_anything_is_read(tmp_path):
    write(tmp_path, {"a.txt": TEXT, "pictures/a.jpg": "x"})
    with pytest.raises(NewstrailError, match="gone: no such file"):
        read_news([tmp_path / "a.txt", tmp_path / "gone"])
    with pytest.raises(NewstrailError, match="pictures: no news file"):
        read_news([tmp_path / "a.txt", tmp_path / "pictures"])


def test_clutter_is_passed_over_quietly(tmp_path):
    clutter = [".hidden.txt", ".git/a.txt", "~$a.docx", "Thumbs.db", "README.md", "a_files/advert.html"]
    write(tmp_path, {"a.html": f"<p>{TEXT}</p>"} | dict.fromkeys(clutter, TEXT))
    assert names_read(tmp_path) == ["a.html"]


def test_our_results_are_not_news(tmp_path):
    ours = ["workspace.db", "workspace.db-wal", "background.db", "index.html", "skipped.jsonl", "ablation.md"]
    write(tmp_path, {"a.txt": TEXT, "site/index.html": f"<p>{TEXT}</p>"} | dict.fromkeys(ours, TEXT))
    assert [item.path for item in read_news([tmp_path])] == [str(tmp_path / "a.txt"), str(tmp_path / "site/index.html")]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_our_exports_are_not_news_wherever_they_lie(tmp_path, suffix):
    sample_run.write_run(tmp_path / "out")
    write(tmp_path, {"news/a.txt": TEXT})
    assert CliRunner().invoke(app, ["export", str(tmp_path / "out"), "-o", f"{tmp_path}/news/b{suffix}"]).exit_code == 0
    assert names_read(tmp_path / "news") == ["a.txt"]


def test_copied_results_and_extractions_are_not_news(tmp_path):
    extraction = json.dumps({"title": "T", "text": f"T\n\n{TEXT}", "sentences": [], "entities": [], "events": []})
    exports = {
        "b.json": json.dumps({"timelines": [], "events": []}),
        "a.html": f'<!doctype html><meta name="generator" content="newstrail"><p>{TEXT}</p>',
        "b.jsonl": extraction,
    }
    write(tmp_path, exports | {"news.txt": TEXT})
    assert names_read(tmp_path) == ["news.txt"]
    assert [article.text for article in read_news([tmp_path / "b.jsonl"])] == [f"T\n\n{TEXT}"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jpg", b"\xff\xd8\xff\xe0", "not a supported format (.jpg)"),
        ("a.pkl", b"\x80\x04N.", "not a supported format (.pkl)"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "save it as .docx or .xlsx"),
        ("a.txt", b" \r\n", "an empty file"),
        ("a.txt", random.Random(1).randbytes(3_000), "not text"),
        ("a.pdf", b"Access denied", "not really a .pdf"),
        ("a.txt", "Le maire de Lyon a démissionné lundi après une longue enquête.", "French"),
        ("a.txt", "Die Polizei hat am Montag in Bremen einen Mann festgenommen.", "German"),
        ("a.txt", "警方周一逮捕了市长。", "Chinese"),
        (
            "a.txt",
            "Полиция арестовала мэра города в понедельник после долгого следствия.".encode("cp1251"),
            "not English",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_what_cannot_be_used_has_its_cause(read, name, content, cause):
    (skipped,) = read(name, content)
    assert cause in skipped.reason


@pytest.mark.parametrize(
    "text",
    [
        "Juan Carlos Rodríguez de la Fuente met José María Aznárez López.",
        "🔴 Şükrü Ødegård’s aide, Zoë Marrinet, resigned.",
        "Ostmere Bank fired LUCAN FERROWAY.",
        "Jan van der Meulen sued Wojciech Szczęsnowski.",
        "Nguyễn Văn Thành married Trần Thị Hương.",
        "JUAN CARLOS RODRIGUEZ DE LA FUENTE RESIGNED.",
    ],
)
def test_names_do_not_make_a_text_foreign(read, text):
    assert read("a.jsonl", json.dumps({"text": text}))[0].text == text


def test_any_language(read):
    assert isinstance(read("a.txt", "警方周一逮捕了市长。", any_language=True)[0], Article)


def test_limits_cost_only_what_is_past_them(read, monkeypatch):
    monkeypatch.setattr(limits, "ARTICLE_CHARS", 100)
    monkeypatch.setattr(limits, "LINE_CHARS", 1_000)
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    lines = "".join(json.dumps({"text": TEXT * times}) + "\n" for times in (10, 200, 1))
    long_article, long_line, fine = read("a.jsonl", lines)
    assert ("190 characters" in long_article.reason, long_line.where, fine.text) == (True, "line 2", TEXT)
    assert "larger than" in read("a.txt", TEXT * 100)[0].reason


def test_a_file_of_nothing_but_faults_is_given_up(read, monkeypatch):
    monkeypatch.setattr(limits, "FAULTS_IN_A_ROW", 5)
    assert len(read("a.jsonl", "x\n" * 1_000)) == 6


@pytest.mark.parametrize("option", [{"encoding": "klingon"}, {"timezone": "Mars/Olympus"}, {"date_order": "ydm"}])
def test_a_wrong_option_is_named(option):
    with pytest.raises(NewstrailError, match=next(iter(option.values()))):
        ReadOptions(**option)


def test_a_format_s_library_is_loaded_only_for_its_files(tmp_path):
    write(tmp_path, {"a.txt": TEXT})
    script = (
        "import sys, pathlib, pipeline.readers as r; list(r.read_news([pathlib.Path(sys.argv[1])]));"
        "print({'trafilatura', 'pyarrow', 'openpyxl', 'docx', 'dateparser', 'feedparser'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=Path(__file__).parents[3]).strip()
        == b"set()"
    )
