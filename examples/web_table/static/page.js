// Small tools for building the page and speaking through it. Strings always become text, never markup.

const LOG_LINES = 300;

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
  if (focused === document.activeElement) return;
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
// Words that are not `lasting` go when the table moves on, since they may no longer be true.
export const say = (text, { lasting = false } = {}) =>
  speak(() => byId("answer").replaceChildren(element("p", { class: lasting && "lasting" }, text)));

byId("answer").addEventListener("click", () => byId("answer").replaceChildren());

// The log follows the latest line, unless the player has scrolled up to read.
const log = byId("log");
const size = () => `${log.clientWidth} ${log.clientHeight}`;
let following = true;
let lastSize;

function follow() {
  lastSize = size();
  if (!following) return;
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  log.scrollTop = log.scrollHeight;
}

log.addEventListener("scroll", () => {
  // Turning a phone scrolls it too.
  if (size() === lastSize) following = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
});
new ResizeObserver(follow).observe(log);

// Add to the log, which is spoken in order and without interrupting.
export const tell = (news) =>
  speak(() => {
    if (news.some(({ kind }) => kind !== "chat")) {
      byId("answer").querySelector("p:not(.lasting)")?.remove();
      byId("answer").firstChild?.classList.add("old");
    }
    const chat = news.findLast(({ kind }) => kind === "chat");
    if (chat) byId("last-chat").textContent = chat.text;
    log.append(...news.map(({ kind, text }) => element("p", { class: kind }, text)));
    follow();
  });

export const clearLog = () =>
  speak(() => {
    for (const node of [log, byId("last-chat")]) node.replaceChildren();
    following = true;
  });
