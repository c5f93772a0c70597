// Drawing the table from what the server sent. No rule of the game is worked out here.

import { byId, element, fill } from "./page.js";

// The selector after a pip asks for the plain symbol, not the emoji.
const PIPS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

export const short = (card) => card[0].replace("T", "10") + PIPS[card[1]];

export function face(tag, card, game, attributes = {}, more = "") {
  const [rank, pip] = card === "Joker" ? ["Jkr", "★"] : [card[0].replace("T", "10"), PIPS[card[1]]];
  const red = "DH".includes(card[1]) ? "red" : "";
  return element(
    tag,
    { class: `card ${red} ${more}`, "aria-label": game.cardNames[card], "data-card": card, ...attributes },
    element("span", { class: "rank", "aria-hidden": true, "data-text": rank }),
    element("span", { class: "pip", "aria-hidden": true, "data-text": pip }),
  );
}

// The seats on each side of the felt, from the top. Play goes clockwise from the player's own.
function sidesOfTheFelt({ seat, names }) {
  const others = names.slice(1).map((_, n) => (seat + n + 1) % names.length);
  const each = Math.floor(others.length / 2);
  const [west, east] = [others.splice(0, each).reverse(), others.splice(others.length - each)];
  return { south: [seat], west, north: others, east };
}

function backs(length, what = "") {
  const cards = Array.from({ length }, () => element("span"));
  return length > 0 && element("div", { class: "backs", role: "img", "aria-label": what + count(length, "card") }, ...cards);
}

const dummy = (count) => count > 0 && element("div", { class: "dummy" }, "Dummy", backs(count, "of "));

// With many sides, each score stands at its seat.
const atSeats = ({ sides }) => sides.length > 3;
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`.replace("-", "−");

function partnerTag(table, seat) {
  const { maker, makers = [], called } = table.game?.view.contract ?? {};
  const team = called ? makers : table.sides.find((side) => side.length > 2 && side.includes(table.seat));
  if (!team?.includes(seat)) return false;
  if (team.includes(table.seat) && seat !== table.seat && !table.watching) return "Your partner";
  return Boolean(called) && seat !== maker && "Maker's partner";
}

function seatPlate(table, seat, side) {
  const { view, said, hand } = table.game ?? {};
  const contract = view?.contract;
  const own = table.sides.findIndex((side) => side.includes(seat));
  const tags = [
    view && atSeats(table) && count(view.score[own], "point"),
    view && atSeats(table) && view.tricks_won[own] > 0 && count(view.tricks_won[own], "trick"),
    view?.dealer === seat && "Dealer",
    contract?.maker === seat && (contract.alone ? "Maker, alone" : "Maker"),
    contract?.maker === seat && contract.undeclared.length > 0 && contract.called && `Calls ${short(contract.called)}`,
    partnerTag(table, seat),
    contract?.lone_defender === seat && "Defends alone",
    contract?.sitting_out.includes(seat) && "Sits out",
    ...(said?.[seat] ?? []),
    table.away[seat] && "Away",
  ].filter(Boolean);
  const looks = (tag) => tag.match(/partner|^Dealer|^Maker(?!')/)?.[0].toLowerCase() ?? "";
  const faceDown = view ? view.hand_sizes[seat] - (seat === table.seat ? hand.length : 0) : 0;
  const turn = view && !view.result && view.to_act === seat;
  return element(
    "div",
    { class: `seat ${side} ${turn ? "turn" : ""}` },
    element("strong", {}, table.names[seat]),
    backs(faceDown),
    ...tags.map((tag) => element("span", { class: `tag ${looks(tag)}` }, tag)),
  );
}

function middle(table) {
  const { game } = table;
  if (!game) return [element("p", { class: "centre" }, "Computers take the empty seats.")];
  const { view, claim } = game;
  if (claim) {
    const cards = element("div", { class: "shown" }, ...claim.cards.map((card) => face("div", card, game, { role: "img" })));
    return [element("div", { class: "centre" }, cards, `${claim.who} claimed the rest`)];
  }
  if (!view.trick.length && !view.last_trick) {
    if (view.contract || !view.upcard) return [];
    const down = view.bidding_round === 2;
    const card = face("div", view.upcard, game, { role: "img" }, down ? "spent" : "");
    return [element("div", { class: "centre" }, card, down ? "Turned down" : "Upcard")];
  }
  // A finished trick stays on the felt until the next lead.
  const { plays, winner } = view.trick.length ? { plays: view.trick } : view.last_trick;
  const played = (seat) => {
    const card = new Map(plays).get(seat);
    if (!card) return element("div", { class: "place" });
    const label = `${table.names[seat]}: ${game.cardNames[card]}`;
    const looks = winner === undefined ? "" : winner === seat ? "won" : "spent";
    return face("div", card, game, { role: "img", "aria-label": label }, seat === plays[0][0] ? `led ${looks}` : looks);
  };
  const row = ([side, seats]) => element("div", { class: side }, ...seats.map(played));
  return Object.entries(sidesOfTheFelt(table)).map(row);
}

function facts(table) {
  if (!table.game) return [];
  const { view, trump, over } = table.game;
  const us = table.sides.findIndex((side) => side.includes(table.seat));
  const each = (bySide) => (atSeats(table) ? [bySide[us]] : [...bySide.slice(us), ...bySide.slice(0, us)]).join(" – ").replaceAll("-", "−");
  const shown = {
    [{ 2: "Us – them", 3: "You – left – right" }[table.sides.length] ?? "Your score"]: each(view.score),
    Tricks: each(view.tricks_won),
    Trump: view.trump ? element("span", {}, PIPS[view.trump], element("span", { class: "suit" }, ` ${trump}`)) : trump || "not called",
    Turn: over ? "game over" : view.result ? "hand over" : table.names[view.to_act],
  };
  return Object.entries(shown).map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
}

export function drawTable(table) {
  // A game has a dummy for each seat, or dummies that are nobody's.
  const dummies = (table.game?.dummies ?? []).map(dummy);
  const [own, nobodys] = dummies.length === table.names.length ? [dummies, []] : [[], dummies];
  const side = ([name, seats]) => {
    const plates = seats.flatMap((seat) => [seatPlate(table, seat, name), own[seat]]);
    return element("div", { class: `side ${name}` }, ...plates, ...(name === "north" ? nobodys : []));
  };
  const sides = Object.entries(sidesOfTheFelt(table)).map(side);
  fill(byId("felt"), [...sides, element("div", { id: "trick" }, ...middle(table))]);
  fill(byId("facts"), facts(table));
  byId("rules").textContent = table.rules;
}
