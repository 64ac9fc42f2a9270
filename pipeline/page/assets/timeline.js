// One person's or organisation's timeline.

const ROWS_AT_ONCE = 150;
const PARTNERS = 6;
const ALIASES = 6;
const FILTERS = ["type", "from", "to", "confidence", "q", "with", "withAt", "show", "unreal"];

function timelineHeader(entity) {
  const real = entity.events.filter((event) => event.real);
  const cited = new Set(real.flatMap((event) => event.agreeing));
  const others = [...new Map(namesOf(entity).map((name) => [name.toLowerCase(), name])).values()].slice(1);
  const aliases = others.slice(0, ALIASES).join(", ") + (others.length > ALIASES ? ", …" : "");
  const missing = entity.total - entity.events.length;
  return h(
    "header.heading",
    null,
    h("a.back", { href: "#" }, "‹ All names"),
    h(
      "div.title",
      null,
      h("h1", null, entity.name),
      h("button.quiet", { onclick: () => showNameCorrections(entity) }, "Correct names"),
    ),
    h(
      "p.aside",
      null,
      between(
        [
          kindOf(entity),
          `${counted(real.length, "event")} in ${counted(cited.size, "article")}`,
          aliases && `also named ${aliases}`,
        ],
        " · ",
      ),
    ),
    missing > 0 &&
      h(
        "p.notice",
        null,
        `To keep this page small, ${counted(missing, "event")} of this timeline were left out. For all, run `,
        h("code", null, `newstrail show DIR ${entity.id}`),
        ".",
      ),
  );
}

function partnerBar(entity) {
  const shared = entity.events
    .filter((event) => event.real)
    .flatMap((event) => event.owners.filter((other) => other !== entity));
  const chips = tally(shared)
    .slice(0, PARTNERS)
    .map(([other, count]) => {
      const { who, at } = entityAddress(other);
      const onclick = () =>
        amend(chip.ariaPressed === "true" ? { with: null, withAt: null } : { with: who, withAt: at });
      const chip = h(
        "button.chip",
        { onclick, title: "Show only their shared events" },
        other.name,
        h("span.count", null, count),
      );
      return [other, chip];
    });
  const element = h(
    "div.partners",
    { hidden: !chips.length },
    h("span", null, "Appears with"),
    chips.map(([, chip]) => chip),
  );
  const update = (_, { partner }) =>
    chips.forEach(([other, chip]) => chip.setAttribute("aria-pressed", String(other === partner)));
  return { element, update };
}

function summaryLine(address, { partner, passing, kept }) {
  const filtered = FILTERS.some((name) => address[name]);
  const clear = () => amend(Object.fromEntries(FILTERS.map((name) => [name, null])));
  const period = [address.from && ` from ${address.from}`, address.to && ` to ${address.to}`];
  const type =
    address.type && (types.find(({ name }) => name === address.type)?.label ?? address.type.replace("group:", ""));
  return [
    h(
      "span",
      null,
      h(
        "b",
        null,
        kept < passing.length
          ? `${counted(kept, "key event")} of ${numbers.format(passing.length)}`
          : counted(kept, "event"),
      ),
      partner && [" shared with ", entityLink(partner)],
      period,
      type && ` (${type})`,
      address.q && ` containing “${address.q}”`,
      address.confidence && `, at least ${address.confidence}% confident`,
    ),
    kept < passing.length && h("button.quiet", { onclick: () => amend({ show: "all" }) }, "Show all"),
    filtered && h("button.quiet", { onclick: clear }, "Clear filters"),
  ];
}

function timelineView(entity) {
  const opened = new Set();
  const rows = new Map();
  const [summary, list] = [h("p.summary", { role: "status" }), h("ol.events")];
  let [most, drawn] = [ROWS_AT_ONCE, null];

  // Opening an event changes the address, but must not redraw the list under the reader.
  const toggled = (event) =>
    history.replaceState(null, "", hrefOf({ ...addressNow(), event: opened.has(event) && eventKey(event) }));

  function reveal(event) {
    opened.add(event);
    toggled(event);
    update(addressNow());
    rows.get(event).scrollIntoView({ block: "start" });
    rows.get(event).querySelector(".toggle").focus({ preventScroll: true });
  }

  function drawList(shown) {
    const upTo = Math.max(most, shown.findLastIndex((event) => opened.has(event)) + 1);
    const more = () => {
      most = upTo * 3;
      drawList(shown);
      rows.get(shown[upTo]).querySelector(".toggle").focus();
    };
    let year = "";
    rows.clear();
    const items = shown.slice(0, upTo).map((event) => {
      const begins = event.date.value?.slice(0, 4) > year && (year = event.date.value.slice(0, 4));
      rows.set(event, eventRow(event, entity, opened, toggled));
      return [begins && h("li.year", { "aria-hidden": "true" }, year), rows.get(event)];
    });
    fill(
      list,
      items,
      shown.length > upTo &&
        h("li.more", null, h("button", { onclick: more }, `Show ${counted(shown.length - upTo, "later event")}`)),
    );
  }

  const parts = [partnerBar(entity), timeAxis(reveal), filterBar(entity)];

  function update(address, { everything = false } = {}) {
    const filters = JSON.stringify(FILTERS.map((name) => address[name]));
    if (drawn !== null && drawn !== filters) {
      opened.clear();
      if (address.event) history.replaceState(null, "", hrefOf({ ...address, event: null }));
    }
    drawn = filters;
    if (everything) most = Infinity;
    const choice = choose(entity, address, opened);
    for (const part of parts) part.update(address, choice);
    fill(summary, summaryLine(address, choice));
    drawList(choice.shown);
    if (!choice.shown.length && choice.unreal) {
      list.append(
        h(
          "li.more",
          null,
          h(
            "button",
            { onclick: () => amend({ unreal: "1" }) },
            `Show ${choice.unreal} planned, possible, alleged or denied`,
          ),
        ),
      );
    }
  }

  const element = h(
    "article",
    null,
    timelineHeader(entity),
    parts.map((part) => part.element),
    summary,
    list,
  );
  return { entity, element, opened, update, reveal, title: entity.name };
}
