// Chat. A line is kept until the server says that it has it, and the focus stays until Escape.
// The draft and the unsent lines are stored by seat, so they outlast the tab and stay at their table.

import { connected, send } from "./connection.js";
import { byId, element, focusHome, say } from "./page.js";

const input = byId("chat-text");
let storedAs;
let unsent = [];

function keep(lines = unsent) {
  unsent = lines;
  byId("unsent").replaceChildren(...lines.map(({ text }) => element("p", {}, `Sending: ${text}`)));
  if (!storedAs) return;
  if (lines.length || input.value) localStorage.setItem(storedAs, JSON.stringify({ lines, draft: input.value }));
  else localStorage.removeItem(storedAs);
}

export function takeSeat(token) {
  if (storedAs !== `euchre-chat-${token}`) {
    storedAs = `euchre-chat-${token}`;
    const { lines = [], draft = "" } = JSON.parse(localStorage.getItem(storedAs)) ?? {};
    input.value = draft;
    keep(lines);
  }
  for (const line of unsent) send({ type: "chat", ...line });
}

// The answer is what will now never be sent, if the seat is `gone`.
export function leaveSeat(token, gone) {
  const key = `euchre-chat-${token}`;
  const { lines = [] } = JSON.parse(localStorage.getItem(key)) ?? {};
  if (gone) localStorage.removeItem(key);
  [storedAs, input.value] = [undefined, ""];
  keep([]);
  return gone ? lines.map(({ text }) => ` Not sent: ${text}`).join("") : "";
}

export const hasDraft = () => input.value.trim() !== "";

export const openChat = () => input.focus();

export const delivered = (id) => keep(unsent.filter((line) => line.id !== id));

// Put a refused line back in the box.
export function giveBack(id) {
  for (const line of unsent.filter((line) => line.id === id)) input.value = `${input.value} ${line.text}`.trim();
  delivered(id);
}

byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  input.focus();
  if (!input.value.trim()) return;
  const line = { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), text: input.value };
  input.value = "";
  keep([...unsent, line]);
  if (connected()) send({ type: "chat", ...line });
  else say("The connection is down. Your line will go when it is back.");
});

byId("talk").addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  focusHome();
  byId("room").scrollTop = 0;
});

// Whoever clicks on the log is about to type, unless they were selecting some of it to copy.
byId("log").addEventListener("click", () => getSelection().isCollapsed && openChat());
input.addEventListener("input", () => keep());

// Closed by mouse, a dialog gives the box its focus back but not its caret.
byId("keys").addEventListener("close", () => {
  if (document.activeElement !== input) return;
  input.blur();
  input.focus();
});
