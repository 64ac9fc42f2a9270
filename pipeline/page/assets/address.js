// The address holds the whole view. It points at names and at words of articles, never at ids, which change
// as articles are added.

const addressNow = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function hrefOf(address) {
  const given = Object.entries(address).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString().replaceAll("%3A", ":")}`;
}

/** Change the view in place, without a step in the browser's history. */
function amend(changes) {
  history.replaceState(null, "", hrefOf({ ...addressNow(), ...changes }));
  showAddress();
}

const pointer = (article, [start, end]) => `${article.id}:${start}-${end}`;

function readPointer(text) {
  const [, id, start, end] = /^(.*):(\d+)-(\d+)$/s.exec(text ?? "") ?? [];
  return articlesById.has(id) ? { article: articlesById.get(id), span: [Number(start), Number(end)] } : null;
}

const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
const reportsIn = (event, article) => evidenceOf(event).reports.filter((report) => report.article === article);
const spanOf = (report) => report.trigger ?? report.fillers[0]?.span ?? report.span;

/** The words of an article that most fully name an entity. */
function anchorOf(entity) {
  let best = { length: 0 };
  for (const event of entity.events.slice(0, 8)) {
    for (const { article, fillers } of evidenceOf(event).reports) {
      for (const { span, entity: named } of fillers) {
        const length = span[1] - span[0];
        if (named === entity && length > best.length) best = { length, at: pointer(article, span) };
      }
    }
  }
  return best.at;
}

const sharedNames = new Set(
  tally(entities.map(({ name }) => name)).flatMap(([name, count]) => (count > 1 ? [name] : [])),
);

const entityAddress = (entity) => ({ who: entity.name, at: sharedNames.has(entity.name) && anchorOf(entity) });
const entityLink = (entity) => h("a", { href: hrefOf(entityAddress(entity)) }, entity.name);

/** Whom a name means. Among those who bear it, or if nobody does any more, the anchor decides. */
function entityAt(who, at) {
  const bearers = [
    ...entities.filter((entity) => entity.name === who || entity.id === who),
    ...entities.filter((entity) => entity.aliases.includes(who)),
  ];
  const { article, span } = readPointer(at) ?? {};
  const anchored = (article ? eventsIn(article) : [])
    .flatMap((event) => reportsIn(event, article).flatMap((report) => report.fillers))
    .filter((filler) => filler.entity && overlap(filler.span, span))
    .map((filler) => filler.entity);
  return anchored.find((entity) => bearers.includes(entity)) ?? bearers[0] ?? anchored[0];
}

function eventKey(event) {
  const [report] = evidenceOf(event).reports;
  return `${event.type.name}@${pointer(report.article, spanOf(report))}`;
}

/** The events of a type that an article reports at these words. */
function eventsAt(type, article, span) {
  const spansOf = (report) => (report.trigger ? [report.trigger] : [report.span, spanOf(report)]);
  return eventsIn(article).filter(
    (event) =>
      (!type || event.type.name === type) &&
      reportsIn(event, article).some((report) => spansOf(report).some((one) => overlap(one, span))),
  );
}

function eventAt(key, entity) {
  const [, type, place] = /^(.*?)@(.*)$/s.exec(key) ?? [];
  const { article, span } = readPointer(place) ?? {};
  const found = article ? eventsAt(type, article, span) : [];
  const own = found.filter((event) => event.owners.includes(entity));
  // On a large page, the very sentence may be among those left out.
  const isCut = (event) => evidenceOf(event).reports.length < evidenceOf(event).total;
  const likely = (event) => event.type.name === type && event.owners.includes(entity) && isCut(event);
  return (
    own.find((event) => eventKey(event) === key) ?? own[0] ?? found[0] ?? (article && eventsIn(article).find(likely))
  );
}

function eventHref(event, entity) {
  const owner = entity ?? event.owners[0];
  return hrefOf({ ...entityAddress(owner), event: eventKey(event) });
}
