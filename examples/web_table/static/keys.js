// The keyboard. These keys act at once, and only while the focus is on the table.

import { openChat } from "./chat.js";
import { send } from "./connection.js";
import { act, claim, closeMenu, openMenu, select, selectedPlace, spokenCard, useCard } from "./controls.js";
import { button, byId, element, focusHome, say } from "./page.js";

let table = null;

export const setTable = (latest) => (table = latest);

const inGame = (use) => () => (table.game ? use(table.game) : say(`The game has not begun. ${table.teams}`));
const ask = (question) => inGame((game) => say(game.answers[question], { lasting: question !== "hint" }));

const move = (step) =>
  inGame((game) => {
    const { hand, answers } = game;
    if (!hand.length) return say(answers.hand);
    const from = selectedPlace();
    const place = (from < 0 && step < 0 ? hand.length - 1 : from + step + hand.length) % hand.length;
    closeMenu();
    focusHome(); // Or Enter would press whichever button had the focus.
    select(place);
    say(spokenCard(game, hand[place]));
  });

const enter = inGame(({ hand, answers }) => {
  if (selectedPlace() >= 0) useCard(selectedPlace());
  else say(hand.some(({ legal }) => legal) ? "Choose a card with the arrow keys first." : answers.turn);
});

const call = (kind, heading) =>
  inGame((game) => {
    const calls = game[kind];
    if (!calls) return say(table.watching || game.answers.turn);
    // In round two even a lone suit on offer needs saying, since it is not the one on show.
    const unsaid = game.view.bidding_round === 2 && !game.view.contract;
    const onOffer = game.bids.some(({ action }) => action === calls[0].action);
    if (calls.length > 1 || (unsaid && onOffer)) openMenu(heading, calls);
    else act(calls[0].action); // If it is not allowed, the refusal says why.
  });

const menu = inGame(({ bids, answers }) => (bids.length ? openMenu("Your choices", bids, { grouped: true }) : say(answers.turn)));

const partners = (step) => () => send({ type: "partners", step });

// Each entry: how the key is written, what it does, and its handlers by key.
const KEYS = [
  ["Shift+S", "Start the game, or play again", { "Shift+S": () => send({ type: "start" }) }],
  [
    "Arrow keys",
    "Move through your cards",
    { ARROWRIGHT: move(1), ARROWDOWN: move(1), ARROWLEFT: move(-1), ARROWUP: move(-1) },
  ],
  ["Enter", "Play, discard or give the chosen card", { ENTER: enter }],
  ["Space", "Open chat. Enter sends, and Escape leaves", { " ": openChat }],
  ["H", "Your cards", { H: ask("hand") }],
  ["Shift+H", "A hint, and the reason for it", { "Shift+H": ask("hint") }],
  ["T", "Whose turn it is", { T: ask("turn") }],
  ["Shift+T", "The upcard, or trump once it is called", { "Shift+T": ask("trump") }],
  ["R", "The current trick", { R: ask("trick") }],
  ["Shift+R", "The last trick", { "Shift+R": ask("last") }],
  ["V", "Who called or passed", { V: ask("bids") }],
  ["P", "The score, and the tricks taken", { P: ask("score") }],
  ["Shift+P", "Pass", { "Shift+P": () => act("pass") }],
  ["Shift+C", "Call trump. In round two, choose a suit", { "Shift+C": call("calls", "Call trump") }],
  ["Shift+A", "Call trump and go alone, bid alone or defend alone", { "Shift+A": call("loneCalls", "Go alone") }],
  ["Shift+L", "Lay down your cards, and claim the rest", { "Shift+L": claim }],
  ["Shift+M", "Menu of your choices, such as a bid or going under", { "Shift+M": menu }],
  ["Z", "Points needed to win", { Z: ask("needed") }],
  [
    "Ctrl+Shift+Left or Right",
    "Change partners, before or between games",
    { "Ctrl+Shift+ARROWLEFT": partners(-1), "Ctrl+Shift+ARROWRIGHT": partners(1) },
  ],
  ["?", "List these keys", { "?": () => byId("keys").showModal() }],
];
const HANDLERS = new Map(KEYS.flatMap(([, , handlers]) => Object.entries(handlers)));

// Shift is read from the key that is held, so that Caps Lock cannot turn P for score into a pass.
function keyName({ key, ctrlKey, shiftKey }) {
  return `${ctrlKey ? "Ctrl+" : ""}${shiftKey && key !== "?" ? "Shift+" : ""}${key.toUpperCase()}`;
}

byId("play").addEventListener("keydown", (event) => {
  if (!table || event.altKey || event.metaKey) return;
  const name = keyName(event);
  if (name === "ESCAPE") {
    byId("answer").replaceChildren();
    closeMenu();
  }
  const pressesButton = name === "ENTER" && event.target.matches("button:not(.card)");
  if (pressesButton || !HANDLERS.has(name)) return;
  event.preventDefault();
  if (!event.repeat || name.startsWith("ARROW")) HANDLERS.get(name)();
});

byId("show-keys").addEventListener("click", HANDLERS.get("?"));
byId("leave").addEventListener("click", () => {
  if (confirm("Leave the table? Someone else may take your seat.")) send({ type: "leave" });
});

byId("key-list").append(...KEYS.flatMap(([key, does]) => [element("dt", {}, key), element("dd", {}, does)]));

// The same questions for a touch screen, where a screen reader has no keys.
const QUESTIONS = {
  Hint: "hint",
  Cards: "hand",
  Turn: "turn",
  Trump: "trump",
  Trick: "trick",
  "Last trick": "last",
  Bids: "bids",
  Score: "score",
  Needed: "needed",
};
byId("questions").append(...Object.entries(QUESTIONS).map(([label, question]) => button(label, ask(question))));
