"""What the command line does, for programs. The module `newstrail` gives these names."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import chain
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from kb.dates import PartialDate
from kb.errors import NewstrailError
from kb.records import Article, Document, Skipped
from kb.schema import Schema
from kb.timelines import Event, Timeline, Timelines
from pipeline import runner
from pipeline.exports import SUFFIXES, WRITERS, EventRow, event_rows
from pipeline.exports.saving import check_target, save_export
from pipeline.extract import extract_documents
from pipeline.extraction.settings import Compute, Device
from pipeline.lookup import find_timeline
from pipeline.observer import Observer
from pipeline.readers import ReadOptions, read_news
from pipeline.readers.reading import read_records
from pipeline.results import load_schema, load_timelines
from pipeline.selection import EventFilter, narrow, types_named
from pipeline.wording.dates import date_in_words
from pipeline.wording.events import Wording

if TYPE_CHECKING:
    import pandas

AnyPath = str | PathLike[str]
News = AnyPath | Mapping[str, Any] | Iterable[AnyPath | Mapping[str, Any]]


class Result:
    """The timelines of a run. Like the page and the exports, it gives only events that happened, unless asked."""

    def __init__(
        self, found: Timelines, schema: Schema, folder: Path, skipped: Sequence[Skipped], unapplied: Sequence[str]
    ) -> None:
        self.timelines: list[Timeline] = found.timelines
        self.documents = {source.id: source for source in found.documents}
        self.skipped, self.unapplied = list(skipped), list(unapplied)
        self._found, self._schema, self._folder = found, schema, folder
        self._events = {event.id: event for event in found.events}
        self._wording = Wording(schema)

    def __repr__(self) -> str:
        return f"<Result: {len(self.timelines):,} timelines, {len(self.skipped):,} articles skipped>"

    def timeline(self, name: str) -> Timeline:
        """The timeline that a name, a short or misspelt form of it, or an entity's id most likely means."""
        return find_timeline(self.timelines, name)

    def events(
        self,
        of: str | Timeline | None = None,
        *,
        types: str | Iterable[str] = (),
        since: str | None = None,
        until: str | None = None,
        min_confidence: float = 0.0,
        unreal: bool = False,
    ) -> list[Event]:
        """One timeline's events in time order, or all events. The filters are those of `newstrail show`."""
        for day in filter(None, (since, until)):
            try:
                PartialDate.parse(day)
            except ValueError:
                raise NewstrailError(f"{day!r} is not a real date as YYYY, YYYY-MM or YYYY-MM-DD") from None
        named = types_named([types] if isinstance(types, str) else types, self._schema)
        timeline = self.timeline(of) if isinstance(of, str) else of
        events = [self._events[event] for event in timeline.events] if timeline else self._found.events
        return list(filter(EventFilter(named, since, until, min_confidence, unreal).keeps, events))

    def describe(self, event: Event) -> str:
        """An event's date and what happened, in words."""
        return f"{date_in_words(event.date)}: {self._wording.sentence(event)}"

    def to_pandas(self, *, unreal: bool = False) -> "pandas.DataFrame":
        """A row for each event, with the columns of the CSV export."""
        try:
            import pandas
        except ImportError as error:
            raise NewstrailError("to_pandas needs pandas: pip install pandas") from error
        rows = event_rows(self._found, self._schema, unreal=unreal)
        return pandas.DataFrame(rows, columns=list(EventRow.__annotations__))

    def export(self, path: AnyPath, *, unreal: bool = False, force: bool = False) -> None:
        """Write every timeline in the format that the file's suffix names, as `newstrail export` does."""
        path = Path(path)
        if (form := SUFFIXES.get(path.suffix.lower())) is None:
            raise NewstrailError(f"{path}: end the name with one of {', '.join(SUFFIXES)}")
        check_target(path, self._folder, force)
        events = self.events(unreal=unreal)
        chosen = Timelines(narrow(self.timelines, events, EventFilter(unreal=True)), events, self._found.documents)
        save_export(path, WRITERS[form](chosen, self._schema), self._folder)


def run(
    news: News,
    out: AnyPath | None = None,
    *,
    background: AnyPath | Iterable[AnyPath] = (),
    model: AnyPath | None = None,
    device: Device = "auto",
    workers: int | None = None,
    ray: str | None = None,
    options: ReadOptions | None = None,
) -> Result:
    """Timelines from files, folders, or articles as dictionaries. Without `out`, nothing is kept on disk."""
    items, compute = _read(news, options), Compute(Path(model) if model else None, device, workers, ray)
    bases = [Path(path) for path in ([background] if isinstance(background, str | PathLike) else background)]
    with nullcontext(out) if out else TemporaryDirectory(prefix="newstrail-") as name:
        folder = Path(name)
        summary = runner.run(items, folder, compute, bases, Observer())
        _warn_of(summary.intake.skipped)
        return Result(summary.timelines, load_schema(folder), folder, summary.intake.skipped, summary.unapplied)


def load(out: AnyPath) -> Result:
    """The result that a run left in a folder."""
    return Result(load_timelines(Path(out)), load_schema(Path(out)), Path(out), (), ())


def extract(
    news: News,
    *,
    model: AnyPath | None = None,
    device: Device = "auto",
    workers: int | None = None,
    ray: str | None = None,
    options: ReadOptions | None = None,
) -> list[Document]:
    """Each article's names and event mentions, as `newstrail extract` gives them."""
    compute = Compute(Path(model) if model else None, device, workers, ray)
    documents, intake = extract_documents(_read(news, options), compute, Observer())
    _warn_of(intake.skipped)
    return documents


def _read(news: News, options: ReadOptions | None) -> Iterator[Article | Skipped]:
    if hasattr(news, "columns") and hasattr(news, "to_dict"):  # a data frame, which would iterate over its column names
        frame: Any = news
        news = frame.astype(object).where(frame.notna(), None).to_dict("records")
    given = [news] if isinstance(news, str | PathLike | Mapping) else list(news)
    paths = [Path(item) for item in given if not isinstance(item, Mapping)]
    records = read_records((item for item in given if isinstance(item, Mapping)), options or ReadOptions())
    return runner.require_an_article(chain(read_news(paths, options or ReadOptions()) if paths else (), records))


def _warn_of(skipped: Sequence[Skipped]) -> None:
    if skipped:
        warnings.warn(f"{len(skipped):,} skipped; the first was {skipped[0].line()}", stacklevel=3)
