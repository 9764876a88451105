const DRILL_NAMES = { "push-fold": "Push or fold", bubble: "Bubbles and bounties", mistakes: "My mistakes" };
const BEAT_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 320;
const LONGEST_REPLAY_MS = 700;
const DOUBLE_TAP = { ms: 350, pixels: 24 };

const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const viewer = new HandViewer(byId("table"), { controls: false });

let state = null; // as the server last gave it
let busy = false;
let nextDrill = null; // asked for while the table was busy
let studied = null; // the graded decision in the side panel
let tab = null; // "range", "why" or neither
let shortcuts = {};
let lastClick = null;
const panels = new Map(); // what is under the tabs, kept so that a conversation goes on

async function request(path, body) {
  const sent = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, sent).catch(() => {
    throw new Error("the trainer has stopped. Start it again with felted train, and reload");
  });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error ?? `the trainer answered ${response.status}`);
  return reply;
}

/** Runs one step of play at a time. If it fails, says why and catches up with the server. */
async function perform(step) {
  if (busy) return;
  busy = true;
  byId("problem").hidden = true;
  byId("actions").replaceChildren();
  try {
    await step();
  } catch (error) {
    Object.assign(byId("problem"), { hidden: false, textContent: capitalised(error.message) });
    state = await request("state").catch(() => state);
  }
  busy = false;
  if (nextDrill) return deal(nextDrill);
  if (state) showAll();
}

function deal(drill) {
  nextDrill = busy ? drill : null;
  return perform(async () => {
    byId("prompt").textContent = drill === "mistakes" ? "Looking for your next mistake…" : "Dealing…";
    state = await request("deal", { drill });
    panels.clear();
  });
}

function act(choice) {
  return perform(async () => {
    byId("prompt").textContent = "";
    state = await request("act", { turn: state.turn, choice });
    showScore();
    study(state.answered.at(-1));
    await playOn();
  });
}

/** Steps through what the opponents do, quickly enough never to keep the player waiting. */
async function playOn() {
  const done = state.answered.at(-1).action_index + 1;
  const showFromMove = () => {
    viewer.show(state.table.hand, { bottom: state.table.hero });
    viewer.goTo(viewer.frames.findIndex((frame) => frame.actionsDone === done));
  };
  showFromMove();
  state = await request("play-on", {});
  showFromMove();
  const steps = viewer.frames.length - 1 - viewer.step;
  for (let step = 0; step < steps; step++) {
    await pause(Math.min(BEAT_MS, LONGEST_REPLAY_MS / steps));
    viewer.goTo(viewer.step + 1);
  }
}

function showAll() {
  showScore();
  showDrills();
  showNotes();
  showActions(state.table?.options ?? []);
  if (state.table) showTable(state.table);
  if (!state.answered.some(({ number }) => number === studied?.number)) study(state.answered.at(-1));
}

function showScore() {
  const total = Object.values(state.counts).reduce((sum, count) => sum + count);
  byId("accuracy").textContent = total ? `${Math.round(state.accuracy)}%` : "–";
  byId("tally").textContent = total ? `accuracy over ${total}` : "accuracy";
  byId("recent").replaceChildren(...state.recent.map((verdict) => element("i", verdict)));
  byId("recent").title = Object.entries(state.counts).map((pair) => pair.join(" ")).join(", ");
}

function toggleButton(className, label, pressed, onclick) {
  return Object.assign(element("button", className, label), { ariaPressed: pressed, onclick });
}

function showDrills() {
  const buttons = state.drills.map((drill) =>
    toggleButton("", DRILL_NAMES[drill] ?? capitalised(drill), drill === state.drill, () => deal(drill)),
  );
  byId("drills").replaceChildren(...buttons);
  byId("drills").scrollLeft = buttons[state.drills.indexOf(state.drill)].offsetLeft - 120;
}

