// The ranked list of people and organisations, with search and an activity chart for each.

const NAMES_AT_ONCE = 100;
const BINS = 24;

/** The period of the activity charts: that of the articles, less the stray few. */
const newsPeriod = (() => {
  const published = articles.map((article) => article.date).filter(Boolean);
  const days = (published.length ? published : dates.map((date) => date.value).filter(Boolean)).sort();
  const stray = Math.floor(days.length / 200);
  return days.length ? [daysOf(days[stray])[0] - 3, daysOf(days.at(-1 - stray))[1] + 1] : null;
})();

function activityChart(entity) {
  if (!newsPeriod) return null;
  const [start, end] = newsPeriod;
  const bins = new Array(BINS).fill(0);
  for (const {
    real,
    date: { days },
  } of entity.events) {
    const day = real && days && days[1] - days[0] < Math.max(31, (end - start) / 6) ? (days[0] + days[1]) / 2 : NaN;
    if (day >= start && day < end) bins[Math.floor(((day - start) / (end - start)) * BINS)]++;
  }
  const most = Math.max(3, ...bins);
  const bars = bins.map((count, bin) => (count ? `M${bin * 3 + 1} 17v-${2 + (14 * count) / most}` : "")).join("");
  return svg(
    "svg.activity",
    { viewBox: `0 0 ${BINS * 3} 18`, "aria-hidden": "true" },
    svg("title", null, `Dated events from ${isoOf(start)} to ${isoOf(end)}`),
    svg("path.base", { d: `M0 17.5h${BINS * 3}` }),
    svg("path", { d: bars }),
  );
}

const ranking = { kind: "", current: null, rows: new Map() };

function nameRow({ entity, name }) {
  const real = entity.events.filter((event) => event.real).length;
  const whole = entity.events.length === entity.total;
  const note = name !== entity.name ? `also “${name}”` : sharedNames.has(name) && kindOf(entity);
  const link = h(
    "a",
    {
      href: hrefOf(entityAddress(entity)),
      title: `${entity.name}, ${kindOf(entity)}`,
      tabindex: ranking.rows.size ? -1 : 0,
    },
    h("span.name", null, entity.name, note && h("small", null, note)),
    activityChart(entity),
    h("span.count", { title: "Events" }, whole ? real : "…"),
  );
  ranking.rows.set(entity, link);
  return h("li", null, link);
}

function showRanking(most = NAMES_AT_ONCE) {
  const query = byId("search").value.trim();
  const all = query ? searchNames(query) : entities.map((entity) => ({ entity, name: entity.name }));
  const found = all.filter(({ entity }) => !ranking.kind || entity.kind === ranking.kind);
  const more = () => {
    showRanking(most * 3);
    ranking.rows.get(found[most].entity).focus();
  };
  ranking.rows.clear();
  fill(
    byId("names"),
    found.slice(0, most).map(nameRow),
    found.length > most &&
      h("li.aside", null, h("button.quiet", { onclick: more }, `${numbers.format(found.length - most)} more`)),
    !found.length && h("li.aside", null, "No such name. Only those who take part in an event have a timeline."),
  );
  markCurrent(ranking.current);
}

function markCurrent(entity) {
  ranking.rows.get(ranking.current)?.removeAttribute("aria-current");
  ranking.rows.get(entity)?.setAttribute("aria-current", "page");
  ranking.current = entity;
}

function startRanking() {
  const search = byId("search");
  search.addEventListener("input", () => {
    showRanking();
    byId("names").scrollTop = 0;
  });
  byId("ranking").addEventListener("keydown", (press) => {
    const stops = [search, ...ranking.rows.values()];
    const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (press.key === "Enter" && press.target === search) stops[1]?.click();
    else if (step && stops.includes(press.target)) stops[stops.indexOf(press.target) + step]?.focus();
    else return;
    press.preventDefault();
  });
  for (const button of byId("kinds").children) {
    button.addEventListener("click", () => {
      ranking.kind = button.value;
      for (const other of byId("kinds").children) other.setAttribute("aria-pressed", String(other === button));
      showRanking();
    });
  }
  showRanking();
}
