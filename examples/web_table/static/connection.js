// The socket, kept open: after a drop or a reload it asks for the same seat again.

import { say } from "./page.js";

const TOKEN = "euchre-token";
let socket;
let told; // The last line heard, so that after a drop only the missed ones are told.
// The tab's own seat comes first. The browser's latest seat serves a tab that was closed.
let token = sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);
let lost = false;

// Returns whether the message went.
export function send(message) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(message));
  else say("The connection is down. Trying again.");
  return open;
}

export function connect(handlers, wait = 250) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "welcome") {
      wait = 250;
      if (lost) say("Connected again.");
      lost = false;
      if (token) send({ type: "resume", token, told });
      message.resuming = Boolean(token);
    } else if (message.type === "seated") {
      token = message.token;
      for (const storage of [sessionStorage, localStorage]) storage.setItem(TOKEN, token);
    } else if (message.type === "unseated") {
      if (message.gone && localStorage.getItem(TOKEN) === token) localStorage.removeItem(TOKEN);
      sessionStorage.removeItem(TOKEN);
      token = told = undefined;
    } else if (message.type === "table") {
      told = message.told;
    }
    handlers[message.type]?.(message);
  };
  socket.onclose = () => {
    if (!lost) say("The connection is down. Trying again.");
    lost = true;
    setTimeout(() => connect(handlers, Math.min(2 * wait, 5000)), wait);
  };
}