function showNotes() {
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const reasons = Object.entries(state.left_out);
  const total = reasons.reduce((sum, [, count]) => sum + count, 0);
  const why = reasons.map(([reason, count]) => `${reason} (${count})`).join("; ");
  byId("notes").textContent = [
    state.unsearched && `Still grading ${counted(state.unsearched, "hand")}.`,
    total && `${counted(total, "hand")} left out: ${why}.`,
  ].filter(Boolean).join(" ");
  if (state.problem) Object.assign(byId("problem"), { hidden: false, textContent: capitalised(state.problem) });
}

function prizesSentence({ hand, payouts, bounties }) {
  const brief = (amount) => Number(amount.toFixed(1)).toLocaleString("en-US");
  const heads = bounties.flatMap((worth, seat) => (hand.seats[seat][1] ? [`${hand.seats[seat][0]} ${brief(worth)}`] : []));
  const prizes = payouts.length ? ` Prizes: ${payouts.map(brief).join(" / ")}.` : "";
  return prizes + (bounties.some(Boolean) ? ` Bounties in big blinds: ${heads.join(", ")}.` : "");
}

/** A table with a `spot` is at the player's turn. */
function showTable(table) {
  const { hand, hero, spot, source } = table;
  viewer.show(hand, { bottom: hero, step: Infinity });
  const last = viewer.frames.at(-1);
  if (spot) {
    const thisStreet = hand.actions.filter(([, street, kind]) => street === last.street && kind < KINDS.ante);
    const status = Object.fromEntries(thisStreet.map(([seat, , , , phrase]) => [seat, phrase]));
    Object.assign(last, { acting: hero, status: { ...status, [hero]: "your turn" } });
    viewer.goTo(Infinity);
  }
  const from = source ? ` From ${source}.` : "";
  byId("prompt").textContent = spot
    ? `${capitalised(spot)}. The big blind is ${formatChips(hand.big_blind)}.${prizesSentence(table)}${from}`
    : last.caption;

  const lines = STREET_NAMES.flatMap((name, street) => {
    const moves = hand.actions.filter((action) => action[1] === street && action[2] < KINDS.ante);
    const told = moves.map(([seat, , , , phrase]) => `${hand.seats[seat][0]} ${phrase}`).join(" · ");
    return told ? [element("li", "", element("b", "", name), told)] : [];
  });
  byId("log").replaceChildren(...lines);
}

function showActions(options) {
  const colours = actionColours(options.map((option) => option.label));
  const next = () => deal(state.drill);
  shortcuts = { n: next };
  let sizes = 0;
  const buttons = options.map(({ verb, label, pot_share: share }, choice) => {
    const key = { fold: "f", check: "c", call: "c", "all-in": "a" }[verb] ?? String(++sizes);
    const size = /\d/.test(key) && ` ${Math.round(100 * share)}% pot`;
    const hint = element("small", "", element("kbd", "", key.toUpperCase()), size);
    const button = element("button", "", element("b", "", capitalised(label.replace(" to", ""))), hint);
    button.style.setProperty("--colour", colours[choice]);
    shortcuts[key] = button.onclick = () => act(choice);
    return button;
  });
  if (!options.length) {
    const hint = element("small", "", element("kbd", "", "N"), " or ", element("kbd", "", "Space"));
    buttons.push(Object.assign(element("button", "primary", element("b", "", "Next hand"), hint), { onclick: next }));
    shortcuts[" "] = next;
  }
  byId("actions").replaceChildren(...buttons);
}

/** Shows a decision with the table as it was then. Nothing can be played from there. */
function revisit(decision) {
  study(decision);
  if (busy) return;
  showTable(decision.table);
  const hint = element("small", "", element("kbd", "", "Space"));
  const back = element("button", "primary", element("b", "", "Back to the hand"), hint);
  shortcuts = { " ": (back.onclick = showAll), n: shortcuts.n };
  byId("actions").replaceChildren(back);
}

