/* What the trainer and the table have in common: the server, the buttons, the log and the keys. */
const CALM = matchMedia("(prefers-reduced-motion: reduce)").matches;
const DOUBLE_TAP = { ms: 350, pixels: 24 };

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let lastClick = null;

async function request(path, body) {
  const sent = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, sent).catch(() => {
    throw new Error("the server has stopped. Start felted again, and reload");
  });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error ?? `the server answered ${response.status}`);
  return reply;
}

/** With no text, it clears the last one. */
function showProblem(text) {
  Object.assign(byId("problem"), { hidden: !text, textContent: text ? capitalised(text) : "" });
}

/** Marks the viewer's last frame as the turn of `seat`, with what the others have done on this street. */
function markTurn(viewer, seat) {
  const last = viewer.frames.at(-1);
  const thisStreet = viewer.hand.actions.filter(([, street, kind]) => street === last.street && kind < KINDS.ante);
  // The chips in front of a seat give the amount.
  const verb = (phrase) => (phrase.endsWith("all-in") ? "all-in" : phrase.split(" ")[0]);
  const status = Object.fromEntries(thisStreet.map(([actor, , , , phrase]) => [actor, verb(phrase)]));
  Object.assign(last, { acting: seat, status: { ...status, [seat]: "your turn" } });
  viewer.goTo(Infinity);
}

/** The hand's first `done` actions, a line for each street. */
function showLog(hand, done = Infinity) {
  const lines = STREET_NAMES.flatMap((name, street) => {
    const moves = hand.actions.slice(0, done).filter((action) => action[1] === street && action[2] < KINDS.ante);
    const told = moves.map(([seat, , , , phrase]) => `${hand.seats[seat][0]} ${phrase}`).join(" · ");
    return told ? [element("li", "", element("b", "", name), told)] : [];
  });
  byId("log").replaceChildren(...lines);
}

/** A button for `#actions`. Without a `colour`, it is the primary one. */
function actionButton(label, key, onclick, { colour, note = "" } = {}) {
  const hint = element("small", "", element("kbd", "", key), note && ` ${note}`);
  const button = element("button", colour ? "" : "primary", element("b", "", label), hint);
  if (colour) button.style.setProperty("--colour", colour);
  return Object.assign(button, { onclick });
}

/** `shortcuts()` gives what each key does at present, by its lower-case name. */
function listenForKeys(shortcuts) {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") event.target.blur?.();
    const typing = event.target.matches("input:not([type=range], [type=checkbox]), select");
    const pressing = [" ", "Enter"].includes(event.key) && event.target.matches("button, input[type=checkbox], summary");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || pressing || modified || event.repeat || document.querySelector("dialog[open]")) return;
    const action = shortcuts()[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function isSecondClick({ detail, timeStamp, clientX, clientY }) {
  if (detail !== 1 || !lastClick) return detail > 1;
  const moved = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
  return timeStamp - lastClick.timeStamp < DOUBLE_TAP.ms && moved < DOUBLE_TAP.pixels;
}

// The second half of a double click lands on a button that the player has not yet seen.
byId("actions").addEventListener("click", (event) => isSecondClick(event) && event.stopPropagation(), true);
addEventListener("click", (event) => (lastClick = event));
// A clicked button gives up the focus, so that Space still means the next hand.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
