// Chat. A line is kept until the server says that it has it, and the focus stays until Escape.

import { connected, send } from "./connection.js";
import { byId, element, focusHome, say } from "./page.js";

const [UNSENT, DRAFT] = ["euchre-unsent", "euchre-draft"];
const input = byId("chat-text");
let unsent;

function keep(lines) {
  unsent = lines;
  sessionStorage.setItem(UNSENT, JSON.stringify(lines));
  byId("unsent").replaceChildren(...lines.map(({ text }) => element("p", {}, `Sending: ${text}`)));
}

keep(JSON.parse(sessionStorage.getItem(UNSENT)) ?? []);

export const sendAgain = () => unsent.forEach((line) => send({ type: "chat", ...line }));

export const delivered = (id) => keep(unsent.filter((line) => line.id !== id));

// Put a refused line back in the box, or with no id, all that are waiting.
export function giveBack(id) {
  for (const line of unsent.filter((line) => !id || line.id === id)) {
    input.value = `${input.value} ${line.text}`.trim();
    delivered(line.id);
  }
}

byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  input.focus();
  if (!input.value.trim()) return;
  const line = { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), text: input.value };
  keep([...unsent, line]);
  input.value = "";
  if (connected()) send({ type: "chat", ...line });
  else say("The connection is down. Your line will go when it is back.");
});

byId("chat").addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  focusHome();
  byId("room").scrollTop = 0;
});

input.value ||= sessionStorage.getItem(DRAFT) ?? "";
addEventListener("pagehide", () => sessionStorage.setItem(DRAFT, input.value));
