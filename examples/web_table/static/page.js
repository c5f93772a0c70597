// Small tools for building the page and speaking through it. Strings always become text, never markup.

const LOG_LINES = 200;

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child !== false && child != null));
  return made;
}

export const button = (label, click, attributes = {}) =>
  element("button", { type: "button", click, ...attributes }, label);

export const focusHome = () => byId(byId("room").hidden ? "player" : "play").focus({ preventScroll: true });

// Replace an element's children. Those that stay keep their nodes, and a screen reader its place.
// A child with a data-key stays even if its attributes change.
export function fill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const old = [...parent.children];
  const wanted = children.map((child) => {
    const { key } = child.dataset;
    const kept = old.find((node) => (key ? node.dataset.key === key : node.isEqualNode(child)));
    if (kept && key) for (const { name, value } of child.attributes) kept.setAttribute(name, value);
    return kept ?? child;
  });
  for (const node of old) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, place) => {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
  if (focused?.isConnected) focused.focus({ preventScroll: true }); // Moving a node drops the focus.
  else if (focused) focusHome();
}

// A modal dialog silences the live regions behind it, so what they have to say waits for it to close.
const waiting = [];

function speak(...speeches) {
  waiting.push(...speeches);
  if (!document.querySelector("dialog[open]")) for (const speech of waiting.splice(0)) speech();
}

document.addEventListener("close", () => speak(), { capture: true });

// Answer at once. A new node is spoken even when its words are those of the last.
export const say = (text) => speak(() => byId("answer").replaceChildren(element("p", {}, text)));

// Add to the log, which is spoken in order and without interrupting.
export const tell = (news) =>
  speak(() => {
    if (news.some(({ kind }) => kind === "event")) byId("answer").replaceChildren();
    const log = byId("log");
    log.append(...news.map(({ kind, text }) => element("p", { class: kind }, text)));
    while (log.children.length > LOG_LINES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
  });

export const clearLog = () => speak(() => byId("log").replaceChildren());
