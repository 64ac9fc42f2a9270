import json

from typer.testing import CliRunner

from pipeline.cli import app
from pipeline.cli.console import FAILED, SOME_SKIPPED

LINE = json.dumps({"id": "a1", "title": "Chief \x1b[2Jresigns", "date": "2020-03-04", "text": "Zoë resigned."})


def run_on(tmp_path, content, *options):
    (tmp_path / "a.jsonl").write_text(content)
    return CliRunner().invoke(app, ["read", str(tmp_path), *options])


def test_each_article_has_a_row(tmp_path):
    result = run_on(tmp_path, LINE)
    assert result.exit_code == 0
    assert "2020-03-04" in result.stdout and "[a1]" in result.stdout and "\x1b" not in result.stdout


def test_json_reads_back_as_the_same_article(tmp_path):
    assert json.loads(run_on(tmp_path, LINE, "--json").stdout).items() >= json.loads(LINE).items()


def test_the_status_tells_some_skipped_from_none_read(tmp_path):
    result = run_on(tmp_path, f"{LINE}\nbroken\n")
    assert result.exit_code == SOME_SKIPPED
    assert "a.jsonl, line 2: not valid JSON" in result.stderr
    assert run_on(tmp_path, "broken\n").exit_code == FAILED