/** Puts a graded decision in the side panel, or the welcome if there is none. */
function study(decision) {
  studied = decision;
  byId("welcome").hidden = Boolean(decision);
  byId("feedback").hidden = !decision;
  if (!decision) return;
  const streets = state.answered.map((each) => {
    const label = `${capitalised(each.street)}: ${each.action}`;
    return toggleButton(each.verdict, label, each.number === decision.number, () => revisit(each));
  });
  byId("streets").replaceChildren(...streets);
  const [card, reference] = verdictCard(decision);
  if (decision.original) reference.append(` In the game you chose ${decision.original}.`);
  byId("verdict").replaceChildren(card, reference);
  showTab();
}

function toggleTab(name) {
  tab = tab === name ? null : name;
  showTab();
}

async function showTab() {
  const [decision, shown] = [studied, tab];
  for (const name of ["range", "why"]) byId(`${name}-tab`).ariaPressed = name === shown;
  byId("study").replaceChildren(shown ? element("p", "muted", "Working it out…") : "");
  if (!decision || !shown) return;
  const path = `decisions/${decision.number}/${shown}`;
  const draw = (reply) => (shown === "range" ? rangeView(decision, reply) : whyPanel(decision, reply));
  if (!panels.has(path)) panels.set(path, request(path).then(draw));
  const content = await panels.get(path).catch((error) => {
    panels.delete(path);
    return element("p", "muted", capitalised(error.message));
  });
  if (decision === studied && shown === tab) byId("study").replaceChildren(content);
}

function whyPanel(decision, { why, exchanges }) {
  if (!state.tutor) {
    const hint = "For follow-up questions, name a language model: felted train --endpoint URL";
    return element("div", "", whyList(why), element("p", "range-note", hint));
  }
  const exchange = ({ question, answer }) =>
    element("div", "exchange", element("b", "", question), element("span", "", answer));
  const talk = element("div", "", ...exchanges.map(exchange));
  const input = Object.assign(element("input"), { placeholder: "Ask a follow-up", ariaLabel: "Question", maxLength: 2000 });
  const form = element("form", "", input, element("button", "primary", "Ask"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const question = input.value.trim();
    if (!question) return;
    input.value = "";
    const asked = talk.appendChild(exchange({ question, answer: "…" }));
    try {
      asked.lastChild.textContent = (await request(`decisions/${decision.number}/ask`, { question })).answer;
    } catch (error) {
      asked.classList.add("failed");
      asked.lastChild.textContent = `No answer: ${error.message}`;
    }
  };
  const note = `Your question and this hand's facts go to ${state.tutor}.`;
  return element("div", "", whyList(why), talk, form, element("p", "range-note", note));
}

byId("range-tab").onclick = () => toggleTab("range");
byId("why-tab").onclick = () => toggleTab("why");
byId("show-progress").onclick = async () => {
  const failed = (error) => element("p", "muted", capitalised(error.message));
  byId("charts").replaceChildren(await request("progress").then(progressView, failed));
  byId("progress").showModal();
};
// The second half of a double click lands on a button that the player has not yet seen.
byId("actions").addEventListener("click", (event) => isSecondClick(event) && event.stopPropagation(), true);
addEventListener("click", (event) => (lastClick = event));
function isSecondClick({ detail, timeStamp, clientX, clientY }) {
  if (detail !== 1 || !lastClick) return detail > 1;
  const moved = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
  return timeStamp - lastClick.timeStamp < DOUBLE_TAP.ms && moved < DOUBLE_TAP.pixels;
}
// A clicked button gives up the focus, so that Space still means the next hand.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.blur?.();
  const typing = event.target.matches("input") || (event.key === " " && event.target.matches("button"));
  if (typing || byId("progress").open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const always = { r: () => toggleTab("range"), w: () => toggleTab("why"), p: byId("show-progress").onclick, n: shortcuts.n };
  const action = (busy ? always : { ...shortcuts, ...always })[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

perform(async () => {
  state = await request("state");
  showDrills();
  if (state.playing_on) state = await request("play-on", {});
  if (!state.table) state = await request("deal", { drill: state.drill });
});
