"""Timelines on SemEval-2015 Task 4 (Minard et al. 2015), Track A: from plain text, with dates.

python -m benchmarks.accuracy.semeval DATA/semeval2015-timeline/semeval2015-task4.tar.gz --out build/semeval
"""

import json
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import harmonic_mean
from xml.etree import ElementTree

from benchmarks.accuracy import product
from benchmarks.accuracy.tokens import Detokenised
from eval.awareness import Row, score_awareness
from eval.matching import overlap
from eval.score import Score, percent
from kb.records import Article
from kb.timelines import Report, Timelines
from pipeline.lookup import find_timelines

_MEMBER = re.compile(r"/(corpus_\d)/(corpus_trackA_CAT|TimeLines_Gold_Standard)/")
_DATE_LINE = 1  # the sentence that holds only the day of publication


class Corpus:
    """Thirty articles, and the true timeline of each target entity."""

    def __init__(self) -> None:
        self.articles: list[Article] = []
        self.gold: dict[str, list[Row]] = {}  # by name, since one timeline comes in two files
        self._tokens: dict[str, list[tuple[int, str, tuple[int, int]]]] = {}

    def add_article(self, xml: bytes) -> None:
        root = ElementTree.fromstring(xml)
        grouped = groupby(root.iter("token"), key=lambda token: int(token.attrib["sentence"]))
        sentences = {number: [t.text or "" for t in tokens] for number, tokens in grouped if number != _DATE_LINE}
        article, key = Detokenised(sentences.values()), root.attrib["doc_id"]
        created = root.findall(".//TIMEX3[@functionInDocument='CREATION_TIME']")
        self.articles.append(Article(article.text, key, date=created[0].attrib["value"][:10] if created else None))
        self._tokens[key] = [
            (number, word, span)
            for (number, words), spans in zip(sentences.items(), article.tokens, strict=True)
            for word, span in zip(words, spans, strict=True)
        ]

    def add_timeline(self, text: str) -> None:
        name, *lines = text.strip().splitlines()
        rows = (fields for fields in map(str.split, lines) if fields)
        self.gold[name.strip()] = [Row(int(position), anchor, tuple(mentions)) for position, anchor, *mentions in rows]

    def mentions(self, reports: list[Report]) -> Iterator[str]:
        """Reports by the task's names for them: article-sentence-word."""
        for report in reports:
            tokens = [t for t in self._tokens[report.document] if report.trigger and overlap(t[2], report.trigger)]
            if tokens:
                yield f"{report.document}-{tokens[0][0]}-{'_'.join(word for _, word, _ in tokens)}"


def read_corpora(archive: Path) -> dict[str, Corpus]:
    """The three test corpora."""
    corpora: dict[str, Corpus] = defaultdict(Corpus)
    with tarfile.open(archive) as tar:
        for member in tar:
            if (place := _MEMBER.search(member.name)) and (file := tar.extractfile(member)):
                if place[2] == "corpus_trackA_CAT":
                    corpora[place[1]].add_article(file.read())
                else:
                    corpora[place[1]].add_timeline(file.read().decode())
    return dict(sorted(corpora.items()))


def answer(name: str, timelines: Timelines, corpus: Corpus) -> list[Row]:
    """The dated facts that `newstrail show NAME` lists. Neighbours with one date share a position."""
    events = {event.id: event for event in timelines.events}
    shown = [events[key] for timeline in find_timelines(timelines.timelines, name)[:1] for key in timeline.events]
    dated = [(e.date.value, e) for e in shown if e.modality == "actual" and e.date and e.date.value]
    return [
        Row(position, f"{value}-XX-XX"[:10], tuple(corpus.mentions(event.reports)))
        for position, (value, group) in enumerate(groupby(dated, key=lambda pair: pair[0]), start=1)
        for _, event in group
    ]


def _figures(precision: Score, recall: Score) -> dict[str, float]:
    rates = {"precision": precision.precision, "recall": recall.recall}
    return {name: round(rate, 2) for name, rate in {**rates, "f1": harmonic_mean(list(rates.values()))}.items()}


def main() -> None:
    options = product.parse_arguments(__doc__)
    precisions: dict[str, Score] = defaultdict(Score)
    recalls: dict[str, Score] = defaultdict(Score)
    counts: Counter[str] = Counter()
    for title, corpus in read_corpora(options.data).items():
        timelines = product.run(corpus.articles[: options.limit], title, options)
        extracted = {mention for event in timelines.events for mention in corpus.mentions(event.reports)}
        for name, gold in corpus.gold.items():
            rows = answer(name, timelines, corpus)
            precision, recall = score_awareness(gold, rows)
            for scope in (title, "all"):
                precisions[scope] += precision
                recalls[scope] += recall
            wanted = [mention for row in gold if row.position for mention in row.mentions]
            counts.update(timelines=1, answered=int(bool(rows)), mentions=len(wanted))
            counts["mentions_extracted"] += sum(mention in extracted for mention in wanted)
    scores = {scope: _figures(precisions[scope], recalls[scope]) for scope in sorted(precisions)}
    coverage = round(percent(counts["mentions_extracted"], counts["mentions"]), 1)
    print(json.dumps({**scores, **counts, "coverage": coverage}))


if __name__ == "__main__":
    main()
