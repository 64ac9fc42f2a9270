// Making elements. Text only ever enters the page as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

function dress(element, classes, attributes, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** `h("a.quiet", {href}, "text")` */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag), classes, attributes, children);
}

function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

const numbers = new Intl.NumberFormat("en");
const counted = (count, one, many = `${one}s`) => `${numbers.format(count)} ${count === 1 ? one : many}`;
const between = (items, mark) => items.filter(Boolean).flatMap((item, index) => (index ? [mark, item] : [item]));

/** Each distinct item with its count, the commonest first. */
function tally(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

function openDialog(title, ...content) {
  const dialog = byId("dialog");
  const close = h("button", { onclick: () => dialog.close() }, "Close");
  fill(dialog, h("header", null, h("h2", { id: "dialog-title" }, title), close), h("div.body", null, content));
  if (!dialog.open) dialog.showModal();
  return dialog;
}
