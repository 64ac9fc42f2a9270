"""Building a background knowledge base from texts, and opening what `--background` names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from kb import identity
from kb.background import Background, is_database, write_background
from kb.errors import NewstrailError
from kb.records import Article, Skipped
from kb.workspace import Workspace
from pipeline.dating_digest import dating_digest
from pipeline.extraction.settings import Compute
from pipeline.files import BACKGROUND, BACKGROUND_TEXTS, BACKGROUNDS, replacing
from pipeline.ingest import Intake, ingest
from pipeline.observer import Observer
from pipeline.readers import read_news
from stages.extraction.model import Model
from stages.times.facts import facts_of


@dataclass(frozen=True)
class Built:
    """A base as it now stands, and what came of the texts that were read into it."""

    path: Path
    texts: int
    facts: int
    intake: Intake


def build_background(
    items: Iterable[Article | Skipped],
    folder: Path,
    model: Model,
    compute: Compute,
    observer: Observer,
    *,
    only_these: bool = False,
) -> Built:
    """Add texts to the base in `folder`. With `only_these`, it forgets the texts that it was given before.

    The texts and their extractions stay beside the base, so none is extracted twice and a build resumes.
    """
    if folder.exists() and not folder.is_dir():
        raise NewstrailError(f"{folder}: --out must be a folder, and this is a file")
    path, read = folder / BACKGROUND, set[bytes]()
    built_from = _built_from(path)
    folder.mkdir(parents=True, exist_ok=True)

    def noted() -> Iterator[Article | Skipped]:
        for item in items:
            if isinstance(item, Article):
                item = _named_after_its_file(item)
                read.add(identity.article_key(item))
            yield item

    with Workspace.edit(folder / BACKGROUND_TEXTS) as store:
        intake = ingest(noted(), store, model, compute, _Prefixed(observer))
        held = store.article_keys()
        if only_these:
            store.remove(held - read)
            held &= read
        stamp = _stamp(held, model, len(store.unextracted(model.digest)[0]))
        if stamp != built_from:
            observer.progress("Background: indexing")
            with replacing(path) as draft:
                draft.unlink(missing_ok=True)  # one that a killed build left
                documents = store.documents(model.digest)
                write_background(draft, (fact for text in documents for fact in facts_of(text, model.schema)), stamp)
    with Background.open(path) as base:
        return Built(path, len(held), base.size(), intake)


def check_backgrounds(paths: Sequence[Path]) -> None:
    """Refuse a missing path or an unreadable base before any work is done."""
    for path in paths:
        if base := _built_base(path):
            _built_from(base)
        else:
            read_news([path])


@contextmanager
def open_backgrounds(
    paths: Sequence[Path], out: Path, model: Model, compute: Compute, observer: Observer, skipped: list[Skipped]
) -> Iterator[list[Background]]:
    """A base for each path. Texts are built into one under `out`, and what cannot be read is added to `skipped`."""
    bases = []
    for path in sorted({path.resolve() for path in paths}):
        base = _built_base(path)
        if base is None:
            folder = out / BACKGROUNDS / sha256(bytes(path)).hexdigest()[:16]
            built = build_background(read_news([path]), folder, model, compute, observer, only_these=True)
            if not built.texts:
                reason = built.intake.skipped[0].reason if built.intake.skipped else "it is empty"
                raise NewstrailError(f"{path}: no text for the background could be read: {reason}")
            skipped += built.intake.skipped
            base = built.path
        bases.append(base)
    with ExitStack() as stack:
        yield [stack.enter_context(Background.open(base)) for base in bases]


def _named_after_its_file(article: Article) -> Article:
    """A saved Wikipedia page has no title, and only its file, "Bill_Gates.txt", gives its subject's usual name."""
    path = Path(article.path or "")
    if article.id or path.suffix.lower() not in (".txt", ".md"):
        return article
    return replace(article, id=path.stem.encode(errors="replace").decode())


def _built_base(path: Path) -> Path | None:
    """The base that a path names, itself or by its folder. None if it names texts."""
    if (path / BACKGROUND_TEXTS).exists() and not (path / BACKGROUND).exists():
        raise NewstrailError(
            f"{path}: this base is unfinished; repeat the `newstrail background` command that began it"
        )
    return next((candidate for candidate in (path, path / BACKGROUND) if is_database(candidate)), None)


def _built_from(path: Path) -> str | None:
    if not path.exists():
        return None
    with Background.open(path) as base:
        return base.stamp()


def _stamp(keys: set[bytes], model: Model, unextracted: int) -> str:
    """Changes whenever the facts could: with the texts, the extractor, or how events are dated."""
    parts = [f"{model.digest} {unextracted}".encode(), *sorted(keys), dating_digest(model.schema)]
    return sha256(b"".join(parts)).hexdigest()


class _Prefixed(Observer):
    """Tells the background's progress apart from that of the news."""

    def __init__(self, observer: Observer) -> None:
        self.observer = observer

    def say(self, message: str) -> None:
        self.observer.say(message)

    def progress(self, task: str, done: int = 0, total: int | None = None) -> None:
        self.observer.progress(f"Background: {task.lower()}", done, total)
