// The socket, kept open: after a drop or a reload it asks for the same seat again.

import { say } from "./page.js";

const TOKEN = "euchre-token";
let socket;
let told; // The last line heard, so that after a drop only the missed ones are told.
let displaced = false; // Whether another window has taken the seat.
let lost = false;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else say("The connection is down. Trying again.");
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
      const token = !displaced && localStorage.getItem(TOKEN);
      if (token) send({ type: "resume", token, told });
      message.resuming = Boolean(token);
    } else if (message.type === "seated") {
      displaced = false;
      localStorage.setItem(TOKEN, message.token);
    } else if (message.type === "unseated") {
      told = undefined;
      displaced = !message.gone;
      if (message.gone) localStorage.removeItem(TOKEN);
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
