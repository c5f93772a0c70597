// What the player presses: the hand, the buttons and the menu. The server says what each one does.

import { send } from "./connection.js";
import { face, short } from "./felt.js";
import { button, byId, element, fill, focusHome } from "./page.js";

const CAPTION = 160; // Characters.
let table = null;
let levels = [];
let selected = null; // A card's key, so that the choice survives the hand being sorted again.

// Two packs can put the same card in a hand twice.
const keyOf = (hand, place) => {
  const { card } = hand[place];
  return card + "'".repeat(hand.slice(0, place).filter((held) => held.card === card).length);
};

export const selectedPlace = () => table.game.hand.findIndex((_, place, hand) => keyOf(hand, place) === selected);

export function select(place) {
  selected = place < 0 ? null : keyOf(table.game.hand, place);
  for (const node of byId("hand").children) node.classList.toggle("selected", node.dataset.key === selected);
}

// With the count of moves, a request that arrives late cannot be taken for the next turn's.
export function act(action) {
  byId("answer").replaceChildren();
  send({ type: "act", action, moves: table.moves });
}

export const claim = () => send({ type: "claim", moves: table.moves });

// A button for each offer. If `grouped`, the offers of a group share one, which opens their menu.
function buttons(offers, grouped, attributes = {}) {
  const first = ({ group }, n) => !(grouped && group) || offers.findIndex((other) => other.group === group) === n;
  return offers.filter(first).map(({ label, action, group, cards, short: brief }) => {
    if (grouped && group) {
      const open = () => openMenu(group, table.game.bids.filter((offer) => offer.group === group));
      return button(`${group}…`, open, { ...attributes, "aria-haspopup": "menu" });
    }
    const text = brief || cards.map(short).join(" ") || label;
    return button(text, () => act(action), { ...attributes, "aria-label": label, "data-key": action });
  });
}

// The menu takes the place of the buttons, so that the hand stays in view.
export function openMenu(heading, offers, { grouped = false } = {}) {
  const role = { role: "menuitem" };
  byId("menu").replaceChildren(...buttons(offers, grouped, role), button("Back", closeMenu, role));
  Object.assign(byId("menu"), { ariaLabel: heading, hidden: false }).firstChild.focus({ preventScroll: true });
}

export function closeMenu() {
  if (byId("menu").contains(document.activeElement)) focusHome();
  byId("menu").hidden = true;
}

export function useCard(place) {
  const { card, action, uses, legal } = table.game.hand[place];
  if (legal) select(-1);
  if (uses.length > 1) openMenu(`The ${table.game.cardNames[card]}`, uses);
  else act(action);
}

const barred = (game, { legal }) => !legal && game.hand.some((held) => held.legal);

// What the eye gets from a dimmed card, the ear gets in words.
export const spokenCard = (game, held) => game.cardNames[held.card] + (barred(game, held) ? ", not allowed" : "");

const placeOf = (node) => [...byId("hand").children].indexOf(node);

function hand(game) {
  return game.hand.map((held, place) => {
    const key = keyOf(game.hand, place);
    const looks = [barred(game, held) && "spent", held.trump && "trump", key === selected && "selected"];
    const attributes = {
      type: "button",
      tabindex: -1,
      "aria-label": spokenCard(game, held),
      "data-key": key,
      click: ({ currentTarget }) => useCard(placeOf(currentTarget)),
    };
    return face("button", held.card, game, attributes, looks.filter(Boolean).join(" "));
  });
}

function choices({ game, sides, names }) {
  const start = (label) => button(label, () => send({ type: "start" }), { class: "main" });
  const partners = sides.length < names.length && button("Change partners", () => send({ type: "partners", step: 1 }));
  if (!game) return [start("Start the game"), partners];
  if (game.over) return [start("Play again"), partners];
  return [...buttons(game.bids, true), game.mayClaim && button("Claim the rest", claim, { "data-key": "claim the rest" })];
}

export const setLevels = (names) => (levels = names);

function drawLevels() {
  const control = (seat) => {
    let pointed; // Whoever chooses with a pointer expects the keys to be the table's still.
    const [pointerdown, keydown] = [() => (pointed = true), () => (pointed = false)];
    const change = ({ target }) => {
      send({ type: "level", seat: Number(seat), level: target.value });
      if (pointed) focusHome();
    };
    const select = element("select", { change, pointerdown, keydown }, ...levels.map((level) => element("option", {}, level)));
    return element("label", { "data-key": seat }, table.names[seat], select);
  };
  fill(byId("levels"), table.watching ? [] : Object.keys(table.levels).map(control));
  for (const { dataset, lastChild } of byId("levels").children) lastChild.value = table.levels[dataset.key];
}

// What matters most at this moment, for an eye that is not on the log.
function caption({ game, watching }, latest) {
  if (game?.result) return [`${game.over ? game.answers.needed : game.aside} ${game.result}`, "result"];
  if (watching) return [`${watching} ${game.aside}`, ""];
  if (game?.view.legal_actions.length) return [`${game.aside} ${game.prompt}`.trim(), "prompt"];
  return [game?.aside && !latest.includes(game.aside) ? game.aside : latest, ""];
}

export function drawControls(latest) {
  const [before, game] = [table, latest?.game];
  table = latest;
  if (table?.moves !== before?.moves) closeMenu();
  if (!game || game.result) selected = null;
  if (!table) return;
  const news = table.news.filter(({ kind }) => !["chat", "turn", "choices"].includes(kind));
  const said = news.slice(-3).map(({ text }) => text);
  while (said.length > 1 && said.join(" ").length > CAPTION) said.shift();
  const [text, looks] = caption(table, said.join(" ") || (before ? byId("caption").textContent : ""));
  Object.assign(byId("caption"), { textContent: text, className: looks });
  drawLevels();
  fill(byId("choices"), choices(table).filter(Boolean));
  fill(byId("hand"), game ? hand(game) : []);
  byId("hand").classList.toggle("long", game?.hand.length > 6);
  if (game && selectedPlace() < 0) selected = null;
}

// A screen reader may put the focus on a card itself.
byId("hand").addEventListener("focusin", ({ target }) => select(placeOf(target)));
// A pointer leaves the focus where it is, so that the keys go on doing what they did.
addEventListener("mousedown", (event) => event.target.closest("header, #room button") && event.preventDefault());

byId("talk").addEventListener("focusin", closeMenu);
byId("menu").addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const items = [...byId("menu").children];
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
});
