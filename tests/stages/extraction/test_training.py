import random
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
import torch
from msgspec.structs import replace
from transformers import AutoModel, RobertaConfig

from eval.labelled import read_documents
from kb.errors import NewstrailError
from kb.schema import EventType, Schema, news_schema
from stages.extraction.config import Architecture, Inventory
from stages.extraction.model import SHIPPED, open_model
from stages.extraction.torch_model import TorchModel
from stages.extraction.training.augment import NameSwapper, restyle
from stages.extraction.training.loop import Trainer, plan_epochs
from stages.extraction.training.matcher import match
from stages.extraction.training.recipe import RECIPES, FreshEncoder, Recipe, read_recipe
from stages.extraction.training.starting import start_model

ROOT = Path(__file__).parents[3]
DOCUMENTS = read_documents(ROOT / "labels/written/labelled.jsonl.gz")
TINY = Recipe(
    FreshEncoder(1, 32, 2), Architecture(width=32, heads=2), epochs=3, batch=2, swap_names=0.5, precision="full"
)


def trainer(recipe=TINY):
    return Trainer(start_model(recipe, news_schema(), DOCUMENTS[:4], open_model()), recipe, DOCUMENTS[:4], [])


def test_a_resumed_run_ends_with_the_weights_of_a_whole_one(tmp_path):
    whole, resumed = trainer(), trainer()
    list(whole.train(tmp_path / "whole", None))
    list(islice(trainer().train(tmp_path / "cut", None), 3))
    assert [done.step for done in resumed.train(tmp_path / "cut", None)] == [3, 4, 5, 6]
    torch.testing.assert_close(resumed.model.network.state_dict(), whole.model.network.state_dict())
    with pytest.raises(NewstrailError, match="another recipe"):
        next(trainer(replace(TINY, seed=1)).train(tmp_path / "cut", None))


def test_the_epoch_that_is_best_on_dev_is_kept(tmp_path):
    running, scores, seen = trainer(), iter([1.0, 3.0, 2.0]), []

    def judge():
        seen.append(running.model.network.tokens.tags.weight.clone())
        return next(scores)

    list(running.train(tmp_path / "checkpoint", judge))
    assert [torch.equal(running.model.network.tokens.tags.weight, weight) for weight in seen] == [False, True, False]


def test_the_last_epochs_leave_out_the_teachers_labels():
    epochs = plan_epochs(DOCUMENTS[:3], DOCUMENTS[3:10], replace(TINY, epochs=10))
    assert [sum(map(len, batches)) for batches in epochs] == [10] * 9 + [3]


def test_matching_gives_each_query_the_record_that_it_already_points_at():
    fillers = torch.eye(3, dtype=torch.bool)[[0, 1, 2, 0, 1, 2]][:, None]
    is_record = torch.tensor([True, True, False, True, False, False])
    order = [2, 0, 1, 4, 3, 5]
    pointers = (fillers & is_record[:, None, None])[order] * 20.0 - 10
    matched = match(pointers, torch.zeros(6, 2), fillers & is_record[:, None, None], is_record, 3).tolist()
    assert (matched[:3], matched[4]) == ([2, 0, 1], 3)


def test_swapped_names_and_styles_leave_every_label_on_its_words():
    chance, swapper, changed = random.Random(0), NameSwapper(DOCUMENTS), 0
    for before in DOCUMENTS:
        after = restyle(swapper.swap(before, chance), chance)
        changed += after.text != before.text
        for old, new in zip(before.events, after.events, strict=True):
            assert after.text[slice(*new.trigger)].lower() == before.text[slice(*old.trigger)].lower()
        for old, new in zip(before.entities, after.entities, strict=True):
            words = [[len(d.text[a:b].split()) for a, b in name.mentions] for d, name in ((before, old), (after, new))]
            assert words[0] == words[1]
    assert changed > len(DOCUMENTS) / 2


def test_known_types_keep_their_weights_under_a_new_schema():
    base = open_model()
    schema = Schema({"Adopt": EventType(("Parent",)), "Meet": EventType(("Entity",))})
    new, old = start_model(Recipe(), schema, [], base).network, TorchModel.load(base, "cpu").network
    assert torch.equal(new.tokens.triggers.weight[1], old.tokens.triggers.weight[base.inventory.types.index("Meet")])
    role = Inventory(schema).roles.index("Entity")
    assert torch.equal(new.events.role.weight[role], old.events.role.weight[base.inventory.roles.index("Entity")])


def test_a_pretrained_encoder_of_the_teachers_kind_is_loaded_and_trains(tmp_path):
    from transformers import PreTrainedTokenizerFast

    config = RobertaConfig(vocab_size=30522, hidden_size=16, num_hidden_layers=1, num_attention_heads=2)
    encoder = AutoModel.from_config(config)
    encoder.save_pretrained(tmp_path)
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json")).save_pretrained(tmp_path)
    running = trainer(replace(TINY, encoder=str(tmp_path), decoder_rate=3e-3))
    loaded = running.model.network.tokens.encoder.embeddings.word_embeddings.weight
    assert torch.equal(loaded, encoder.embeddings.word_embeddings.weight)
    losses = [done.loss for done in running.train(tmp_path / "checkpoint", None) if done.epoch]
    assert losses[-1] < losses[0]


@pytest.mark.parametrize("name", [path.stem for path in RECIPES.glob("*.toml") if "schema" not in path.stem])
def test_every_shipped_recipe_reads(name):
    assert read_recipe(name).epochs > 1


def test_training_needs_no_spacy():
    code = "import sys; sys.modules['spacy'] = None; import stages.extraction.training.loop"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
