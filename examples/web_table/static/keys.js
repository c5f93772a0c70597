// The keyboard. A letter can only ask a question or choose a move, and it takes Enter to make one.
// Any other letter shows that the player is typing, and the text goes to chat.

import { typeInChat } from "./chat.js";
import { send } from "./connection.js";
import { act, claim, openMenu, select, selectedPlace, spokenCard, useCard } from "./controls.js";
import { button, byId, element, focusHome, say } from "./page.js";

const TYPING = 2000; // Milliseconds between keys that may belong to one word,
const QUICK = 600; // and between two letters that surely do.
let table = null;
let chosen = null; // The move that Enter will make.
let typed = { text: "", time: 0 };

function choose(move) {
  chosen = move;
  byId("play").toggleAttribute("data-chosen", Boolean(move));
}

export function setTable(latest) {
  if (latest?.moves !== table?.moves) choose(null);
  table = latest;
}

// A move that is not allowed is sent at once, so that the refusal says why.
function offer(label, move) {
  if (!label) return move();
  choose(move);
  say(`${label}? Press Enter.`);
}

const bid = (action) => offer(table.game?.bids.find((each) => each.action === action)?.label, () => act(action));
const start = () => offer((!table.game || table.game.over) && "Start the game", () => send({ type: "start" }));

const inGame = (use) => () => (table.game ? use(table.game) : say(`The game has not begun. ${table.teams}`));
const ask = (question) => inGame((game) => say(game.answers[question], { lasting: true }));

const move = (step) =>
  inGame((game) => {
    const { hand, answers } = game;
    if (!hand.length) return say(answers.hand);
    const from = selectedPlace();
    const place = (from < 0 && step < 0 ? hand.length - 1 : from + step + hand.length) % hand.length;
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
    // In round two even a lone suit on offer needs saying, since it is not the one on show.
    const unsaid = game.view.bidding_round === 2 && !game.view.contract;
    const onOffer = game.bids.some(({ action }) => action === calls[0].action);
    if (calls.length > 1 || (unsaid && onOffer)) openMenu(heading, calls);
    else bid(calls[0].action);
  });

const menu = inGame(({ bids, answers }) => (bids.length ? openMenu("Your choices", bids) : say(answers.turn)));

const partners = (step) => () => send({ type: "partners", step });

// Each entry: how the key is written, what it does, and its handlers by key.
const KEYS = [
  ["Shift+S", "Start the game, or play again", { "Shift+S": start }],
  [
    "Arrow keys",
    "Move through your cards",
    { ARROWRIGHT: move(1), ARROWDOWN: move(1), ARROWLEFT: move(-1), ARROWUP: move(-1) },
  ],
  ["Enter", "Play, discard or give the card, or confirm a Shift key's move", { ENTER: enter }],
  ["Space", "Open chat. Enter sends, and Escape leaves", { " ": () => byId("chat-text").focus() }],
  ["H", "Your cards", { H: ask("hand") }],
  ["T", "Whose turn it is", { T: ask("turn") }],
  ["Shift+T", "The upcard, or trump once it is called", { "Shift+T": ask("trump") }],
  ["R", "The current trick", { R: ask("trick") }],
  ["Shift+R", "The last trick", { "Shift+R": ask("last") }],
  ["V", "Who called or passed", { V: ask("bids") }],
  ["P", "The score, and the tricks taken", { P: ask("score") }],
  ["Shift+P", "Pass", { "Shift+P": () => bid("pass") }],
  ["Shift+C", "Call trump. In round two, choose a suit", { "Shift+C": call("calls", "Call trump") }],
  ["Shift+A", "Call trump and go alone, bid alone or defend alone", { "Shift+A": call("loneCalls", "Go alone") }],
  ["Shift+L", "Lay down your cards, and claim the rest", { "Shift+L": () => offer(table.game?.mayClaim && "Claim the rest", claim) }],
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

// Whether a key is part of some text. If so, the letters so far go to chat, and the key follows them.
function startsChat({ key, ctrlKey, shiftKey, target }, name) {
  const time = performance.now();
  const gap = time - typed.time;
  const text = gap < TYPING ? typed.text : "";
  const letter = !ctrlKey && ([...key].length === 1 || key === "Dead") && key !== " ";
  const sending = key === "Enter" && text && typed.word; // Such as "Ahh", whose letters are all keys.
  typed = { text: letter ? text + key : "", time, word: text && (typed.word || gap < QUICK) };
  const shouting = shiftKey && gap < QUICK && /[A-Z]$/.test(text) && /[A-Z]/.test(key);
  const pressing = key === " " && text && target.matches("button");
  if (!(sending || pressing || (letter && (shouting || !HANDLERS.has(name))))) return false;
  byId("menu").close();
  typeInChat(text);
  typed.text = "";
  return true;
}

document.addEventListener("keydown", (event) => {
  if (!table || event.altKey || event.metaKey || event.target.closest("#chat, #keys")) return;
  if (["Shift", "Control", "CapsLock"].includes(event.key)) return;
  const [name, move] = [keyName(event), chosen];
  choose(null);
  if (startsChat(event, name)) return;
  if (move && name === "ENTER") {
    event.preventDefault();
    return move();
  }
  if (byId("menu").open) {
    // The menu keeps its own keys. Any other closes it, since nothing behind it can be spoken.
    if (/^(ARROW|ENTER| )/.test(name) || !HANDLERS.has(name)) return;
    byId("menu").close();
  }
  if (name === "ESCAPE") byId("answer").replaceChildren();
  // Space opens chat even from a bid, which only Enter presses.
  const pressed = { ENTER: "button:not(.card)", " ": "button:not(.card, #choices *)" }[name];
  const pressesButton = pressed && event.target.matches(pressed);
  const scrollsLog = event.target.id === "log" && name.startsWith("ARROW");
  if (pressesButton || scrollsLog || !HANDLERS.has(name)) return;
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
