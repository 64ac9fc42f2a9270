// The time axis: a lane for each group of types. Zooming sets the period, so the list below follows.

const LANE = 19;
const FAINT_MARKS = 1500;
const CALENDAR = [dayOf(1, 0, 1), dayOf(9999, 11, 31)];
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** The days to draw, as [start, end). A few far-off events, such as a birth, must not squeeze the rest together. */
function axisPeriod(dated, address) {
  const exact = dated.filter(({ date }) => date.value.length > 4);
  const firsts = (some) => some.map(({ date }) => date.days[0]).sort((a, b) => a - b);
  let inView = dated;
  if (exact.length >= 8 && !address.from && !address.to) {
    const days = firsts(exact);
    const stray = Math.ceil(days.length / 8);
    const [low, high] = [days[stray], days.at(-1 - stray)];
    const reach = Math.max(45, high - low);
    inView = dated.filter(({ date }) => date.days[0] >= low - reach && date.days[1] <= high + reach);
  }
  const exactYears = new Set(exact.map(({ date }) => date.value.slice(0, 4)));
  inView = inView.filter(({ date }) => !exactYears.has(date.value)); // a whole year may be cut where days are known
  const first = firsts(inView)[0];
  const last = inView.reduce((most, { date }) => Math.max(most, date.days[1]), first) + 1;
  const margin = Math.max(3, Math.round((last - first) / 40));
  const start = daysOf(address.from)?.[0] ?? Math.min(first, daysOf(address.to)?.[0] ?? first) - margin;
  const end = (daysOf(address.to)?.[1] ?? Math.max(last, start) + margin) + 1;
  return [start, Math.max(end, start + 1)];
}

/** About `most` round dates of a period, as [day, label]. */
function ticks([start, end], most) {
  const gap = (end - start) / most;
  const parts = (day) =>
    isoOf(Math.min(Math.max(day, CALENDAR[0]), CALENDAR[1]))
      .split("-")
      .map(Number);
  const found = [];
  if (gap <= 14) {
    const step = [1, 2, 7, 14].find((days) => days >= gap);
    for (let day = start; day < end; day += step) {
      const [year, month, date] = parts(day);
      found.push([day, `${date} ${MONTHS[month - 1]}${found.length ? "" : ` ${year}`}`]);
    }
    return found;
  }
  const step = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000].find((months) => months * 30.4 >= gap) ?? 24000;
  for (let month = Math.floor((parts(start)[0] * 12) / step) * step; dayOf(0, month, 1) < end; month += step) {
    const year = Math.floor(month / 12);
    found.push([dayOf(0, month, 1), step < 12 ? `${MONTHS[month % 12]} ${year}` : String(year)]);
  }
  return found.filter(([day]) => day >= start);
}

function zoomTo(start, end) {
  const day = (value) => isoOf(Math.min(Math.max(Math.round(value), CALENDAR[0]), CALENDAR[1]));
  amend({ from: day(start), to: day(Math.max(start, end - 1)) });
}

function axisMark(event, x, y, key, reveal) {
  const [left, right] = [x(event.date.days[0]), x(event.date.days[1] + 1)];
  const radius = key ? Math.min(7.5, 3.2 + Math.log2(event.sources || 1)) : 2.2;
  const shape =
    event.date.value.length < 10 && right - left > 2 * radius
      ? svg("rect.period", { x: left, y: y - 2.5, width: right - left, height: 5, rx: 2.5 })
      : svg("circle", { cx: (left + right) / 2, cy: y, r: radius });
  shape.classList.add("mark", event.type.hue, key ? "key" : "faint", event.date.guess ? "guess" : "known");
  if (!event.real) shape.classList.add("unreal");
  shape.append(svg("title", null, `${event.date.words}: ${sentenceOf(event)}`));
  shape.addEventListener("click", () => reveal(event));
  return shape;
}

