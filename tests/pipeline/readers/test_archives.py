import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest

from pipeline.readers import limits

TEXT = b"The mayor resigned."


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(
    ("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress), ("gz", bytes)]
)
def test_compression(read, suffix, pack):
    assert read(f"a.csv.{suffix}", pack(b"text\n" + TEXT))[0].text == TEXT.decode()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_members(read, tmp_path, name, pack):
    members = {
        "./2020-03-04.txt": TEXT,
        "__MACOSX/._a.txt": b"\0",
        "b.zip": zipped({"c.jsonl.gz": gzip.compress(b'{"text": ""}\n')}),
        "d.docx": b"PK\x03\x04 and no more",
        "e/../../e.txt": TEXT,
    }
    first, empty, damaged, last = read(name, pack(members))
    assert (first.date, first.path, last.text) == ("2020-03-04", str(tmp_path / name), TEXT.decode())
    assert (empty.where, damaged.where) == ("b.zip, c.jsonl.gz, line 1", "d.docx")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_what_comes_before_the_damage_is_read(read):
    lines = "".join(json.dumps({"text": f"The mayor paid {number**5} euros."}) + "\n" for number in range(500))
    *articles, damage = read("a.jsonl.gz", gzip.compress(lines.encode())[:-500])
    assert len([article for article in articles if hasattr(article, "text")]) > 300
    assert "cut short" in damage.reason


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_expansion_is_limited_over_all_members(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 100_000)
    found = read("a.zip", pack({f"{number}.txt": b" " * 2_000_000 for number in range(3)}))
    assert "unpacks to more than 200 times" in found[-1].reason


def test_nesting_is_limited(read):
    content = TEXT
    for _ in range(limits.NESTING):
        content = gzip.compress(content)
    assert read("a.txt", content)[0].text == TEXT.decode()
    assert "nested" in read("a.txt", gzip.compress(content))[0].reason
