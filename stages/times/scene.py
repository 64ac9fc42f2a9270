"""One article, laid out for dating: its expressions, and where each event mention stands among them."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache

from kb.dates import NEAR_DAYS, PartialDate
from kb.records import TIME_ROLE, Document, Mention, Span
from stages.times.expressions import Expression, find_expressions, fold

_CREDIT = re.compile(r"[^\n]*?(?:\b(?:Reuters|REUTERS|AFP|AP|EPA) ?/|Getty\b|\bAP Photo|\bPhoto(?:graph)?(?::| by))")


class Scene:
    """What both classifiers read. Lists run parallel to the article's mentions."""

    def __init__(self, document: Document, timed: bool = True) -> None:
        self.document = document
        self.timed = timed  # whether the schema has a Time role: if not, a missing one says nothing
        self.mentions = document.events
        self.folded = fold(document.text)
        self.published = PartialDate.parse(document.date) if document.date else None
        self.today = self.published.first.toordinal() if self.published else 0
        # An extractor's `when` is often wrong and a label's is not, so the models weigh the two apart.
        self.whens = [mention.when + "?" * (mention.confidence < 1) for mention in self.mentions]
        self.groups: dict[tuple[str, str], list[int]] = {}  # the indexes of each event's mentions
        for index, mention in enumerate(self.mentions):
            self.groups.setdefault((mention.id, mention.type), []).append(index)
        self.spans = [_span_of(mention) for mention in self.mentions]
        starts = [start for start, _ in document.sentences]
        self.sentences = [max(0, bisect_right(starts, start) - 1) for start, _ in self.spans]
        times = [(i, a) for i, mention in enumerate(self.mentions) for a in mention.arguments if a.role == TIME_ROLE]
        names = [span for entity in document.entities for span in entity.mentions]
        hints = {argument.span for _, argument in times}
        self.expressions = find_expressions(document.text, self.folded, starts, self.published, names, hints)
        # A picture's date is its own. These are the starts of the expressions that a photo credit follows.
        self.in_captions = {e.start for e in self.expressions if _CREDIT.match(document.text, e.end, e.end + 90)}

        self.expressions_in: dict[int, list[Expression]] = defaultdict(list)
        self.spelled_out: dict[int, list[PartialDate]] = {}  # by month, the first few dates that say their year
        for expression in self.expressions:
            self.expressions_in[expression.sentence].append(expression)
            date = expression.date
            if date and date.month and expression.meaning.kind.endswith("with year"):
                self.spelled_out[date.month] = [*self.spelled_out.get(date.month, ()), date][:4]
        self.mentions_in: dict[int, list[int]] = defaultdict(list)
        for index, sentence in enumerate(self.sentences):
            self.mentions_in[sentence].append(index)

        # The extractor's span may be cut short or too long, so it only points at the expressions that it touches.
        self.pointed_at: dict[int, list[tuple[Expression, float]]] = defaultdict(list)
        self.pointers: dict[int, list[int]] = defaultdict(list)  # by the expression's start
        self.ends = [expression.end for expression in self.expressions]
        for index, argument in times:
            first = bisect_right(self.ends, argument.span[0])
            for expression in self.expressions[first : first + 3]:
                if expression.start < argument.span[1] and self.may_date(expression, index):
                    self.pointed_at[index].append((expression, argument.confidence))
                    self.pointers[expression.start].append(index)

    def may_date(self, expression: Expression, index: int) -> bool:
        """False for a caption's date and a mention outside that caption."""
        return expression.start not in self.in_captions or expression.sentence == self.sentences[index]

    def age(self, date: PartialDate) -> str:
        """Where a date lies from publication, in the steps that matter to news."""
        return _age(date, self.today) if self.published else "unknown"


_AGE_LIMITS = [-270, -90, -NEAR_DAYS, 0, 1, NEAR_DAYS + 1, 6, 14, 90, 270, 730]
_AGES = ["far ahead", "ahead", "soon", "imminent", "today", "fresh", "days", "week", "weeks", "months", "year", "years"]


@lru_cache(maxsize=1 << 12)
def _age(date: PartialDate, today: int) -> str:
    days = today - date.first.toordinal()
    if not date.day and days >= 0 and today <= date.last.toordinal():
        return "current"
    return _AGES[bisect_right(_AGE_LIMITS, days)]


def _span_of(mention: Mention) -> Span:
    """The trigger, or for a model without triggers the date or else the first argument."""
    if mention.trigger:
        return mention.trigger
    return min(((a.role != TIME_ROLE, a.span) for a in mention.arguments), default=(True, (0, 0)))[1]
