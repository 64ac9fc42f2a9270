import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval.extraction import score_extractions
from eval.labelled import read_documents
from kb.errors import NewstrailError
from kb.records import Article
from kb.workspace import as_document
from pipeline.extraction.worker import extract_batch, load_extractor
from stages.extraction.config import PERSON
from stages.extraction.decoding import _may_be_one_person
from stages.extraction.model import SHIPPED, open_model
from stages.extraction.proposals import _mend_people
from stages.extraction.sentences import split_sentences
from stages.extraction.tokens import cut_passages, tokenize
from stages.extraction.torch_model import TorchModel

TEXTS = [document.text for document in read_documents(Path(__file__).parents[3] / "examples/labelled.jsonl")]


@pytest.fixture(scope="module")
def model():
    return open_model()


@pytest.fixture(scope="module")
def int8(model):
    return load_extractor(model, "cpu")


@pytest.fixture(scope="module")
def full(model):
    return TorchModel.load(model, "cpu").extractor()


def extract(extractor, texts):
    return extractor.extract(texts, [split_sentences(text) for text in texts])


def readings(extraction):
    return [
        (event.type, event.trigger, event.id, event.modality, [(a.role, a.span, a.entity) for a in event.arguments])
        for event in extraction.events
    ]


def test_on_a_cpu_an_article_does_not_depend_on_its_batch(int8):
    assert extract(int8, TEXTS[:4]) == [extract(int8, [text])[0] for text in TEXTS[:4]]


def test_in_torch_batched_equals_single(full):
    texts = [*TEXTS[:3], "", "Rain.", "\n".join(TEXTS[3:11])]
    for together, text in zip(extract(full, texts), texts, strict=True):
        [alone] = extract(full, [text])
        assert (together.entities, readings(together)) == (alone.entities, readings(alone))


def test_the_onnx_graphs_agree_with_the_torch_network(int8, full):
    def documents(extractor):
        pairs = zip(TEXTS[:12], extract(extractor, TEXTS[:12]), strict=True)
        return [as_document(Article(text), str(number), found) for number, (text, found) in enumerate(pairs)]

    scores = score_extractions(documents(full), documents(int8))
    assert min(scores[name].f1 for name in ("names", "triggers", "arguments")) > 93


def test_a_long_article_is_read_to_its_end(int8):
    filler = "The harbour was calm, and the gulls sat on the wall as they do on most mornings of the year.\n"
    text = f"Orla Venmark runs the port.\n{filler * 260}Police arrested Venmark on Monday."
    [found] = extract(int8, [text])
    [arrest] = [event for event in found.events if event.type == "Arrest"]
    [person] = [argument for argument in arrest.arguments if argument.role == "Person"]
    assert text[slice(*arrest.trigger)] == "arrested"
    assert next(name.name for name in found.entities if name.id == person.entity) == "Orla Venmark"


@pytest.mark.parametrize("text", ["", " \n", "\x00\u200b", "🔴" * 50, "a" * 5000, "Ann Lee, " * 500, "killed " * 600])
def test_odd_texts_give_spans_within_the_text(int8, text):
    [found] = extract(int8, [text])
    spans = [span for name in found.entities for span in name.mentions] + [event.trigger for event in found.events]
    assert all(0 <= start < end <= len(text) for start, end in spans)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(lengths=st.lists(st.integers(1, 700), max_size=12))
def test_passages_own_every_token_once(model, lengths):
    architecture = model.config.architecture
    text = "\n".join("word " * length for length in lengths)
    tokens = tokenize(text, split_sentences(text), model.tokenizer, architecture.window)
    owned = [at[passage.context :] for passage, at in cut_passages(tokens, architecture)]
    assert np.concatenate([[], *owned]).tolist() == list(range(sum(lengths)))
    assert all(end - start <= architecture.window - 2 for start, end in tokens.windows)


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [("ida holm", "holm", True), ("i. holm", "ida holm", True), ("ida holm", "per holm", False),
     ("al holm jr.", "al holm sr.", False)],
)  # fmt: skip
def test_relatives_are_never_one_person(a, b, same):
    assert _may_be_one_person(a, b) == same


def test_a_batch_that_does_not_fit_is_halved_and_a_bad_text_stops_no_other(int8):
    class Small:
        def extract(self, texts, sentences):
            if len(texts) > 2 or "bad" in texts:
                raise MemoryError("full")
            return int8.extract(texts, sentences)

    batch = [(bytes([number]), text) for number, text in enumerate([*TEXTS[:2], "bad", *TEXTS[2:4]])]
    outcomes = extract_batch(Small(), batch)
    assert "MemoryError: full" in outcomes.pop(2).failure
    assert outcomes == extract_batch(int8, batch[:2] + batch[3:])


@pytest.mark.parametrize("name", ["weights.safetensors", "tokenizer.json", "events.onnx", "config.json"])
def test_a_damaged_model_file_is_named(tmp_path, name):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(NewstrailError, match=f"{name}: damaged"):
        open_model(folder)


@pytest.mark.parametrize(
    ("text", "pieces", "names"),
    [
        ("Ida K. Holm left.", ["Ida K", "Holm"], ["Ida K. Holm"]),
        ("Ida “The Fox” Holm left.", ["Ida “", "Fox” Holm"], ["Ida “The Fox” Holm"]),
        ("Ida Holm, Per Lund!", ["Ida Holm", "Per Lund", "!"], ["Ida Holm", "Per Lund"]),
    ],
)
def test_a_name_broken_at_an_initial_or_nickname_is_mended(model, text, pieces, names):
    tokens = tokenize(text, [(0, len(text))], model.tokenizer, 256)
    found = {tokens.locate((text.index(piece), text.index(piece) + len(piece))): PERSON for piece in pieces}
    assert [text[tokens.starts[a] : tokens.ends[b]] for a, b in sorted(_mend_people(found, tokens))] == names
