"""The training loop. Every random choice follows from the seed and the step, so a resumed run ends as a whole one."""

import hashlib
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import torch
from torch import Tensor, nn

from kb.records import Document
from stages.extraction.config import Inventory
from stages.extraction.tokens import cut_passages, tokenize
from stages.extraction.torch_model import TorchModel
from stages.extraction.training.augment import NameSwapper, restyle
from stages.extraction.training.checkpoint import Standing, load_checkpoint, save_checkpoint
from stages.extraction.training.loss import JointLoss
from stages.extraction.training.recipe import Recipe
from stages.extraction.training.targets import Example, make_example

_WARM_UP, _MOST_WARM_UP_STEPS = 0.06, 200
_TRUE_CANDIDATES_ONLY = 0.1  # the opening share of a fresh network's steps, while its tagger is noise
_GIVEN_LABELS_ONLY = 0.1  # the closing share of the epochs, which leave out the teacher's labels
_CHECKPOINT_SECONDS = 300
_SORTED_BATCHES = 8


@dataclass(frozen=True)
class Progress:
    """One step done."""

    step: int
    steps: int
    loss: float  # the mean of this epoch so far
    epoch: int | None  # the epoch that this step ended
    score: float | None  # on dev, at the end of an epoch


def plan_epochs(given: Sequence[Document], taught: Sequence[Document], recipe: Recipe) -> list[list[list[Document]]]:
    """Every epoch's batches, each of articles of like length."""
    chance, epochs = random.Random(recipe.seed), []
    for epoch in range(math.ceil(recipe.epochs)):
        closing = epoch > 0 and epoch + 1 > recipe.epochs * (1 - _GIVEN_LABELS_ONLY)
        documents = [*given] if closing else [*given, *taught]
        chance.shuffle(documents)
        documents = documents[: math.ceil(len(documents) * min(1, recipe.epochs - epoch))]
        batches = []
        for start in range(0, len(documents), recipe.batch * _SORTED_BATCHES):
            alike = sorted(documents[start : start + recipe.batch * _SORTED_BATCHES], key=lambda d: len(d.text))
            batches += [alike[first : first + recipe.batch] for first in range(0, len(alike), recipe.batch)]
        chance.shuffle(batches)
        epochs.append(batches)
    return epochs


def rate_factor(step: int, steps: int, decay: float) -> float:
    """Up, level, then down."""
    rising = (step + 1) / min(max(_WARM_UP * steps, 1), _MOST_WARM_UP_STEPS)
    return min(rising, 1.0, (steps - step) / (decay * steps) if decay else 1.0)


class Trainer:
    """Trains a model in place, on the device that holds it."""

    def __init__(
        self, model: TorchModel, recipe: Recipe, given: Sequence[Document], taught: Sequence[Document]
    ) -> None:
        self.model, self.recipe = model, recipe
        self.inventory, self.runtime = Inventory(model.schema), model.runtime()
        self.loss = JointLoss(self.runtime, model.config.architecture, self.inventory, recipe)
        self.swapper = NameSwapper(given)
        self.epochs = plan_epochs(given, taught, recipe)
        self.steps = sum(map(len, self.epochs))
        self.run = hashlib.sha256(msgspec.json.encode((recipe, model.schema, given, len(taught)))).hexdigest()
        self.rates = (recipe.encoder_rate, recipe.decoder_rate)
        self.optimizer = self._prepare(model.network)

    def train(self, checkpoint: Path, judge: Callable[[], float] | None) -> Iterator[Progress]:
        """Go on from the checkpoint if there is one. The network ends with the weights that `judge` liked best."""
        network = self.model.network
        standing, best = Standing(self.run), dict[str, Tensor]()
        if checkpoint.exists():
            standing, best = load_checkpoint(checkpoint, self.run, network, self.optimizer)
        saved = time.monotonic()
        batches = [(b, n if b is epoch[-1] else None) for n, epoch in enumerate(self.epochs, 1) for b in epoch]
        losses = []
        for batch, ends_epoch in batches[standing.step :]:
            losses.append(self._step(batch, standing.step))
            standing.step += 1
            score = judge() if judge and ends_epoch else None
            if score is not None and score >= standing.best_score:
                standing.best_score = score
                best = {name: tensor.to("cpu", copy=True) for name, tensor in network.state_dict().items()}
            if ends_epoch or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, standing, network, self.optimizer, best)
                saved = time.monotonic()
            yield Progress(standing.step, self.steps, sum(losses) / len(losses), ends_epoch, score)
            if ends_epoch:
                losses.clear()
        if best:
            network.load_state_dict(best)

    def _prepare(self, network: nn.Module) -> torch.optim.Optimizer:
        encoder = self.model.network.tokens.encoder
        on_cpu = self.runtime.device.type == "cpu"
        if on_cpu:  # the fused kernel's backward pass would take a third of each step
            encoder.set_attn_implementation("eager")
        for name, module in network.named_modules():
            if isinstance(module, nn.Dropout):  # drawing a mask for every attention weight is too slow on a CPU
                module.p = 0.0 if on_cpu and name.endswith("attention.self.dropout") else self.recipe.dropout
        if self.recipe.frozen_layers is not None:
            for part in (encoder.embeddings, *encoder.encoder.layer[: self.recipe.frozen_layers]):
                part.requires_grad_(False)
        in_encoder = set(encoder.parameters())
        learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
        groups = [{"params": [p for p in learning if (p in in_encoder) == wanted]} for wanted in (True, False)]
        return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)

    def _step(self, batch: Sequence[Document], step: int) -> float:
        chance = random.Random(f"{self.recipe.seed} {step}")
        torch.manual_seed(chance.getrandbits(63))
        examples = [example for document in batch for example in self._examples(document, chance)]
        if not examples:
            return 0.0
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * rate_factor(step, self.steps, self.recipe.decay)
        self.model.network.train()
        device = self.runtime.device.type
        mixed = self.recipe.precision == "bfloat16" or self.recipe.precision == "auto" and _fast_in_bfloat16(device)
        own_candidates = self.recipe.encoder is None or step > _TRUE_CANDIDATES_ONLY * self.steps
        with torch.autocast(device, torch.bfloat16, mixed):
            loss = self.loss(examples, own_candidates)
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.network.parameters(), 2.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.item()

    def _examples(self, document: Document, chance: random.Random) -> list[Example]:
        if chance.random() < self.recipe.swap_names:
            document = self.swapper.swap(document, chance)
        if self.recipe.restyle:
            document = restyle(document, chance)
        architecture = self.model.config.architecture
        tokens = tokenize(document.text, document.sentences, self.model.tokenizer, architecture.window)
        return [make_example(document, p, self.inventory, architecture) for p, _ in cut_passages(tokens, architecture)]


def _fast_in_bfloat16(device: str) -> bool:
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())
