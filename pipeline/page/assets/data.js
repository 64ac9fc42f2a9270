// The embedded data (see payload.py) as objects. Days count from 1970, in UTC.

const DAY = 864e5;
const core = JSON.parse(byId("core").textContent);

const dayOf = (year, month, day) => new Date(0).setUTCFullYear(year, month, day) / DAY;
const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** The first and last day of YYYY, YYYY-MM or YYYY-MM-DD; null for anything else. */
function daysOf(text) {
  if (!/^(?!0000)\d{4}(-\d\d){0,2}$/.test(text ?? "")) return null;
  const [year, month, day] = text.split("-").map(Number);
  const first = dayOf(year, (month ?? 1) - 1, day ?? 1);
  return isoOf(first).startsWith(text) ? [first, day ? first : dayOf(year, month ?? 12, 0)] : null;
}

const { groups } = core;
const types = core.types.map(([name, label, group]) => ({
  name,
  label,
  group,
  hue: `hue${groups.indexOf(group) % 8}`,
}));
const articles = core.articles.map(([id, title, date, outlet, url], number) => ({
  number,
  id,
  title,
  date,
  outlet,
  url,
}));
const articlesById = new Map(articles.map((article) => [article.id, article]));

const dates = core.dates.map(([words, basis, value, after, before, guess]) => {
  const days = daysOf(value);
  const bounds = [daysOf(after)?.[0] ?? -Infinity, daysOf(before)?.[1] ?? Infinity];
  return { words, basis, value, guess, days, bounds };
});

const events = core.events.map(
  ([type, modality, date, disputed, confidence, importance, sources, sentence, agreeing, disagreeing], number) => ({
    number,
    type: types[type],
    real: modality === "actual",
    modality,
    date: dates[date],
    disputed,
    confidence,
    importance,
    sources,
    sentence, // texts, and the numbers of entities
    doubted: sentence.includes(core.doubted) ? sentence.slice(sentence.indexOf(core.doubted)) : [], // its last pieces
    agreeing, // the numbers of the articles that report it with its modality
    disagreeing,
    owners: [],
  }),
);

const entities = core.entities.map(([id, name, kind, aliases, chain, total]) => {
  const entity = { id, name, kind, aliases, total, events: chain.map((number) => events[number]) };
  for (const event of entity.events) event.owners.push(entity);
  return entity;
});

const parsedBlocks = new Map();

function inBlock(name, size, number) {
  const id = `${name}-${Math.floor(number / size)}`;
  if (!parsedBlocks.has(id)) parsedBlocks.set(id, JSON.parse(byId(id)?.textContent ?? "[]"));
  return parsedBlocks.get(id)[number % size];
}

const textOf = (article) => inBlock("texts", core.blocks.texts, article.number);

/** An event's reports, the clearest first, and the claims about its date. Spans count code points. */
function evidenceOf(event) {
  const [id, quoted, total, claims, about] = inBlock("evidence", core.blocks.events, event.number);
  return {
    id,
    total,
    about,
    claims: claims.map(([date, document, expression, sentence]) => ({
      date: dates[date],
      document,
      expression,
      sentence,
    })),
    reports: quoted.map(([article, start, sentence, trigger, modality, fillers]) => ({
      article: articles[article],
      span: [start, start + [...sentence].length],
      sentence,
      trigger,
      modality,
      fillers: fillers.map(([role, from, to, entity]) => ({ role, span: [from, to], entity: entities[entity] })),
    })),
  };
}

const eventsIn = (article) =>
  events.filter((event) => event.agreeing.includes(article.number) || event.disagreeing.includes(article.number));
const sentenceOf = (event) =>
  event.sentence.map((piece) => (typeof piece === "number" ? entities[piece].name : piece)).join("");
const outletsOf = (event) => [...new Set(event.agreeing.map((number) => articles[number].outlet))].filter(Boolean);
const kindOf = (entity) => (entity.kind === "organization" ? "organisation" : entity.kind);
const namesOf = (entity) => [entity.name, ...entity.aliases];
