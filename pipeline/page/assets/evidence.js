// One event as a row of a list, and the evidence that opens beneath it.

/** Code points as nodes, with the spans of `marks` wrapped. `offset` is where the first one stands in its article. */
function highlighted(letters, offset, marks) {
  const nodes = [];
  let done = 0;
  for (const { span, wrap } of [...marks].sort((a, b) => a.span[0] - b.span[0])) {
    const [start, end] = [Math.max(done, span[0] - offset), Math.min(letters.length, span[1] - offset)];
    if (start >= end) continue;
    nodes.push(letters.slice(done, start).join(""), wrap(letters.slice(start, end).join("")));
    done = end;
  }
  return [...nodes, letters.slice(done).join("")];
}

/** The highlights of one or more reports of a sentence. */
function marksOf(reports) {
  const asFiller = (role) => (text) => h("mark.filler", { "data-role": role, title: role }, text);
  let marks = reports.flatMap(({ fillers }) => fillers.map(({ role, span }) => ({ span, wrap: asFiller(role) })));
  for (const { trigger } of reports.filter((report) => report.trigger)) {
    // A trigger may lie inside an argument ("2008 election"), and must still show.
    const around = ({ span, wrap }) =>
      [
        [span[0], trigger[0]],
        [trigger[1], span[1]],
      ].map((part) => ({ span: part, wrap }));
    marks = marks.flatMap((mark) => (overlap(mark.span, trigger) ? around(mark) : mark));
    marks.push({ span: trigger, wrap: (text) => h("mark.trigger", null, text) });
  }
  return marks;
}

/** The clearest sentence, cut so that its trigger falls on the one line that is shown. */
function excerpt(report) {
  const letters = [...report.sentence];
  const lead = spanOf(report)[0] - report.span[0];
  const cut = lead > 70 && lead < letters.length ? letters.indexOf(" ", lead - 60) + 1 : 0;
  const trigger = report.trigger ? [{ span: report.trigger, wrap: (text) => h("b", null, text) }] : [];
  const rest = highlighted(letters.slice(cut), report.span[0] + cut, trigger);
  return h("p.excerpt", null, cut > 0 && h("span.cut", null, h("span", null, letters.slice(0, cut).join(""))), rest);
}

const titleOf = (article) => article.title ?? `Article ${article.id}`;
const originalLink = ({ url }) =>
  url && h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, "original ↗");

function citationOf(article, report) {
  const href = hrefOf({ ...addressNow(), article: pointer(article, report?.span ?? [0, 0]) });
  const title = h("a.article", { href, title: "Read the whole article" }, titleOf(article));
  return h(
    "cite",
    null,
    between([article.outlet && h("b", null, article.outlet), article.date, title, originalLink(article)], " · "),
  );
}

/** Reports by article. An article that only repeats sentences already quoted is listed under the first. */
function reportGroups(reports) {
  const quoted = new Map();
  const found = [];
  for (const [article, own] of grouped(reports, (report) => report.article)) {
    own.sort((a, b) => a.span[0] - b.span[0]);
    const original = own.every(({ sentence }) => quoted.has(sentence)) && quoted.get(own[0].sentence);
    if (original) {
      original.reprints.push(own[0]);
      continue;
    }
    found.push({ article, reports: own, reprints: [] });
    for (const { sentence } of own) quoted.set(sentence, found.at(-1));
  }
  return found;
}

/** One article's sentences, each once however many triggers it has. */
function quotations(reports) {
  return [...grouped(reports, (report) => `${report.span} ${report.modality}`).values()].map((same) => {
    const [{ sentence, span, modality }] = same;
    const status = core.statuses[modality];
    return h(
      "blockquote",
      null,
      status && h("span.status", null, status),
      highlighted([...sentence], span[0], marksOf(same)),
    );
  });
}

function reportList(reports) {
  const item = ({ article, reports: own, reprints }) =>
    h(
      "li",
      null,
      citationOf(article, own[0]),
      quotations(own),
      reprints.map((report) => h("p.reprint", null, "Same words in ", citationOf(report.article, report))),
    );
  return h("ul.reports", null, reportGroups(reports).map(item));
}

function dateClaim({ date, document, expression, sentence }, index) {
  const article = articlesById.get(document);
  return h(
    "p.claim",
    null,
    h("b", { class: [index > 0 && "conflict"] }, index ? "Conflicting date: " : "Date: "),
    `${date.words}, ${date.basis}`,
    expression && ` (“${expression}”)`,
    article ? [" — ", citationOf(article)] : document && ` — ${document}`,
    sentence && (index > 0 || date.basis !== "stated") && h("q", null, sentence),
  );
}

function evidencePanel(event, entity, redraw) {
  const { id, reports, total, claims } = evidenceOf(event);
  const missing = total - reports.length;
  return h(
    "div.evidence",
    null,
    claims.map(dateClaim),
    reportList(reports),
    missing > 0 &&
      h("p.aside", null, `${counted(missing, "more sentence")} left out of this page: see newstrail show --evidence.`),
    h(
      "div.actions",
      null,
      eventCorrections(event, redraw),
      h("a.permalink", { href: eventHref(event, entity), title: "A link that lasts" }, id),
    ),
  );
}

function eventFacts(event) {
  const outlets = outletsOf(event);
  const named = outlets.slice(0, 3).join(", ") + (outlets.length > 3 ? ` and ${outlets.length - 3} more` : "");
  return [h("b", null, counted(event.sources, "source")), named && `: ${named}`];
}

/** `opened` is the set of open events; `toggled` hears of each change to it. */
function eventRow(event, entity, opened, toggled) {
  const row = h("li.event", { class: [event.type.hue, !event.real && "unreal"], tabindex: -1 });
  const toggle = () => {
    if (!opened.delete(event)) opened.add(event);
    toggled?.(event); // first, since the links that are drawn copy the address
    draw().focus({ preventScroll: true });
  };
  const piece = (part) =>
    typeof part !== "number" ? part : entities[part] === entity ? entity.name : entityLink(entities[part]);
  const { doubted, sentence } = event;
  const stated = sentence.slice(0, sentence.length - doubted.length);
  const onclick = ({ target }) =>
    !target.closest("a") && (target.closest("button") || getSelection().isCollapsed) && toggle();

  function draw() {
    const { date } = event;
    const [wrong, dated, open] = [newMarkOn("wrong", event), newMarkOn("dated", event), opened.has(event)];
    const button = h(
      "button.toggle",
      { "aria-expanded": String(open), title: "Show or hide the evidence" },
      eventFacts(event),
    );
    const facts = [
      button,
      h("span", { class: [event.confidence < 0.6 && "conflict"] }, `${Math.round(event.confidence * 100)}% confident`),
      event.type.label,
      event.disputed && h("span.conflict", null, "dates conflict"),
      wrong && h("span.badge", null, "marked wrong"),
      dated && h("span.badge", null, `marked ${dated.decision.date}`),
    ];
    row.classList.toggle("wrong", Boolean(wrong));
    row.classList.toggle("open", open);
    fill(
      row,
      h(
        "div.when",
        { class: [(date.guess || !date.value) && "guess"], onclick },
        h("time", null, date.words),
        h("small", null, date.basis),
      ),
      h(
        "div.what",
        { onclick },
        h("p.sentence", null, stated.map(piece), doubted.length > 0 && h("small", null, doubted.map(piece))),
        !open && excerpt(evidenceOf(event).reports[0]),
        h("p.facts", null, between(facts, " · ")),
      ),
      open && evidencePanel(event, entity, () => draw().focus({ preventScroll: true })),
    );
    return button;
  }
  draw();
  return row;
}
