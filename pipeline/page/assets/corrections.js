// Marking corrections, reviewing them, and downloading the file.

function eventCorrections(event, redraw) {
  const wrong = newMarkOn("wrong", event);
  const toggleWrong = () => {
    if (wrong) removeMark(wrong);
    else addMark(eventMark("wrong", event));
    redraw();
  };
  const field = h("input.day", {
    "aria-label": "The right date",
    placeholder: "YYYY-MM-DD",
    oninput: () => field.setCustomValidity(""),
  });
  const onsubmit = (submitting) => {
    submitting.preventDefault();
    if (!daysOf(field.value.trim())) {
      field.setCustomValidity("Give a real date as YYYY, YYYY-MM or YYYY-MM-DD.");
      field.reportValidity();
      return;
    }
    const earlier = newMarkOn("dated", event);
    if (earlier) removeMark(earlier);
    addMark(eventMark("dated", event, field.value.trim()));
    redraw();
  };
  return [
    h("button", { onclick: toggleWrong }, wrong ? "Unmark as wrong" : "Mark as wrong"),
    h("form", { onsubmit }, field, h("button", null, "Set date")),
    (wrong || newMarkOn("dated", event)) && h("button.primary", { onclick: openCorrections }, "Save corrections…"),
  ];
}

const openCorrections = () => (location.hash = hrefOf({ ...addressNow(), view: "corrections" }));

function showNameCorrections(entity) {
  const decide = (section, name) => () => {
    addMark({ section, decision: { names: [entity.name, name] } });
    openCorrections();
  };
  const offer = (section, name, label, note) =>
    h(
      "li",
      null,
      h("span", null, name, note && h("small", null, note)),
      h("button", { onclick: decide(section, name) }, label),
    );
  const matches = h("ul.decisions");
  const suggest = (query) => {
    const others = searchNames(query)
      .filter((match) => match.entity.name !== entity.name)
      .slice(0, 6);
    const note = (other) => `${kindOf(other)}, ${counted(other.total, "event")}`;
    fill(
      matches,
      others.map(({ entity: other }) => offer("same", other.name, "Same", note(other))),
    );
  };
  suggest(entity.name.split(" ").at(-1));
  openDialog(
    `Correct the names of ${entity.name}`,
    h("h3", null, "Join with another timeline"),
    h("input", {
      type: "search",
      placeholder: "Search names",
      "aria-label": "Another name",
      oninput: ({ target }) => suggest(target.value),
    }),
    matches,
    entity.aliases.length > 0 && [
      h("h3", null, "Split off a name that is someone else's"),
      h(
        "ul.decisions",
        null,
        entity.aliases.map((alias) => offer("different", alias, "Different")),
      ),
    ],
  );
}

function describeMark({ section, decision: { names, note, type, document, date } }) {
  if (names)
    return [
      h("b", null, section === "same" ? "Same: " : "Different: "),
      names.join(section === "same" ? " = " : " ≠ "),
    ];
  return [h("b", null, date ? `Dated ${date}: ` : "Wrong: "), note ?? `${type ?? "event"} in the article ${document}`];
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showCorrections() {
  const item = (mark) => {
    const withdrawn = changes.withdrawn.includes(keyOf(mark));
    const onclick = () => {
      (withdrawn ? addMark : removeMark)(mark);
      showCorrections();
    };
    return h(
      "li",
      { class: [withdrawn && "withdrawn"] },
      h("span", null, describeMark(mark)),
      h("button", { onclick }, withdrawn ? "Keep" : "Undo"),
    );
  };
  const section = (title, items) => items.length > 0 && [h("h3", null, title), h("ul.decisions", null, items)];
  const clash = contradiction(standingMarks());
  const save = () => download("corrections.toml", correctionsFile());
  const any = inForce.length + changes.added.length > 0;
  const dialog = openDialog(
    "Corrections",
    !any &&
      h(
        "p",
        null,
        "None yet. Open an event to mark it wrong or to set its date; choose “Correct names” on a timeline to join or split names.",
      ),
    section("New, not applied yet", changes.added.map(item)),
    section("In force", inForce.map(item)),
    section(
      "Matching nothing in this run",
      core.unapplied.map((line) => h("li.conflict", null, line)),
    ),
    clash &&
      h(
        "p.notice",
        null,
        `“${clash[0]}” and “${clash[1]}” would be both the same and different. Undo one of those decisions.`,
      ),
    any && [
      h("p", null, h("button.primary", { onclick: save, disabled: Boolean(clash) }, "Download corrections.toml")),
      h(
        "p.aside",
        null,
        "The file holds all the decisions above. Save it beside this page as ",
        h("code", null, "corrections.toml"),
        " and run ",
        h("code", null, "newstrail run --out THAT_FOLDER"),
        ".",
      ),
    ],
  );
  (dialog.querySelector(".primary:enabled") ?? dialog.querySelector("button")).focus();
}