/** Dragging across the chart zooms to that stretch. */
function zoomByDragging(chart, height, dayAt) {
  const band = chart.appendChild(svg("rect.band", { y: 0, height, width: 0 }));
  const xOf = (pointing) => pointing.clientX - chart.getBoundingClientRect().left;
  let from = null;
  const drop = () => {
    from = null;
    band.setAttribute("width", 0);
  };
  chart.addEventListener("pointerdown", (down) => (from = down.button ? null : xOf(down)));
  chart.addEventListener("pointercancel", drop);
  chart.addEventListener("pointermove", (move) => {
    if (from === null || !move.buttons || Math.abs(xOf(move) - from) < 8) return;
    chart.setPointerCapture(move.pointerId);
    band.setAttribute("x", Math.min(from, xOf(move)));
    band.setAttribute("width", Math.abs(xOf(move) - from));
  });
  chart.addEventListener("pointerup", (up) => {
    const stretch = from !== null && Math.abs(xOf(up) - from) >= 8 && [from, xOf(up)].sort((a, b) => a - b);
    drop();
    if (stretch) zoomTo(dayAt(stretch[0]), dayAt(stretch[1]));
  });
}

function timeAxis(reveal) {
  let period;
  const move = (zoom, shift) => () => {
    const [start, end] = period;
    const middle = (start + end) / 2 + shift * (end - start);
    const half = Math.max(1, ((end - start) * zoom) / 2);
    zoomTo(middle - half, middle + half);
  };
  const button = (text, label, onclick) => h("button", { "aria-label": label, title: label, onclick }, text);
  const sample = (classes) =>
    svg("svg.sample", { viewBox: "0 0 10 10" }, svg(`circle.mark.key.${classes}`, { cx: 5, cy: 5, r: 3.6 }));
  const [plot, outside] = [h("div.plot"), h("span")];
  const element = h(
    "figure.axis",
    null,
    plot,
    h(
      "figcaption",
      null,
      h("span.legend", null, sample("known"), "dated", sample("guess"), "guessed", h("i"), "month or year"),
      outside,
      h(
        "span.zoom",
        null,
        h("span.hint", null, "Drag to zoom"),
        button("‹", "Earlier", move(1, -0.5)),
        button("›", "Later", move(1, 0.5)),
        button("−", "Zoom out", move(2, 0)),
        button("+", "Zoom in", move(0.5, 0)),
        button("Reset", "Reset the period", () => amend({ from: null, to: null })),
      ),
    ),
  );

  function update(address, { anyDate, shown }) {
    const dated = anyDate.filter((event) => event.date.days);
    element.hidden = !dated.length;
    if (!dated.length) return;
    const [start, end] = (period = axisPeriod(dated, address));
    const lanes = groups.filter((group) => dated.some((event) => event.type.group === group));
    const [left, width, height] = [64, Math.max(240, plot.clientWidth), lanes.length * LANE + 6];
    const x = (day) => left + ((Math.min(Math.max(day, start), end) - start) / (end - start)) * (width - left - 8);
    const y = (group) => lanes.indexOf(group) * LANE + LANE / 2 + 3;
    const visible = dated.filter(({ date }) => date.days[1] >= start && date.days[0] < end);
    const key = new Set(shown);
    const marks = [
      ...keyEvents(
        visible.filter((event) => !key.has(event)),
        FAINT_MARKS,
      ),
      ...visible.filter((event) => key.has(event)),
    ];
    marks.sort((a, b) => a.date.value.length - b.date.value.length); // days lie on top of months and years
    const chart = svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height + 18}`,
        role: "img",
        "aria-label": `Time axis with ${counted(visible.length, "event")}`,
      },
      ticks(period, (width - left) / 84).map(([day, label]) => [
        svg("path.tick", { d: `M${x(day)} 0V${height + 4}` }),
        x(day) < width - 50 && svg("text", { x: x(day) + 3, y: height + 13 }, label),
      ]),
      lanes.map((group) => [
        svg("path.lane", { d: `M${left} ${y(group)}H${width}` }),
        svg("text", { x: 0, y: y(group) + 4 }, group),
      ]),
      marks.map((event) => axisMark(event, x, y(event.type.group), key.has(event), reveal)),
    );
    zoomByDragging(chart, height, (at) => start + ((at - left) / (width - left - 8)) * (end - start));
    fill(plot, chart);
    const earlier = dated.filter(({ date }) => date.days[1] < start).length;
    const offAxis = [
      [earlier, "earlier"],
      [dated.length - visible.length - earlier, "later"],
      [anyDate.length - dated.length, "without a date"],
    ];
    const notes = offAxis.filter(([count]) => count).map(([count, what]) => `${count} ${what}`);
    outside.textContent = notes.length ? `Not drawn: ${notes.join(", ")}` : "";
  }
  return { element, update };
}
