// Drawing the table from what the server sent. No rule of the game is worked out here.

import { send } from "./connection.js";
import { button, byId, element, fill } from "./page.js";

const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };
let selected = null; // A card's text, so that the choice survives the hand being sorted again.

export const selectedCard = () => selected;

export function selectCard(card) {
  selected = card;
  for (const node of byId("hand").children) node.classList.toggle("selected", node.dataset.card === card);
}

export const act = (action) => send({ type: "act", action });

const barred = (game, { legal }) => !legal && game.hand.some((held) => held.legal);

// What the eye gets from a dimmed card, the ear gets in words.
export const spokenCard = (game, held) => game.cardNames[held.card] + (barred(game, held) ? ", not allowed" : "");

function face(tag, card, game, attributes = {}, more = "") {
  // The selector after a pip asks for the plain symbol, not the emoji.
  const [rank, pip] = card === "Joker" ? ["Jkr", "★"] : [card[0].replace("T", "10"), PIPS[card[1]] + "\ufe0e"];
  const red = "DH".includes(card[1]) ? "red" : "";
  return element(
    tag,
    { class: `card ${red} ${more}`, "aria-label": game.cardNames[card], "data-card": card, ...attributes },
    element("span", { class: "rank", "aria-hidden": true, "data-text": rank }),
    element("span", { class: "pip", "aria-hidden": true, "data-text": pip }),
  );
}

function position(table, seat) {
  const count = table.names.length;
  const places = count === 2 ? ["south", "north"] : ["south", "west", "north", "east"];
  return places[(seat - table.seat + count) % count];
}

function seatPlate(table, seat) {
  const { view, passed } = table.game ?? {};
  const contract = view?.contract;
  const tags = [
    view?.dealer === seat && "Dealer",
    contract?.maker === seat && (contract.alone ? "Maker, alone" : "Maker"),
    contract?.lone_defender === seat && "Defends alone",
    contract?.sitting_out.includes(seat) && "Sits out",
    view && !contract && passed.includes(seat) && "Passed",
    table.away[seat] && "Away",
  ].filter(Boolean);
  const held = seat === table.seat || !view ? 0 : view.hand_sizes[seat];
  const turn = view && !view.result && view.to_act === seat;
  return element(
    "div",
    { class: `seat ${position(table, seat)} ${turn ? "turn" : ""}` },
    element("strong", {}, table.names[seat]),
    held > 0 &&
      element(
        "div",
        { class: "backs", role: "img", "aria-label": `${held} card${held === 1 ? "" : "s"}` },
        ...Array.from({ length: held }, () => element("span")),
      ),
    element("div", { class: "tags" }, ...tags.map((tag) => element("span", { class: tag.split(",")[0].toLowerCase() }, tag))),
  );
}

function middle(table) {
  const { game } = table;
  if (!game) return [element("p", { class: "centre" }, "Computers take the empty seats.")];
  const { view } = game;
  if (view.phase === "game_over") return [element("p", { class: "centre result" }, game.answers.needed)];
  if (!view.trick.length && !view.last_trick) {
    if (view.contract) return [];
    const down = view.bidding_round === 2;
    const card = face("div", view.upcard, game, { role: "img" }, down ? "spent" : "");
    return [element("div", { class: "centre" }, card, down ? "Turned down" : "Upcard")];
  }
  // A finished trick stays on the felt until the next lead.
  const { plays, winner } = view.trick.length ? { plays: view.trick } : view.last_trick;
  return plays.map(([seat, card]) => {
    const label = `${table.names[seat]}: ${game.cardNames[card]}`;
    const state = winner === undefined ? "" : winner === seat ? "won" : "spent";
    return face("div", card, game, { role: "img", "aria-label": label }, `${position(table, seat)} ${state}`);
  });
}

function facts(table) {
  if (!table.game) return [];
  const { view, trump } = table.game;
  const us = table.sides.findIndex((side) => side.includes(table.seat));
  const both = (bySide) => `${bySide[us]} – ${bySide[1 - us]}`;
  const shown = {
    "Us – them": both(view.score),
    Tricks: both(view.tricks_won),
    Trump: trump ? `${view.trump ? PIPS[view.trump] + "\ufe0e " : ""}${trump}` : "not called",
    Turn: view.result ? "hand over" : table.names[view.to_act],
  };
  return Object.entries(shown).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
}

function choices({ game, sides, names }) {
  const start = (label) => button(label, () => send({ type: "start" }), { class: "main" });
  if (!game) {
    const partners = button("Change partners", () => send({ type: "partners", step: 1 }));
    return sides.length < names.length ? [start("Start the game"), partners] : [start("Start the game")];
  }
  if (game.view.phase === "game_over") return [start("Play again")];
  if (game.bids.length) return game.bids.map(({ label, action }) => button(label, () => act(action)));
  return game.hand.some(({ legal }) => legal) ? [element("p", {}, game.answers.turn)] : [];
}

function hand({ game }) {
  if (!game) return [];
  return game.hand.map((held) => {
    const { card, action, trump } = held;
    const looks = `${barred(game, held) ? "spent" : ""} ${trump ? "trump" : ""}`;
    const attributes = {
      type: "button",
      tabindex: -1,
      "aria-label": spokenCard(game, held),
      "data-key": card,
      "data-action": action,
      click: ({ currentTarget }) => act(currentTarget.dataset.action),
    };
    return face("button", card, game, attributes, `${looks} ${card === selected ? "selected" : ""}`);
  });
}

export function drawTable(table) {
  if (!table.game?.hand.some(({ card }) => card === selected)) selected = null;
  const seats = table.names.map((_, seat) => seatPlate(table, seat));
  fill(byId("felt"), [...seats, element("div", { id: "trick" }, ...middle(table))]);
  fill(byId("facts"), facts(table));
  fill(byId("choices"), choices(table));
  fill(byId("hand"), hand(table));
  byId("rules").textContent = table.rules;
}
