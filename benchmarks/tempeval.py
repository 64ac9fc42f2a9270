"""How often a date expression gets the value that TempEval-3's annotators gave it.

python -m benchmarks.tempeval DATA/tempeval3/te3-platinum.tar.gz

It scores the DATE expressions whose value is a day, a month or a year. `given_span` is with the annotators' span as a
hint, as the extractor gives one; `found` is with no hint, so that an expression which is missed counts as wrong.
"""

import argparse
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from kb.dates import PartialDate
from kb.records import Span
from stages.extraction.sentences import split_sentences
from stages.times.expressions import find_expressions, fold

_CALENDAR_VALUE = re.compile(r"\d{4}(-\d\d){0,2}")
_WRAP = re.compile(r"(?<!\n)\n(?!\n)")


def read_timeml(archive: Path) -> Iterator[tuple[str, PartialDate, dict[Span, str]]]:
    """Each article's text, day of creation, and the values of the expressions to score."""
    with tarfile.open(archive) as tar:
        for member in tar:
            if not member.name.endswith(".tml") or not (file := tar.extractfile(member)):
                continue
            root = ElementTree.parse(file).getroot()
            created, body = root.findall("DCT/TIMEX3")[0].attrib["value"], root.findall("TEXT")[0]
            text, values = body.text or "", {}
            for element in body:
                words, value = "".join(element.itertext()), element.get("value", "")
                if element.tag == "TIMEX3" and element.get("type") == "DATE" and _CALENDAR_VALUE.fullmatch(value):
                    values[len(text), len(text) + len(words)] = value
                text += words + (element.tail or "")
            yield _WRAP.sub(" ", text), PartialDate.parse(created[:10]), values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the expressions that get another value")
    arguments = parser.parse_args()
    right, total = {"given_span": 0, "found": 0}, 0
    for text, created, values in read_timeml(arguments.archive):
        starts = [start for start, _ in split_sentences(text)]
        total += len(values)
        for measure, hints in (("given_span", list(values)), ("found", [])):
            expressions = find_expressions(text, fold(text), starts, created, hints=hints)
            for (start, end), value in values.items():
                said = next((str(e.date) for e in expressions if e.start < end and start < e.end), None)
                right[measure] += said == value
                if arguments.errors and said != value and measure == "found":
                    print(created, value, said, repr(f"{text[max(0, start - 60) : start]}[{text[start:end]}]"))
    print(json.dumps({"expressions": total} | {name: round(100 * count / total, 1) for name, count in right.items()}))


if __name__ == "__main__":
    main()
