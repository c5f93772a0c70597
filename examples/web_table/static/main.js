import { connect } from "./connection.js";
import { drawTable, clearLog } from "./felt.js";
import { setTable } from "./keys.js";
import { drawForms, drawTables } from "./lobby.js";
import { byId, say } from "./page.js";

function show(part, title, focus) {
  const arriving = byId(part).hidden;
  for (const id of ["lobby", "room"]) byId(id).hidden = id !== part;
  document.title = byId("title").textContent = title;
  if (arriving) byId(focus).focus({ preventScroll: true });
  return arriving;
}

connect({
  welcome({ forms, resuming }) {
    drawForms(forms);
    if (!resuming) show("lobby", "Euchre", "player");
  },
  tables: ({ tables }) => drawTables(tables),
  error: ({ message }) => say(message),
  unseated({ message }) {
    setTable(null);
    clearLog();
    show("lobby", "Euchre", "player");
    say(message);
  },
  table(table) {
    const arriving = show("room", table.name, "play");
    setTable(table);
    drawTable(table);
    if (!arriving) return;
    const { answers } = table.game ?? {};
    say(answers ? `${answers.hand} ${answers.turn}` : `${table.teams} Press Shift+S to start.`);
  },
});
