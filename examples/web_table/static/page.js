// Small tools for building the page. Strings always become text, never markup.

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

// Replace an element's children, unless that would only cost a screen reader its place.
export function fill(parent, children) {
  if (children.map((child) => child.outerHTML).join("") === parent.innerHTML) return;
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...children);
  if (!focused) return;
  const same = [...parent.querySelectorAll("button")].find((b) => b.isEqualNode(focused));
  (same ?? byId(byId("room").hidden ? "player" : "play")).focus({ preventScroll: true });
}

// Answer at once. A new node is spoken even when its words are those of the last.
export function say(text) {
  byId("answer").replaceChildren(element("p", {}, text));
}
