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
  const row = ({ id, name, rules, players, seats, playing }) => {
    const about = element("p", {}, `${rules} ${playing ? "Playing" : "Waiting to start"}. With ${players.join(", ")}.`);
    const join = button("Join", () => sit({ type: "join", table: id }), { "aria-label": `Join ${name}`, "data-table": id });
    const choose = ({ seat, label }) => button(label, () => sit({ type: "join", table: id, seat }));
    const choice = seats.length > 1 && element("div", { class: "seats", role: "group", "aria-label": `Seats at ${name}` }, ...seats.map(choose));
    const text = element("div", {}, element("strong", {}, name), about);
    return element("li", {}, text, seats.length ? join : element("span", {}, "Full"), choice);
  };
  fill(byId("tables"), tables.map(row));
}

function control({ name, label, help, value: usual, choices }) {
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
  input.setAttribute("aria-describedby", `help-${name}`);
  return element("div", { class: "rule" }, element("label", {}, label, " ", input), element("p", { id: `help-${name}` }, help));
}

// A rule that the others leave with no effect is neither offered nor sent.
function hideIdleRules() {
  const { elements } = byId("create");
  const holds = ([rule, equal, value]) => (chosen(elements[rule]) === value) === equal;
  for (const { name, needs } of forms[byId("game").value]) {
    elements[name].closest(".rule").hidden = needs.length > 0 && !needs.some(holds);
  }
}

function drawOptions() {
  const options = forms[byId("game").value];
  byId("target").replaceChildren(...options.filter(({ name }) => name === "target").map(control));
  byId("options").replaceChildren(...options.filter(({ name }) => name !== "target").map(control));
  hideIdleRules();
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
  hideIdleRules();
});
// The form is `novalidate`: the browser says nothing about a field that is folded away.
byId("create").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("table-name").value.trim()) return ask("table-name", "Give the table a name.");
  hideIdleRules();
  const inputs = [...event.target.querySelectorAll(".rule:not([hidden]) [name]")];
  const options = Object.fromEntries(inputs.map((input) => [input.name, chosen(input)]));
  sit({ type: "create", name: byId("table-name").value, game: byId("game").value, options });
});
