"""The docs are true: their Python runs, their links lead somewhere, and they name every command and option."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from pipeline.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.S)]


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_python_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(code, names)
    assert "newstrail" in names


def test_every_command_and_option_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    commands = typer.main.get_command(app).commands
    wanted = {f"newstrail {name}" for name in commands}
    wanted |= {
        (option.secondary_opts or option.opts)[0]
        for command in commands.values()
        for option in command.params
        if option.opts[0].startswith("--")
    }
    assert sorted(word for word in wanted if word not in manual) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_help_and_the_api_import_nothing_heavy():
    heavy = "{'torch', 'spacy', 'transformers'}"
    code = f"import sys, pipeline.cli, newstrail; sys.exit(sorted({heavy} & set(sys.modules)) or 0)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
