// The socket, kept open: after a drop or a reload it asks for the same seat again.

import { byId, say } from "./page.js";

const TOKEN = "euchre-token";
const LEFT = "euchre-left";
const PING = 5000; // Milliseconds. A ping that has no answer by the next means that the line is dead.
let socket;
let told; // The last line heard, so that after a drop only the missed ones are told.
// The tab's own seat comes first. The browser's latest seat serves a tab that was closed.
let token = sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);
const offline = byId("offline");

export const connected = () => socket.readyState === WebSocket.OPEN;

export function send(message) {
  if (connected()) socket.send(JSON.stringify(message));
  else say("The connection is down. Trying again.");
}

// The token of a seat that can be taken back, from another window or from a computer.
export const seatLeft = () => localStorage.getItem(LEFT);
export const takeSeatBack = () => send({ type: "resume", token: (token = seatLeft()) });

function keepTrack(message) {
  if (message.type === "welcome") {
    if (!offline.hidden) say("Connected again.");
    offline.hidden = true;
    if (token) send({ type: "resume", token, told });
    message.resuming = Boolean(token);
  } else if (message.type === "seated") {
    token = message.token;
    if (message.lapsed) localStorage.removeItem(LEFT);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(TOKEN, token);
  } else if (message.type === "unseated") {
    if (message.gone && localStorage.getItem(TOKEN) === token) localStorage.removeItem(TOKEN);
    sessionStorage.removeItem(TOKEN);
    message.token = token;
    if (message.kept) localStorage.setItem(LEFT, token);
    else if (seatLeft() === token) localStorage.removeItem(LEFT);
    token = told = undefined;
  } else if (message.type === "table") {
    told = message.told;
  }
}

export function connect(handlers, wait = 250) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  // The browser can take a minute to notice a network that has gone silent, so the page asks.
  let answered = true;
  const watch = setInterval(() => {
    if (!answered) return giveUp();
    answered = false;
    if (connected()) send({ type: "ping", told });
  }, PING);

  function giveUp() {
    clearInterval(watch);
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (offline.hidden) say("The connection is down. Trying again.");
    offline.hidden = false;
    setTimeout(() => connect(handlers, Math.min(2 * wait, 5000)), wait);
  }

  socket.onclose = giveUp;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    [answered, wait] = [true, 250];
    keepTrack(message);
    handlers[message.type]?.(message);
  };
}
