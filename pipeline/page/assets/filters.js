// Which of a timeline's events are shown, and the controls that choose them.

const KEY_EVENTS = 20;
const PHONE = matchMedia("(max-width: 760px)");

function inPeriod({ days, bounds }, { from, to }) {
  const start = daysOf(from)?.[0] ?? -Infinity;
  const end = daysOf(to)?.[1] ?? Infinity;
  return days ? days[0] <= end && start <= days[1] : start <= bounds[0] && bounds[1] <= end;
}

function mentions(event, words) {
  const quotes = evidenceOf(event).reports.map((report) => report.sentence);
  const text = wordsOf([sentenceOf(event), ...outletsOf(event), ...quotes].join(" ")).join(" ");
  return words.every((word) => text.includes(word));
}

/** As `stages.chains.compress`: each further event of a type counts for less. One doubtfully `entity`'s comes last. */
function keyEvents(chain, keep, entity) {
  const weight = (event) =>
    event.doubted.some((piece) => entity && entities[piece] === entity) ? 0 : event.importance;
  const seen = new Map();
  const worths = [...chain]
    .sort((a, b) => weight(b) - weight(a))
    .map((event) => {
      seen.set(event.type, (seen.get(event.type) ?? 0) + 1);
      return [event, weight(event) / Math.sqrt(seen.get(event.type))];
    });
  const kept = new Set(
    worths
      .sort((a, b) => b[1] - a[1])
      .slice(0, keep)
      .map(([event]) => event),
  );
  return chain.filter((event) => kept.has(event));
}

/** `anyDate` pass all filters but the period, `passing` pass all, and `shown` are the key ones among those. */
function choose(entity, address, opened) {
  const partner = address.with && entityAt(address.with, address.withAt);
  const words = wordsOf(address.q ?? "");
  const fitting = entity.events.filter(
    (event) =>
      (!address.type || address.type === event.type.name || address.type === `group:${event.type.group}`) &&
      event.confidence * 100 >= (Number(address.confidence) || 0) &&
      (!partner || event.owners.includes(partner)) &&
      (!words.length || mentions(event, words)),
  );
  const anyDate = fitting.filter((event) => event.real || address.unreal);
  const passing = anyDate.filter((event) => inPeriod(event.date, address));
  const keep = address.show === "all" ? passing.length : Math.max(1, Number(address.show) || KEY_EVENTS);
  const key = new Set(keyEvents(passing, keep, entity));
  const shown = entity.events.filter((event) => key.has(event) || opened.has(event));
  const unreal = fitting.filter((event) => !event.real && inPeriod(event.date, address)).length;
  return { partner, anyDate, passing, shown, kept: key.size, unreal };
}

function typeOptions(entity, address) {
  const counts = tally(entity.events.filter((event) => event.real || address.unreal).map((event) => event.type));
  const option = (value, label, count) => h("option", { value }, `${label} (${count})`);
  const families = groups.map((group) => {
    const own = counts.filter(([type]) => type.group === group);
    const whole = option(
      `group:${group}`,
      `All of ${group}`,
      own.reduce((sum, [, count]) => sum + count, 0),
    );
    return (
      own.length > 0 &&
      h(
        "optgroup",
        { label: group },
        whole,
        own.map(([type, n]) => option(type.name, type.label, n)),
      )
    );
  });
  return [h("option", { value: "" }, "All types"), families];
}

/** The controls are made once for a timeline, so that they keep the focus; `update` sets them from the address. */
function filterBar(entity) {
  const follow = (name) => ({ name, oninput: ({ target }) => amend({ [name]: target.value }) });
  const dateField = (name) => {
    const oninput = ({ target }) => {
      const valid = !target.value || daysOf(target.value.trim());
      target.setAttribute("aria-invalid", String(!valid));
      if (valid) amend({ [name]: target.value.trim() });
    };
    return h("input.day", {
      name,
      oninput,
      placeholder: "YYYY-MM-DD",
      title: "A year, a month or a day",
      autocomplete: "off",
    });
  };
  const steps = [50, 70, 80, 90, 95].map((step) => h("option", { value: step }, `${step}% or more`));
  const fields = {
    type: h("select", follow("type")),
    from: dateField("from"),
    to: dateField("to"),
    confidence: h("select", follow("confidence"), h("option", { value: "" }, "Any"), steps),
    q: h("input", { ...follow("q"), type: "search", placeholder: "Word or outlet" }),
  };
  let sliding = null;
  const slide = () => {
    // Some browsers allow only ten changes of address a second.
    sliding ??= setTimeout(() => {
      sliding = null;
      amend({ show: slider.value === slider.max ? "all" : slider.value });
    }, 120);
  };
  const slider = h("input", {
    type: "range",
    name: "show",
    min: 1,
    "aria-label": "From key events to all",
    oninput: slide,
  });
  const unreal = h("input", {
    type: "checkbox",
    name: "unreal",
    onchange: () => amend({ unreal: unreal.checked && "1" }),
  });
  const unrealCount = h("span");
  const labels = { type: "Type", from: "From", to: "To", confidence: "Confidence", q: "Containing" };
  const controls = h(
    "div.filters",
    { role: "group", "aria-label": "Filters" },
    Object.entries(fields).map(([name, field]) => h("label.field", null, h("span", null, labels[name]), field)),
    h("div.field.slider", null, h("span", null, h("span", null, "Key events"), h("span", null, "All")), slider),
    h("label.check", null, unreal, h("span", null, "Planned, possible, alleged or denied ", unrealCount)),
  );
  const element = h("details.folding", { open: !PHONE.matches }, h("summary", null, "Filters"), controls);

  function update(address, choice) {
    element.open ||= !PHONE.matches;
    if (document.activeElement !== fields.type) fill(fields.type, typeOptions(entity, address));
    for (const [name, field] of Object.entries(fields)) {
      if (field.value.trim() === (address[name] ?? "").trim()) continue;
      field.value = address[name] ?? "";
      field.removeAttribute("aria-invalid");
    }
    slider.max = Math.max(2, choice.passing.length);
    slider.value = choice.kept === choice.passing.length ? slider.max : choice.kept;
    slider.disabled = choice.passing.length < 2;
    unreal.checked = Boolean(address.unreal);
    unrealCount.textContent = `(${choice.unreal})`;
  }
  return { element, update };
}
