"""Cross-document event coreference on the test topics of ECB+ (Cybulska and Vossen 2014).

python -m benchmarks.accuracy.ecbplus DATA/ecbplus/barhom2019-cybulska-setup.tar.gz --out build/ecbplus

It scores the labelled mentions that the timelines cite, beside baselines that join the same mentions by lemma.
"""

import json
import re
import tarfile
from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import NamedTuple

from simplemma import lemmatize

from benchmarks.accuracy import product
from benchmarks.accuracy.tokens import Detokenised
from eval.coreference import score_coreference
from eval.matching import overlap
from kb.records import Article, Span
from kb.timelines import Timelines

_FOLDER = "barhom2019/interim/cybulska_setup"


class Labelled(NamedTuple):
    document: str
    span: Span
    chain: str


class Cited(NamedTuple):
    """A labelled mention, with the event that cites it and the trigger by which it does."""

    label: Labelled
    event: str
    trigger: Span


def read_corpus(archive: Path) -> tuple[dict[str, str], list[Labelled]]:
    """The test articles' texts by id, and their event mentions."""
    with tarfile.open(archive) as tar:
        table, mentions = (
            file.read().decode()
            for name in ("ECB_Test_corpus.txt", "ECB_Test_Event_gold_mentions.json")
            if (file := tar.extractfile(f"{_FOLDER}/{name}"))
        )
    words: dict[str, dict[int, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for key, sentence, number, word, *_ in (line.split("\t") for line in table.split("\n") if line.strip()):
        words[key][int(sentence)][int(number)] = word
    texts, spans = {}, {}
    for key, sentences in words.items():
        article = Detokenised(list(tokens.values()) for tokens in sentences.values())
        texts[key] = article.text
        for (position, tokens), places in zip(sentences.items(), article.tokens, strict=True):
            spans[key, position] = dict(zip(tokens, places, strict=True))
    labels = []
    for mention in json.loads(mentions):
        found, numbers = spans[mention["doc_id"], mention["sent_id"]], mention["tokens_number"]
        labels.append(
            Labelled(mention["doc_id"], (found[numbers[0]][0], found[numbers[-1]][1]), mention["coref_chain"])
        )
    return texts, labels


def cited_mentions(labels: list[Labelled], timelines: Timelines) -> Iterator[Cited]:
    """A word that triggers two events, as "murdered" does, goes with the more confident report."""
    reports = defaultdict(list)
    for event in timelines.events:
        for report in event.reports:
            if report.trigger:
                reports[report.document].append((report.confidence, event.id, report.trigger))
    for label in labels:
        if touching := [report for report in reports[label.document] if overlap(report[2], label.span)]:
            yield Cited(label, *max(touching)[1:])


def main() -> None:
    options = product.parse_arguments(__doc__)
    texts, labels = read_corpus(options.data)
    articles = [Article(text, key) for key, text in texts.items()][: options.limit]
    cited = list(cited_mentions(labels, product.run(articles, "test", options)))
    lemmas = [lemmatize(texts[one.label.document][slice(*one.trigger)].lower(), lang="en") for one in cited]
    # An id such as 36_1ecbplus names a topic, 36, and one of its two look-alike stories, ecbplus.
    stories = [re.split(r"_\d+", one.label.document) for one in cited]
    clusterings: dict[str, list[Hashable]] = {
        "newstrail": [one.event for one in cited],
        "same lemma": list(lemmas),
        "same lemma, true topic": [(lemma, story[0]) for lemma, story in zip(lemmas, stories, strict=True)],
        "same lemma, true story": [(lemma, *story) for lemma, story in zip(lemmas, stories, strict=True)],
    }
    print(json.dumps({"articles": len(articles), "labelled": len(labels), "scored": len(cited)}))
    for name, clusters in clusterings.items():
        scores = score_coreference([one.label.chain for one in cited], clusters)
        figures = {measure: [round(value, 1) for value in score.values()] for measure, score in scores.items()}
        print(json.dumps({"system": name, **figures}))


if __name__ == "__main__":
    main()
