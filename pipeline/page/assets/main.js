// Showing what the address says, and the keyboard.

let view = null;

function switchTo(subject, entity, address) {
  const first = !view;
  view = entity ? timelineView(entity) : address.who ? missingView(address.who) : overviewView();
  view.subject = subject;
  fill(byId("view"), view.element);
  document.title = entity ? `${entity.name} · newstrail` : "newstrail";
  document.body.classList.toggle("chosen", Boolean(subject));
  markCurrent(entity);
  scrollTo(0, 0);
  if (subject && !first) byId("view").focus({ preventScroll: true });
}

function showAddress() {
  const [address, returningTo] = [addressNow(), history.state?.scrollY];
  let entity = address.who && entityAt(address.who, address.at);
  const event = address.event && eventAt(address.event, entity);
  if (event && !entity) entity = event.owners[0];
  const subject = entity || address.who;
  if (!view || view.subject !== subject) {
    switchTo(subject, entity, address);
    if (entity) history.replaceState(null, "", hrefOf({ ...address, who: entity.name, at: anchorOf(entity) }));
    if (entity && address.event && !event?.owners.includes(entity)) {
      view.element.firstChild.append(
        h("p.notice", null, "The event that this link points at is no longer in this timeline."),
      );
    }
  }
  const article = readPointer(address.article);
  const dialog = byId("dialog");
  const overDrawnView = view.drawn && (article || address.view || dialog.dataset.article);
  if (!overDrawnView) {
    const unopened = event?.owners.includes(entity) && !view.opened.has(event);
    view.update(addressNow());
    if (unopened) view.reveal(event);
    if (returningTo && !view.drawn) scrollTo(0, returningTo);
    view.drawn = true;
  }
  dialog.dataset.article = article ? "shown" : "";
  if (article) showArticle(article);
  else if (address.view === "corrections") showCorrections();
  else dialog.close();
}

function stepThroughEvents(step) {
  const toggles = [...document.querySelectorAll(".toggle")];
  const current = toggles.indexOf(document.activeElement.closest(".event")?.querySelector(".toggle"));
  const next = current < 0 ? toggles.find((toggle) => toggle.getBoundingClientRect().top > 0) : toggles[current + step];
  next?.focus({ preventScroll: true });
  next?.closest(".event").scrollIntoView({ block: "nearest" });
}

function focusSearch() {
  if (!byId("search").offsetParent) {
    location.hash = ""; // on a phone, the names and a timeline take turns
    showAddress();
  }
  byId("search").select();
  byId("search").focus();
}

const SHORTCUTS = {
  "/": focusSearch,
  j: () => stepThroughEvents(1),
  k: () => stepThroughEvents(-1),
  Escape: () => document.activeElement.closest(".event.open")?.querySelector(".toggle").click(),
};

addEventListener("keydown", (press) => {
  const typing = press.target.matches("select, input:not([type=checkbox], [type=range])");
  if (typing || press.ctrlKey || press.metaKey || press.altKey || byId("dialog").open || !SHORTCUTS[press.key]) return;
  press.preventDefault();
  SHORTCUTS[press.key]();
});

byId("dialog").addEventListener("click", ({ target, currentTarget }) => target === currentTarget && target.close());
byId("dialog").addEventListener("close", ({ target }) => {
  const { article, view: shown } = addressNow();
  if (!target.open && (article || shown)) amend({ article: null, view: null });
});
byId("open-corrections").addEventListener("click", openCorrections);
addEventListener("click", ({ target }) => target.closest("a") && history.replaceState({ scrollY }, ""));
addEventListener("hashchange", showAddress);
addEventListener("beforeprint", () => view.update(addressNow(), { everything: true }));

let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) view.update(addressNow());
  drawnWidth = innerWidth;
});

storeChanges();
startRanking();
showAddress();
requestAnimationFrame(() => setTimeout(() => performance.mark("drawn"))); // for benchmarks/outputs.py
