// The list of tables, and the form for a new one. The server says which rules there are.

import { send, takeSeatBack } from "./connection.js";
import { button, byId, element, fill, say } from "./page.js";

const NAME = "euchre-name";
const changed = new Map(); // The rules that the player has set. They outlast a change of game.
let forms;

function sit(message) {
  const player = byId("player").value.trim();
  if (!player) return ask("player", "Type your name first.");
  localStorage.setItem(NAME, player);
  send({ ...message, player });
}

function ask(id, words) {
  byId(id).focus();
  say(words);
}

export function drawTables(tables) {
  byId("no-tables").hidden = tables.length > 0;
  const row = ({ id, name, rules, players, open, playing }) => {
    const who = players.length ? `With ${players.join(", ")}.` : "Everyone is away.";
    const about = element("p", {}, `${rules} ${playing ? "Playing" : "Waiting to start"}. ${who}`);
    const join = button("Join", () => sit({ type: "join", table: id }), { "aria-label": `Join ${name}`, "data-table": id });
    return element("li", {}, element("div", {}, element("strong", {}, name), about), open ? join : element("span", {}, "Full"));
  };
  fill(byId("tables"), tables.map(row));
}

function control({ name, label, value: usual, choices }) {
  const set = changed.has(name) && (!choices.length || choices.includes(changed.get(name)));
  const value = set ? changed.get(name) : usual;
  let input;
  if (choices.length) {
    const option = (choice) => element("option", { selected: choice === value }, choice);
    input = element("select", { name }, ...choices.map(option));
  } else if (typeof usual === "boolean") {
    input = element("input", { name, type: "checkbox", checked: value });
  } else {
    input = element("input", { name, type: "number", value, min: 0, max: 100 });
  }
  return element("label", {}, label, " ", input);
}

function drawOptions() {
  const options = forms[byId("game").value];
  byId("target").replaceChildren(...options.filter(({ name }) => name === "target").map(control));
  byId("options").replaceChildren(...options.filter(({ name }) => name !== "target").map(control));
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
byId("create").addEventListener("input", ({ target }) => target.name && changed.set(target.name, chosen(target)));
// The form is `novalidate`: the browser says nothing about a field that is folded away.
byId("create").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("table-name").value.trim()) return ask("table-name", "Give the table a name.");
  const inputs = [...event.target.querySelectorAll("[name]")];
  const options = Object.fromEntries(inputs.map((input) => [input.name, chosen(input)]));
  sit({ type: "create", name: byId("table-name").value, game: byId("game").value, options });
});
