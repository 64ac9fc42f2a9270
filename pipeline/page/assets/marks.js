// Corrections as `{section, decision}`: those in force, and the changes made here that no run has applied yet.

const SECTIONS = ["same", "different", "wrong", "dated"];
const STORE = `newstrail:${location.pathname}`;

const inForce = SECTIONS.flatMap((section) =>
  (core.corrections[section] ?? []).map((decision) => ({ section, decision })),
);

const targetOf = ({ decision: { names, document, span, type, about } }) =>
  JSON.stringify(names ? names.map((name) => name.toLowerCase()).sort() : [document, span, type, about ?? []]);
const keyOf = (mark) => `${mark.section} ${targetOf(mark)} ${mark.decision.date ?? ""}`;

const changes = storedChanges();

function storedChanges() {
  const applied = new Set(inForce.map(keyOf));
  try {
    const { added, withdrawn } = JSON.parse(localStorage.getItem(STORE));
    return {
      added: added.filter((mark) => !applied.has(keyOf(mark))),
      withdrawn: withdrawn.filter((key) => applied.has(key)),
    };
  } catch {
    return { added: [], withdrawn: [] }; // nothing is stored yet, or the browser keeps nothing for local files
  }
}

function storeChanges() {
  const waiting = changes.added.length + changes.withdrawn.length;
  const count = waiting ? `${waiting} new` : core.unapplied.length && `${core.unapplied.length} not applied`;
  fill(byId("open-corrections"), "Corrections", count ? h("span.badge", null, count) : null);
  try {
    if (waiting) localStorage.setItem(STORE, JSON.stringify(changes));
    else localStorage.removeItem(STORE);
  } catch {
    window.onbeforeunload = waiting ? (leaving) => leaving.preventDefault() : null;
  }
}

const standingMarks = () => [...inForce.filter((mark) => !changes.withdrawn.includes(keyOf(mark))), ...changes.added];

/** Add a decision. It replaces an earlier one about the same names, or an earlier date of the same event. */
function addMark(mark) {
  const rival = (other) =>
    targetOf(other) === targetOf(mark) && (mark.decision.names || other.section === mark.section);
  standingMarks().filter(rival).forEach(removeMark);
  if (changes.withdrawn.includes(keyOf(mark)))
    changes.withdrawn = changes.withdrawn.filter((key) => key !== keyOf(mark));
  else changes.added.push(mark);
  storeChanges();
}

function removeMark(mark) {
  if (changes.added.includes(mark)) changes.added = changes.added.filter((other) => other !== mark);
  else changes.withdrawn.push(keyOf(mark));
  storeChanges();
}

/** Two names that the marks would both join and tell apart, which a run would refuse. */
function contradiction(marks) {
  const groupOf = new Map();
  const namesIn = (section) => marks.filter((mark) => mark.section === section).map(({ decision }) => decision.names);
  for (const names of namesIn("same")) {
    const group = new Set(names.flatMap((name) => [...(groupOf.get(name.toLowerCase()) ?? [name.toLowerCase()])]));
    for (const name of group) groupOf.set(name, group);
  }
  const pairs = namesIn("different").flatMap((names) => names.flatMap((a, i) => names.slice(i + 1).map((b) => [a, b])));
  return pairs.find(([a, b]) => groupOf.get(a.toLowerCase())?.has(b.toLowerCase()));
}

function eventMark(section, event, date) {
  const {
    reports: [report],
    about,
  } = evidenceOf(event);
  const place = { document: report.article.id, span: report.trigger ?? report.span, type: event.type.name };
  return { section, decision: { ...place, date, note: sentenceOf(event), about: about.length ? about : undefined } };
}

function newMarkOn(section, event) {
  const marks = changes.added.filter((mark) => mark.section === section && mark.decision.type === event.type.name);
  return marks.find(({ decision: { document, span, about } }) => {
    const article = articlesById.get(document);
    const sameArguments = !about || about.join() === evidenceOf(event).about.join();
    return sameArguments && reportsIn(event, article).some((report) => overlap(report.trigger ?? report.span, span));
  });
}

function correctionsFile() {
  // JSON's strings and arrays are TOML's too, but for the delete character.
  const toml = (value) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const block = ({ section, decision }) => [
    `\n[[${section}]]`,
    ...Object.entries(decision).flatMap(([key, value]) => (value === undefined ? [] : [`${key} = ${toml(value)}`])),
  ];
  const heading = "# Corrections, applied on every `newstrail run`. Edit freely: to undo one, delete its block.";
  return [heading, ...standingMarks().flatMap(block), ""].join("\n");
}
