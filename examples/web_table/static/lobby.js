// The list of tables, and the form for a new one. The server says which rules there are.

import { seatLeft, send, takeSeatBack } from "./connection.js";
import { button, byId, element, fill, say } from "./page.js";

const NAME = "euchre-name";
const changed = new Map(); // The rules that the player has set. They outlast a change of game.
let forms;
let asking; // A held key changes a number faster than the server cares to hear.

function sit(message) {
  const player = byId("player").value.trim();
  if (!player) return ask("player", "Type your name first.");
  localStorage.setItem(NAME, player);
  send({ ...message, player, token: seatLeft() });
}

function ask(id, words) {
  byId(id).focus();
  say(words);
}

export function drawTables(tables) {
  byId("no-tables").hidden = tables.length > 0;
  const row = ({ id, name, rules, players, seats, playing }) => {
    const about = element("p", {}, `${rules} ${playing ? "Playing" : "Waiting to start"}. With ${players.join(", ")}.`);
    const join = button("Join", () => sit({ type: "join", table: id }), { "aria-label": `Join ${name}` });
    const choose = ({ seat, label }) => button(label, () => sit({ type: "join", table: id, seat }));
    const choice = seats.length > 1 && element("div", { class: "seats", role: "group", "aria-label": `Seats at ${name}` }, ...seats.map(choose));
    const text = element("div", {}, element("strong", {}, name), about);
    return element("li", {}, text, seats.length ? join : element("span", {}, "Full"), choice);
  };
  const named = (node) => `${node.closest("li")?.querySelector("strong").textContent} ${node.textContent}`;
  const focused = named(document.activeElement);
  fill(byId("tables"), tables.map(row));
  [...byId("tables").querySelectorAll("button")].find((node) => named(node) === focused)?.focus();
}

function control({ name, label, help, usual, choices }) {
  const value = changed.has(name) ? changed.get(name) : usual;
  let input = element("input", { name, type: "number", value });
  if (typeof usual === "boolean") input = element("input", { name, type: "checkbox", checked: value });
  else if (choices.length) input = element("select", { name });
  input.setAttribute("aria-describedby", `help-${name}`);
  return element("div", { class: "rule" }, element("label", {}, label, " ", input), element("p", { id: `help-${name}` }, help));
}

// Only the rules and the choices that would have an effect are offered.
export function offerRules({ game, rules }) {
  if (game !== byId("game").value) return;
  for (const { name, active, usual, choices, min, max } of rules) {
    const input = byId("create").elements[name];
    input.closest(".rule").hidden = !active;
    if (input.type === "number") Object.assign(input, { min, max });
    if (!input.options) continue;
    fill(input, choices.map((choice) => element("option", {}, choice)));
    input.value = choices.includes(changed.get(name)) ? changed.get(name) : usual;
  }
}

function filledIn() {
  const inputs = [...byId("create").querySelectorAll(".rule [name]")];
  return { game: byId("game").value, options: Object.fromEntries(inputs.map((input) => [input.name, chosen(input)])) };
}

function drawOptions() {
  const game = byId("game").value;
  byId("target").replaceChildren(...forms[game].filter(({ name }) => name === "target").map(control));
  byId("options").replaceChildren(...forms[game].filter(({ name }) => name !== "target").map(control));
  offerRules({ game, rules: forms[game] });
  if (changed.size) send({ type: "form", ...filledIn() });
}

export function drawForms(described) {
  if (forms) return;
  forms = described;
  byId("game").append(...Object.keys(forms).map((game) => element("option", {}, game)));
  drawOptions();
}

// Go to a rule that was refused, even if it is folded away.
export function pointTo(rule) {
  const input = byId("create").elements[rule];
  input?.closest("details")?.setAttribute("open", "");
  input?.focus();
}

function chosen(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.validity.badInput) return "not a number";
  if (input.type === "number") return input.value === "" ? null : Number(input.value);
  return input.value;
}

byId("player").value ||= localStorage.getItem(NAME) ?? "";
byId("take-back").addEventListener("click", takeSeatBack);
byId("game").addEventListener("change", drawOptions);
byId("create").addEventListener("input", ({ target }) => {
  if (!target.name) return;
  changed.set(target.name, chosen(target));
  clearTimeout(asking);
  asking = setTimeout(() => send({ type: "form", ...filledIn() }), 150);
});
// The form is `novalidate`: the browser says nothing about a field that is folded away.
byId("create").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("table-name").value.trim()) return ask("table-name", "Give the table a name.");
  sit({ type: "create", name: byId("table-name").value, ...filledIn() });
});
