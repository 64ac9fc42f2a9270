"""A whole training job: perhaps a teacher, the articles that it labels, then the model itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from kb.database import sole_writer
from kb.errors import NewstrailError
from kb.records import Article, Document, Skipped
from kb.schema import Schema
from kb.workspace import Workspace
from pipeline.extraction.settings import Compute, Device, choose_device
from pipeline.files import WORKSPACE
from pipeline.ingest import ingest
from pipeline.observer import Observer
from pipeline.training.judging import judge
from stages.extraction.export import save_model
from stages.extraction.model import CONFIG, Model, open_model
from stages.extraction.training.loop import Trainer
from stages.extraction.training.recipe import Recipe
from stages.extraction.training.starting import start_model

CHECKPOINT, TEACHER = "checkpoint.safetensors", "teacher"


@dataclass(frozen=True)
class Job:
    """What stays the same for a teacher and its student."""

    labelled: Sequence[Document]
    dev: Sequence[Document]
    schema: Schema
    base: Model
    device: Device
    observer: Observer

    def train(
        self, recipe: Recipe, out: Path, taught: Sequence[Document], unlabelled: Iterable[Article | Skipped] | None
    ) -> float | None:
        """Write a model folder, going on from its checkpoint if it has one. Returns the score on dev."""
        device = choose_device(self.device)
        _claim(out)
        with sole_writer(out / CHECKPOINT):
            if recipe.teacher and unlabelled is not None:
                taught = [*taught, *self._teach(recipe.teacher, out / TEACHER, unlabelled)]
            model = start_model(recipe, self.schema, self.labelled, self.base)
            model.network.to(device)
            trainer = Trainer(model, recipe, self.labelled, taught)
            if (out / CHECKPOINT).exists():
                self.observer.say(f"Going on from {out / CHECKPOINT}.")
            self.observer.progress("Training", 0, trainer.steps)
            for done in trainer.train(out / CHECKPOINT, (lambda: judge(model, self.dev)[0]) if self.dev else None):
                self.observer.progress("Training", done.step, done.steps)
                if done.epoch:
                    on_dev = "" if done.score is None else f", F1 on dev {done.score:.1f}"
                    self.observer.say(f"Epoch {done.epoch} of {len(trainer.epochs)}: loss {done.loss:.2f}{on_dev}")
            score, cutoffs = judge(model, self.dev) if self.dev else (None, model.config.cutoffs)
            model.config = replace(model.config, cutoffs=cutoffs)
            self.observer.progress("Writing the model")
            save_model(model, out)
            (out / CHECKPOINT).unlink()
        return score

    def _teach(self, recipe: Recipe, out: Path, unlabelled: Iterable[Article | Skipped]) -> list[Document]:
        if not (out / CONFIG).exists():
            self.observer.say("Training the teacher.")
            self.train(recipe, out, (), None)
        teacher = open_model(out)
        with Workspace.edit(out / WORKSPACE) as workspace:
            intake = ingest(unlabelled, workspace, teacher, Compute(out, self.device), self.observer)
            documents = workspace.documents(teacher.digest)
        # A labelled article may be a cut of an unlabelled one, and dev must never be trained on.
        known = {document.text[:200] for document in (*self.labelled, *self.dev)}
        taught = [document for document in documents if document.text[:200] not in known]
        self.observer.say(f"The teacher labelled {len(taught):,} articles; {len(intake.skipped):,} could not be read.")
        return taught


def _claim(out: Path) -> None:
    """Only a new or empty folder will do, or that of a job that was cut off."""
    present = {path.name for path in out.glob("[!.]*")} - {TEACHER, "checkpoint.draft"}
    if present and CHECKPOINT not in present:
        what = "a model" if CONFIG in present else "other files"
        raise NewstrailError(f"{out}: this folder already holds {what}; give --out a new one")
    out.mkdir(parents=True, exist_ok=True)
