import "./presses.js";
import { delivered, giveBack, hasDraft, leaveSeat, openChat, takeSeat } from "./chat.js";
import { connect, seatLeft } from "./connection.js";
import { drawControls, setLevels } from "./controls.js";
import { drawTable } from "./felt.js";
import { setTable } from "./keys.js";
import { drawForms, drawTables, offerRules, pointTo } from "./lobby.js";
import { byId, clearLog, focusHome, say, tell } from "./page.js";

const byTouch = () => matchMedia("(pointer: coarse)").matches;

function show(part, title) {
  const arriving = byId(part).hidden;
  for (const id of ["lobby", "room"]) byId(id).hidden = id !== part;
  document.title = byId("title").textContent = title;
  byId("take-back").hidden = !seatLeft();
  if (arriving) {
    byId(part).scrollTop = 0;
    focusHome();
  }
  return arriving;
}

const withKey = ({ kind, text }) => ({ kind, text: kind === "choices" && !byTouch() ? `${text} Shift+M is the menu.` : text });

connect({
  welcome({ forms, levels, resuming }) {
    setLevels(levels);
    drawForms(forms);
    if (!resuming) show("lobby", "Euchre");
  },
  tables: ({ tables }) => drawTables(tables),
  form: offerRules,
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
    focusHome();
    say(message + lost);
  },
  table(table) {
    const arriving = show("room", table.name);
    setTable(table);
    drawTable(table);
    drawControls(table);
    tell(table.news.map(withKey));
    if (!arriving) return;
    if (hasDraft()) openChat();
    const { answers } = table.game ?? {};
    if (answers) say(`${answers.trump} ${answers.hand} ${answers.turn}`);
    else say(`${table.rules} ${table.teams}${byTouch() ? "" : " Press Shift+S to start."}`);
  },
});
