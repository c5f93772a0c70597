// The list of tables, and the form for a new one. The server says which rules there are.

import { send } from "./connection.js";
import { button, byId, element, fill, say } from "./page.js";

let forms;

function sit(message) {
  const player = byId("player").value.trim();
  if (player) return send({ ...message, player });
  byId("player").focus();
  say("Type your name first.");
}

export function drawTables(tables) {
  byId("no-tables").hidden = tables.length > 0;
  const row = ({ id, name, rules, players, open }) =>
    element(
      "li",
      {},
      element("div", {}, element("strong", {}, name), element("p", {}, `${rules} With ${players.join(", ")}.`)),
      open
        ? button("Join", () => sit({ type: "join", table: id }), { "aria-label": `Join ${name}`, "data-table": id })
        : element("span", {}, "Closed"),
    );
  fill(byId("tables"), tables.map(row));
}

function control({ name, label, value, choices }) {
  let input;
  if (choices.length) {
    const option = (choice) => element("option", { selected: choice === value }, choice);
    input = element("select", { name }, ...choices.map(option));
  } else if (typeof value === "boolean") {
    input = element("input", { name, type: "checkbox", checked: value });
  } else {
    input = element("input", { name, type: "number", value, min: 0, max: 100 });
  }
  return element("label", {}, label, " ", input);
}

function drawOptions() {
  const options = forms[byId("game").value];
  const target = byId("target");
  if (!target.firstChild) target.append(control(options.find(({ name }) => name === "target")));
  // A rule that both games have keeps its control, and so its setting.
  const kept = (name) => byId("create").elements[name]?.closest("label");
  const rules = options.filter(({ name }) => name !== "target");
  byId("options").replaceChildren(...rules.map((rule) => kept(rule.name) ?? control(rule)));
}

export function drawForms(described) {
  if (forms) return;
  forms = described;
  byId("game").append(...Object.keys(forms).map((game) => element("option", {}, game)));
  drawOptions();
}

function chosen(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.type === "number") return input.value === "" ? null : Number(input.value);
  return input.value;
}

byId("game").addEventListener("change", drawOptions);
byId("create").addEventListener("submit", (event) => {
  event.preventDefault();
  const inputs = [...event.target.querySelectorAll("[name]")];
  const options = Object.fromEntries(inputs.map((input) => [input.name, chosen(input)]));
  sit({ type: "create", name: byId("table-name").value, game: byId("game").value, options });
});
