"""Giving the articles of one file their days, which for 03/04/2020 takes the rest of the file."""

from collections.abc import Iterable, Iterator

from pipeline.readers import limits
from pipeline.readers.dates import Stamp, local_day, parse_date
from pipeline.readers.drafts import Draft, Fault, Item
from pipeline.readers.options import DateOrder, ReadOptions

_HELD_CHARS = 64 * limits.MB


def with_days(items: Iterable[Item], options: ReadOptions) -> Iterator[Item]:
    """The items in their order, each draft's `date` now YYYY-MM-DD or None."""
    proven: set[DateOrder] = set()
    held: list[Item] = []  # from the first ambiguous date on
    held_chars = 0
    try:
        for item in map(_stamped, items):
            stamp = item.date if isinstance(item, Draft) and isinstance(item.date, Stamp) else None
            if stamp and stamp.order:
                proven.add(stamp.order)
            if not held and (not stamp or stamp.day or options.date_order):
                yield _settled(item, proven, options)
                continue
            held.append(item)
            held_chars += 200 + (len(item.text) if isinstance(item, Draft) else 0)
            if held_chars > _HELD_CHARS:
                yield from (_settled(item, proven, options) for item in held)
                held, held_chars = [], 0
    except Exception:
        yield from (_settled(item, proven, options) for item in held)
        raise
    yield from (_settled(item, proven, options) for item in held)


def _stamped(item: Item) -> Item:
    if isinstance(item, Draft):
        try:
            item.date = parse_date(item.date)
        except (ValueError, OverflowError):
            return Fault(item.where, f"{str(item.date)[:60]!r} is not a date; write it as YYYY-MM-DD or leave it empty")
    return item


def _settled(item: Item, proven: set[DateOrder], options: ReadOptions) -> Item:
    if isinstance(item, Fault) or not isinstance(stamp := item.date, Stamp):
        return item
    order = options.date_order or (next(iter(proven)) if len(proven) == 1 else None)
    day = stamp.day or (order and (stamp.day_first if order == DateOrder.DMY else stamp.month_first))
    if not day:
        return Fault(
            item.where,
            f"the date is ambiguous{', as the file uses both orders' if proven else ''}: "
            f"pass --date-order dmy for {stamp.day_first} or --date-order mdy for {stamp.month_first}",
        )
    item.date = local_day(day, stamp.utc, item.url, options.timezone).isoformat()
    return item
