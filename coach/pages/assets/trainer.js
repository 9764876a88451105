const DRILL_NAMES = { "push-fold": "Push or fold", mistakes: "My mistakes" };
const BEAT_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 320;
const LONGEST_REPLAY_MS = 700;

const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const viewer = new HandViewer(byId("table"), { controls: false });

let state = null; // as the server last gave it
let busy = false;
let nextDrill = null; // asked for while the table was busy
let studied = null; // the graded decision in the side panel
let tab = null; // "range", "why" or neither
let shortcuts = {};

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
  showActions();
  if (state.table) showTable();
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
}

function showTable() {
  const { hand, hero, options, spot, source } = state.table;
  viewer.show(hand, { bottom: hero, step: Infinity });
  const last = viewer.frames.at(-1);
  if (options.length) {
    const thisStreet = hand.actions.filter(([, street, kind]) => street === last.street && kind < KINDS.ante);
    const status = Object.fromEntries(thisStreet.map(([seat, , , , phrase]) => [seat, phrase]));
    Object.assign(last, { acting: hero, status: { ...status, [hero]: "your turn" } });
    viewer.goTo(Infinity);
  }
  const from = source ? ` From ${source}.` : "";
  const question = `${capitalised(spot ?? " ")}. The big blind is ${formatChips(hand.big_blind)}.${from}`;
  byId("prompt").textContent = options.length ? question : last.caption;

  const lines = STREET_NAMES.flatMap((name, street) => {
    const moves = hand.actions.filter((action) => action[1] === street && action[2] < KINDS.ante);
    const told = moves.map(([seat, , , , phrase]) => `${hand.seats[seat][0]} ${phrase}`).join(" · ");
    return told ? [element("li", "", element("b", "", name), told)] : [];
  });
  byId("log").replaceChildren(...lines);
}

function showActions() {
  const options = state.table?.options ?? [];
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

/** Puts a graded decision in the side panel, or the welcome if there is none. */
function study(decision) {
  studied = decision;
  byId("welcome").hidden = Boolean(decision);
  byId("feedback").hidden = !decision;
  if (!decision) return;
  const streets = state.answered.map((each) => {
    const label = `${capitalised(each.street)}: ${each.action}`;
    return toggleButton(each.verdict, label, each.number === decision.number, () => study(each));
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
  const content = await request(`decisions/${decision.number}/${shown}`).then(
    (reply) => (shown === "range" ? rangeView(decision, reply) : whyPanel(decision, reply)),
    (error) => element("p", "muted", capitalised(error.message)),
  );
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
// A clicked button gives up the focus, so that Space still means the next hand.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.blur?.();
  const typing = event.target.matches("input") || (event.key === " " && event.target.matches("button"));
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const always = { r: () => toggleTab("range"), w: () => toggleTab("why"), n: shortcuts.n };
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
