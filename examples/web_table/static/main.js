import "./presses.js";
import { delivered, giveBack, hasDraft, leaveSeat, takeSeat, typeInChat } from "./chat.js";
import { connect } from "./connection.js";
import { drawControls } from "./controls.js";
import { drawTable } from "./felt.js";
import { setTable } from "./keys.js";
import { drawForms, drawTables, pointTo } from "./lobby.js";
import { byId, clearLog, focusHome, say, tell } from "./page.js";

const byTouch = () => matchMedia("(pointer: coarse)").matches;

function show(part, title) {
  const arriving = byId(part).hidden;
  for (const id of ["lobby", "room"]) byId(id).hidden = id !== part;
  document.title = byId("title").textContent = title;
  if (arriving) {
    byId(part).scrollTop = 0;
    focusHome();
  }
  return arriving;
}

const withKey = ({ kind, text }) => ({ kind, text: kind === "choices" && !byTouch() ? `${text} Shift+M is the menu.` : text });

connect({
  welcome({ forms, resuming }) {
    drawForms(forms);
    if (!resuming) show("lobby", "Euchre");
  },
  tables: ({ tables }) => drawTables(tables),
  seated: ({ token }) => takeSeat(token),
  said: ({ id }) => delivered(id),
  error({ message, id, rule }) {
    if (id) giveBack(id);
    if (rule) pointTo(rule);
    say(message);
  },
  unseated({ message, gone, token }) {
    setTable(null);
    drawControls(null);
    const lost = leaveSeat(token, gone);
    clearLog();
    show("lobby", "Euchre");
    byId("take-back").hidden = gone;
    say(gone ? message + lost : `${message} Play there, or take it back here.`);
  },
  table(table) {
    const arriving = show("room", table.name);
    byId("take-back").hidden = true;
    setTable(table);
    drawTable(table);
    drawControls(table);
    tell(table.news.map(withKey));
    if (!arriving) return;
    if (hasDraft() && !byTouch()) typeInChat();
    const { answers } = table.game ?? {};
    if (answers) say(`${answers.trump} ${answers.hand} ${answers.turn}`);
    else say(`${table.rules} ${table.teams}${byTouch() ? "" : " Press Shift+S and Enter to start."}`);
  },
});
