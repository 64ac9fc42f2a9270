// A whole article, with the sentence that was cited marked.

function showArticle({ article, span }) {
  if (document.readyState === "loading") {
    addEventListener("DOMContentLoaded", showAddress); // the articles follow this script in the file
    return;
  }
  const text = textOf(article);
  const byline = h(
    "p.aside",
    null,
    between([article.outlet, article.date, `id ${article.id}`, originalLink(article)], " · "),
  );
  if (!text) {
    const why = `To keep this page small, this article's text was left out. Its cited sentences are all under their events.`;
    openDialog(titleOf(article), byline, h("p.notice", null, why));
    return;
  }
  const letters = [...text];
  const cited = eventsIn(article).flatMap((event) => reportsIn(event, article).map((report) => ({ event, report })));
  const here = cited.filter(({ report }) => report.span[0] === span[0]);
  const { report } = here.find(({ event }) => view?.opened.has(event)) ?? here[0] ?? {};
  const sentence = (words) => h("span.cited", null, highlighted([...words], span[0], marksOf(report ? [report] : [])));
  const heading = article.title && text.startsWith(`${article.title}\n\n`) ? [...article.title].length + 2 : 0;
  const start = span[1] > 0 && span[0] < heading ? 0 : heading; // the headline is repeated only if it is what was cited
  const body = h("div.text", null, highlighted(letters.slice(start), start, [{ span, wrap: sentence }]));
  openDialog(titleOf(article), byline, body).querySelector(".cited")?.scrollIntoView({ block: "center" });
}
