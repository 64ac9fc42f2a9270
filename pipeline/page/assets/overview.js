// The first view: what the collection holds, its best-attested events, and what the page leaves out.

const LEADING_EVENTS = 15;

function omissions() {
  const { timelines, reports, texts } = core.leftOut;
  const parts = [
    timelines && `events of the ${counted(timelines, "least prominent timeline")}`,
    reports && `${counted(reports, "supporting sentence")} of the most reported events`,
    texts && `the whole text of ${counted(texts, "article")}`,
  ].filter(Boolean);
  const rest = [
    h("code", null, "newstrail show"),
    " and ",
    h("code", null, "newstrail export"),
    " give every event and sentence.",
  ];
  return (
    parts.length > 0 &&
    h("p.notice", null, `So that it opens quickly, this page leaves out ${parts.join("; ")}. `, rest)
  );
}

function overviewView() {
  const opened = new Set();
  const real = events.filter((event) => event.real);
  const people = entities.filter((entity) => entity.kind === "person").length;
  const published = articles
    .map((article) => article.date)
    .filter(Boolean)
    .sort();
  const leading = real
    .sort((a, b) => b.sources - a.sources || b.importance - a.importance)
    .slice(0, LEADING_EVENTS)
    .sort((a, b) => Math.sign((a.date.days?.[0] ?? a.date.bounds[1]) - (b.date.days?.[0] ?? b.date.bounds[1])) || 0);
  const counts = [
    counted(people, "person", "people"),
    counted(entities.length - people, "organisation"),
    counted(real.length, "event"),
    published.length > 0 && `reported from ${published[0]} to ${published.at(-1)}`,
  ];
  const list = h("ol.events");
  const key = (name) => h("kbd", null, name);
  const element = h(
    "article",
    null,
    h(
      "header.heading",
      null,
      h("h1", null, `Timelines from ${counted(core.read, "article")}`),
      h("p.aside", null, between(counts, " · ")),
    ),
    h(
      "p.lede",
      null,
      entities.length
        ? "Choose a name for its timeline. A model read these events from the articles, and it makes mistakes: open an event to check its sentences before you rely on it."
        : "No event with a named person or organisation was found in these articles.",
    ),
    omissions(),
    leading.length > 0 && [h("p.summary", null, h("b", null, "The most widely reported events")), list],
    h(
      "p.aside.keys",
      null,
      key("/"),
      " search ",
      key("j"),
      key("k"),
      " next and previous event ",
      key("Enter"),
      " evidence ",
      key("Esc"),
      " close",
    ),
  );
  return {
    element,
    opened,
    update: () =>
      fill(
        list,
        leading.map((event) => eventRow(event, null, opened)),
      ),
  };
}

function missingView(who) {
  const near = searchNames(who).slice(0, 8);
  const element = h(
    "article",
    null,
    h("header.heading", null, h("a.back", { href: "#" }, "‹ All names"), h("h1", null, `No timeline for “${who}”`)),
    near.length > 0 &&
      h(
        "p",
        null,
        "Similar names: ",
        between(
          near.map(({ entity }) => entityLink(entity)),
          ", ",
        ),
      ),
  );
  return { element, opened: new Set(), update() {} };
}
