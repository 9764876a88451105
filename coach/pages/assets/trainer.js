const DRILL_NAMES = { "push-fold": "Push or fold", bubble: "Bubbles and bounties", mistakes: "My mistakes" };
const BEAT_MS = CALM ? 0 : 320;
const LONGEST_REPLAY_MS = 700;

const viewer = new HandViewer(byId("table"), { controls: false });

let state = null; // as the server last gave it
let busy = false;
let nextDrill = null; // asked for while the table was busy
let studied = null; // the graded decision in the side panel
let tab = null; // one of STUDIES, or none
let shortcuts = {};
const panels = new Map(); // what is under the tabs, kept so that a conversation goes on

/** Runs one step of play at a time. If it fails, says why and catches up with the server. */
async function perform(step) {
  if (busy) return;
  busy = true;
  showProblem(null);
  byId("actions").replaceChildren();
  try {
    await step();
  } catch (error) {
    showProblem(error.message);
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
    bringIntoView(byId("table"), document.body);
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
    viewer.show(state.table.hand, { bottom: state.table.hero, tags: state.table.hand.bounties });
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
    state.stale && `Grading ${counted(state.stale, "saved mistake")} again, since the grades have improved.`,
    total && `${counted(total, "hand")} left out: ${why}.`,
  ].filter(Boolean).join(" ");
  if (state.problem) showProblem(state.problem);
}

/** A table with a `spot` is at the player's turn. */
function showTable({ hand, hero, spot, source }) {
  viewer.show(hand, { bottom: hero, step: Infinity, tags: hand.bounties });
  const turn = spot && [`${capitalised(spot)}.`, `The big blind is ${formatChips(hand.big_blind)}.`, hand.prizes, source && `From ${source}.`];
  if (turn) markTurn(viewer, hero);
  byId("prompt").textContent = turn ? turn.filter(Boolean).join(" ") : viewer.frames.at(-1).caption;
  showLog(hand);
}

function showActions(options) {
  const colours = actionColours(options.map((option) => option.label));
  const next = () => deal(state.drill);
  shortcuts = { n: next };
  let sizes = 0;
  const buttons = options.map(({ verb, label, pot_share: share }, choice) => {
    const key = { fold: "f", check: "c", call: "c", "all-in": "a" }[verb] ?? String(++sizes);
    const note = /\d/.test(key) ? `${Math.round(100 * share)}% pot` : "";
    shortcuts[key] = () => act(choice);
    return actionButton(capitalised(label.replace(" to", "")), key.toUpperCase(), shortcuts[key], { colour: colours[choice], note });
  });
  if (!options.length) {
    buttons.push(actionButton("Next hand", "Space", next));
    shortcuts[" "] = next;
  }
  byId("actions").replaceChildren(...buttons);
}

/** Shows a decision with the table as it was then. Nothing can be played from there. */
function revisit(decision) {
  study(decision);
  bringIntoView(byId("table"), document.body);
  if (busy) return;
  showTable(decision.table);
  shortcuts = { " ": showAll, n: shortcuts.n };
  byId("actions").replaceChildren(actionButton("Back to the hand", "Space", showAll));
}

/** Puts a graded decision in the side panel, or the welcome if there is none. */
function study(decision) {
  studied = decision;
  byId("welcome").hidden = Boolean(decision);
  byId("feedback").hidden = !decision;
  if (!decision) return;
  const streets = state.answered.map((each) => {
    const label = `${capitalised(each.street)}: ${each.action}`;
    return toggleButton(verdictOf(each), label, each.number === decision.number, () => revisit(each));
  });
  byId("streets").replaceChildren(...streets);
  const [card, reference] = verdictCard(decision);
  if (decision.original) reference.append(` In the game you chose ${decision.original}.`);
  byId("verdict").replaceChildren(card, reference);
  byId("tabs").hidden = !decision.verdict;
  showTab();
}

async function toggleTab(name) {
  tab = tab === name ? null : name;
  await showTab();
  if (tab && studied?.verdict) bringIntoView(byId("study"), byId("tabs"));
}

async function showTab() {
  const [decision, shown] = [studied, studied?.verdict ? tab : null];
  for (const name in STUDIES) byId(`${name}-tab`).ariaPressed = name === shown;
  byId("study").replaceChildren(shown ? element("p", "muted", "Working it out…") : "");
  if (!shown) return;
  const path = `decisions/${decision.number}/${shown}`;
  const draw = {
    why: (reply) => whyPanel(decision, reply),
    range: (reply) => rangeView(decision, reply, { evName: evName(decision) }),
    opponents: (reply) => opponentsView(reply.opponents),
  }[shown];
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

for (const name in STUDIES) byId(`${name}-tab`).onclick = () => toggleTab(name);
byId("show-progress").onclick = async () => {
  const failed = (error) => element("p", "muted", capitalised(error.message));
  byId("charts").replaceChildren(await request("progress").then(progressView, failed));
  byId("progress").showModal();
};
listenForKeys(() => {
  const studies = { r: () => toggleTab("range"), t: () => toggleTab("opponents"), w: () => toggleTab("why") };
  return { ...(busy ? { n: shortcuts.n } : shortcuts), ...studies, p: byId("show-progress").onclick };
});

perform(async () => {
  state = await request("state");
  showDrills();
  if (state.playing_on) state = await request("play-on", {});
  if (!state.table) state = await request("deal", { drill: state.drill });
});
