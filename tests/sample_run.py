"""A small fictional run, written out by hand, for the tests of the page, the exports and the commands."""

import msgspec

from kb.records import Document
from kb.timelines import Entity, Event, EventDate, Evidence, Participant, Report, Source, Timeline, Timelines
from pipeline.files import TIMELINES

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><b>bold</b> [link](javascript:alert(1)) \x1b[31m"
FORMULA = '=HYPERLINK("http://example.org","x")'

ARTICLES = {
    "a1": ("Banker held", "2009-03-05", "Fjord Post", "https://example.org/held?a=1&b=(2)",
           "📰 𝔸 late report. 🚨 Police arrested Maren Øye in Bergen on Wednesday. She was born in 1961."),
    "a2": ("Bank chief in court", "2009-04-02", "Coast Radio", None,
           "The arrest of Maren Øye came on 3 March. Øye met Tomas Brekke. She will be tried. Jonas Øye resigned."),
    "a3": (MARKUP, "2009-06-01", FORMULA, "javascript:document.title='ran'",
           f"{FORMULA} Tomas Brekke was fined {MARKUP} too."),
}  # fmt: skip
ENTITIES = {
    "maren": Entity("maren", "Maren Øye", "person", ["Maren Øye", "Øye", "M. Øye"]),
    "tomas": Entity("tomas", "Tomas Brekke", "person", ["Brekke"]),
    "jonas": Entity("jonas", "Jonas Øye", "person", []),
    "odd": Entity("odd", FORMULA, "organization", [MARKUP]),
}


def documents():
    return [
        Document(name, f"{title}\n\n{body}", [], [], [], date, title, source, url)
        for name, (title, date, source, url, body) in ARTICLES.items()
    ]


def report(article, sentence, trigger, modality="actual", **roles):
    """Each role is its words, or (words, entity)."""
    text = next(document.text for document in documents() if document.id == article)
    start = text.rindex(sentence)

    def span(words):
        return start + sentence.index(words), start + sentence.index(words) + len(words)

    fillers = {role: (given, None) if isinstance(given, str) else given for role, given in roles.items()}
    evidence = [Evidence(role.rstrip("_"), span(words), entity) for role, (words, entity) in fillers.items()]
    return Report(article, trigger and span(trigger), sentence, span(sentence), modality, 0.9, evidence)


def event(name, kind, date, *reports, confidence=0.9, **fields):
    texts = {document.id: document.text for document in documents()}
    arguments = {
        (one.role, one.entity): Participant(
            one.role,
            ENTITIES[one.entity].name if one.entity in ENTITIES else texts[r.document][slice(*one.span)],
            one.entity,
        )
        for r in reports
        for one in r.arguments
    }
    return Event(name, kind, reports[0].modality, confidence, date, list(arguments.values()), list(reports), **fields)


def timelines():
    maren = ("Maren Øye", "maren")
    events = [
        event("ev-born", "Born", EventDate("1961", "stated"),
              report("a1", "She was born in 1961.", "born", Person=("She", "maren")), importance=0.2),
        event("ev-arrest", "Arrest", EventDate("2009-03-04", "stated", document="a1", expression="Wednesday"),
              report("a1", "🚨 Police arrested Maren Øye in Bergen on Wednesday.", "arrested",
                     Person=maren, Agent="Police", Place=("Bergen", "bergen")),
              report("a2", "The arrest of Maren Øye came on 3 March.", "arrest", Person=maren),
              sources=2, importance=0.9,
              other_dates=[EventDate("2009-03-03", "stated", document="a2", expression="3 March")]),
        event("ev-meet", "Meet", EventDate("2009-04-02", "near publication", approximate=True),
              report("a2", "Øye met Tomas Brekke.", "met", Entity=("Øye", "maren"), Entity_=("Tomas Brekke", "tomas")),
              confidence=0.55, importance=0.1),
        event("ev-trial", "Trial", EventDate(None, "near publication", after="2009-04-02"),
              report("a2", "She will be tried.", "tried", "plan", Defendant=("She", "maren"))),
        event("ev-quit", "End-Position", None,
              report("a2", "Jonas Øye resigned.", "resigned", Person=("Jonas Øye", "jonas"))),
        event("ev-fine", "Fine", EventDate(None, "near publication", before="2009-06-01"),
              report("a3", ARTICLES["a3"][-1], "fined",
                     Entity=("Tomas Brekke", "tomas"), Adjudicator=(FORMULA, "odd"), Money=MARKUP)),
    ]  # fmt: skip
    chains = [
        Timeline(entity, 4.0 - rank, [e.id for e in events if any(a.entity == name for a in e.arguments)])
        for rank, (name, entity) in enumerate(ENTITIES.items())
    ]
    return Timelines(chains, events, [Source(d.id, d.title, d.date, d.source, d.url) for d in documents()])


def write_run(folder):
    folder.mkdir(exist_ok=True)
    (folder / TIMELINES).write_bytes(msgspec.json.encode(timelines()))
    return folder
