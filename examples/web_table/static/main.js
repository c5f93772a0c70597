import { connect } from "./connection.js";
import { drawTable } from "./felt.js";
import { setTable } from "./keys.js";
import { drawForms, drawTables } from "./lobby.js";
import { byId, clearLog, focusHome, say, tell } from "./page.js";

function show(part, title) {
  const arriving = byId(part).hidden;
  for (const id of ["lobby", "room"]) byId(id).hidden = id !== part;
  document.title = byId("title").textContent = title;
  if (arriving) focusHome();
  return arriving;
}

connect({
  welcome({ forms, resuming }) {
    drawForms(forms);
    if (!resuming) show("lobby", "Euchre");
  },
  tables: ({ tables }) => drawTables(tables),
  error: ({ message }) => say(message),
  unseated({ message }) {
    setTable(null);
    clearLog();
    show("lobby", "Euchre");
    say(message);
  },
  table(table) {
    const arriving = show("room", table.name);
    setTable(table);
    drawTable(table);
    tell(table.news);
    if (!arriving) return;
    const { answers } = table.game ?? {};
    if (answers) say(`${answers.trump} ${answers.hand} ${answers.turn}`);
    else say(`${table.rules} ${table.teams} Press Shift+S to start.`);
  },
});
