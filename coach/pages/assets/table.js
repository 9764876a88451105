const HASTE_AFTER_FOLDING = 3;
const BEATS_BETWEEN_HANDS = 4;
const PATIENCE_MS = 1500;
const LEAST_MS_BETWEEN_HANDS = 600;

const viewer = new HandViewer(byId("table"), { controls: false });
const sizing = new Sizing(showRaise, raise);
let state = null; // as the server gave it when the table last came to rest
let busy = false;
let shortcuts = {};
let hurried = false; // the person has asked to skip the moves that are being shown
let wantsEnd = false; // or the rest of the game
let autoDeal = null; // the timer

const beat = () => Number(byId("pace").value);
const ordinal = (place) => place + (["", "st", "nd", "rd"][place] ?? "th");
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const nameOf = ({ hand, seat }) => hand?.seats[seat]?.[0];

/** Sends a request, and shows what the bots do until the table comes to rest. */
async function perform(send) {
  if (busy) return;
  [busy, hurried, wantsEnd] = [true, false, false];
  clearTimeout(autoDeal);
  showProblem(null);
  showActions();
  try {
    await send();
    const waiting = setTimeout(() => (byId("prompt").textContent = "Waiting for the bots…"), PATIENCE_MS);
    const next = await request("state").finally(() => clearTimeout(waiting));
    await playThrough(next);
    state = next;
  } catch (error) {
    showProblem(error.message);
    state = await request("state").catch(() => state);
  }
  busy = false;
  if (wantsEnd && state.can_hurry) return deal(true);
  if (state) showAll();
}

function skipToEnd() {
  if (busy) hurried = wantsEnd = true;
  else deal(true);
}

function act(action, amount) {
  return perform(async () => {
    byId("prompt").textContent = "";
    showHand(await request("act", { step: state.step, action, amount }), Infinity);
  });
}

function raise() {
  if (busy || !state.offer?.raises) return;
  if (sizing.amount === null) return showProblem(`type a whole number from ${state.offer.raises.map(formatChips).join(" to ")}`);
  act("raise", sizing.amount);
}

function deal(hurry = false) {
  return perform(async () => {
    byId("prompt").textContent = hurry ? "Playing the game out…" : "Dealing…";
    await request("deal", { step: state.step, hurry });
    hurried = hurry;
  });
}

/** `table` is the state that the hand belongs to. The knockouts on the seats are those told so far. */
function showHand(hand, step, table = state) {
  const told = table.game === state?.game ? state.standings : [];
  const counts = hand.seats.map(([name]) => told.find((row) => row.name === name)?.knockouts);
  for (const seat of hand.seats) seat[2] = higherFirst(seat[2]);
  viewer.show(hand, { bottom: table.seat ?? 0, step, tags: counts.map((count) => (count ? `★ ${count}` : "")), hidden: isDealtIn(hand, table) });
  showLog(hand, viewer.frames[viewer.step].actionsDone);
}

function higherFirst(hole) {
  const height = (card) => "23456789TJQKA".indexOf(card[0]);
  return (hole.match(/../g) ?? []).sort((a, b) => height(b) - height(a)).join("");
}

function isDealtIn(hand, { seat }) {
  return seat !== null && hand.seats[seat][1] > 0;
}

/** Steps through what has happened since the frame on show. On loading, only a watcher is shown the hand so far. */
async function playThrough(next) {
  if (!next.hand || (!state && next.seat !== null)) return;
  const goesOn = viewer.hand?.game === next.hand.game && viewer.hand.id === next.hand.id;
  showRound(next);
  showHand(next.hand, goesOn ? viewer.step : 0, next);
  while (!hurried && beat() && viewer.step < viewer.frames.length - 1) {
    const frame = viewer.frames[viewer.step];
    byId("prompt").textContent = frame.caption;
    const isIdle = frame.folded[next.seat] || (frame.acting !== undefined && frame.folded[frame.acting]);
    await pause(isIdle ? beat() / HASTE_AFTER_FOLDING : beat());
    viewer.goTo(viewer.step + 1);
    turnOver(BOARD_SIZES[frame.street]);
    showLog(next.hand, viewer.frames[viewer.step].actionsDone);
  }
}

/** The cards of the board after the first `known` are turned over one by one. */
function turnOver(known) {
  const dealt = [...viewer.table.querySelectorAll(".viewer-middle .card:not(.slot)")].slice(known);
  dealt.forEach((card, place) => card.animate({ transform: ["scaleX(0)", "none"] }, { duration: 140, delay: 70 * place, fill: "backwards" }));
}

function showAll() {
  if (state.problem) showProblem(state.problem);
  if (state.hand) {
    showRound(state);
    showHand(state.hand, Infinity);
    if (state.offer) markTurn(viewer, state.seat);
    byId("prompt").textContent = state.offer ? turnSentence() : viewer.frames.at(-1).caption;
    announce();
  }
  showStandings();
  showActions();
  showNotes();
  dealSoon();
}

function showRound({ hand, game, rounds }) {
  const ante = hand.actions.find(([, , kind]) => kind === KINDS.ante)?.[3];
  const blinds = `blinds ${formatChips(hand.big_blind / 2)}/${formatChips(hand.big_blind)}${ante ? `, ante ${formatChips(ante)}` : ""}`;
  byId("round").textContent = `${game > 1 ? `Game ${game} · ` : ""}Hand ${hand.id} of ${rounds} · ${blinds}`;
}

function turnSentence() {
  const { to_call: toCall, pot } = state.offer;
  return toCall ? `Your turn: ${formatChips(toCall)} to call, with ${formatChips(pot)} in the pot.` : `Your turn, with ${formatChips(pot)} in the pot.`;
}

function exitSentence({ by }, victims) {
  return by.length ? `${listed(by)} ${by.length > 1 ? "knock" : "knocks"} out ${listed(victims)}` : `${listed(victims)} cannot pay the blind`;
}

/** A banner on the table, for this hand's knockouts and the end of the game. */
function announce() {
  const knockouts = state.offer ? [] : state.eliminations.filter(({ hand, by }) => hand === state.hand.id && by.length);
  const byWinners = new Map(knockouts.map((each) => [JSON.stringify(each.by), each]));
  const victimsOf = (winners) => knockouts.filter(({ by }) => JSON.stringify(by) === winners).map(({ victim }) => victim);
  const lines = [...byWinners].map(([winners, first]) => exitSentence(first, victimsOf(winners)));
  const title = state.phase === "game over" ? finishSentence() : knockouts.length && `Knockout${knockouts.length > 1 ? "s" : ""}!`;
  if (!title) return;
  const banner = element("div", "banner", element("b", "", title), ...lines.map((line) => element("span", "", line)));
  viewer.table.append(Object.assign(banner, { role: "status", onclick: () => banner.remove() }));
}

function finishSentence() {
  const winners = state.standings.filter(({ place }) => place === 1).map(({ name }) => name);
  const own = state.standings.find(({ name }) => name === nameOf(state));
  if (own?.place === 1) return winners.length > 1 ? "You share first place" : "You win the game!";
  const won = `${listed(winners)} ${winners.length > 1 ? "share first place" : "wins the game"}`;
  return own ? `${won}. You finish ${ordinal(own.place)}` : won;
}

function showStandings() {
  const isScored = state.scoring !== null;
  const rows = state.standings.map(({ name, place, chips, knockouts, score }) => {
    const figures = [chips ? formatChips(chips) : "out", knockouts || "–", ...(isScored ? [score.toLocaleString("en-US", { maximumFractionDigits: 2 })] : [])];
    const row = element("tr", chips ? "" : "muted", element("td", "", place), element("td", "", name), ...figures.map((figure) => element("td", "number", figure)));
    row.classList.toggle("own", name === nameOf(state));
    return row;
  });
  byId("score-head").hidden = byId("scoring").hidden = !isScored;
  byId("scoring").textContent = `The score is by ${state.scoring}${state.phase === "game over" ? "" : ", as things stand"}.`;
  byId("heading").textContent = state.phase === "game over" ? "Final standings" : "Standings";
  byId("standings").replaceChildren(...rows);
  byId("exits").replaceChildren(...state.eliminations.map((each) => element("li", "", `Hand ${each.hand}: ${exitSentence(each, [each.victim])}.`)).reverse());
  byId("show-review").disabled = !state.finished;
}

function showNotes() {
  const failures = Object.entries(state.failures).map(([name, reason]) => element("span", "failed", `${name} was failed, and now folds: ${reason}. `));
  byId("notes").replaceChildren(...failures, state.replay ? `Saved in ${state.replay}` : "");
}

function showActions() {
  const offer = busy ? null : state.offer;
  const buttons = [];
  shortcuts = {};
  const add = (label, key, action, looks) => {
    buttons.push(Object.assign(actionButton(label, key, action, looks), { disabled: !action }));
    shortcuts[key === "Space" ? " " : key.toLowerCase()] = action;
  };
  if (offer) {
    const call = offer.to_call ? `Call ${formatChips(offer.to_call)}` : "Check";
    add("Fold", "F", offer.to_call ? () => act("fold") : null, { colour: "var(--fold)" });
    add(call, "C", () => act("call"), { colour: "var(--call)", note: offer.call_is_all_in ? "all-in" : "" });
    add("Raise", "R", offer.raises ? raise : null, { colour: "var(--raise)" });
  } else if (!busy && state.hand) {
    add("Cards and reasons", "W", review, { colour: "var(--gold)" });
    if (state.can_hurry) add("Skip to the end", "E", skipToEnd, { colour: "var(--fold)" });
    add(state.phase === "game over" ? "New game" : "Next hand", state.phase === "game over" ? "G" : "Space", () => deal());
    shortcuts.n = shortcuts[" "];
  } else if (state?.can_hurry) {
    add("Skip to the end", "E", skipToEnd, { colour: "var(--fold)" });
  }
  byId("actions").replaceChildren(...buttons);
  sizing.offer(offer, state?.hand?.big_blind, !state?.hand?.board);
}

function showRaise() {
  const { amount, most } = sizing;
  const verb = amount === most ? "All-in" : state.offer.top ? "Raise to" : "Bet";
  byId("actions").lastChild.firstChild.textContent = `${verb} ${amount === null ? "…" : formatChips(amount)}`;
}

async function review() {
  if (!state?.finished) return;
  await reviewHand(state.finished, state.finished, state.seat).catch((error) => showProblem(error.message));
}

/** With auto-deal, the next hand follows a pause, which is longer after a knockout. */
function dealSoon() {
  clearTimeout(autoDeal);
  if (busy || state?.phase !== "hand over" || !byId("auto").checked || !byId("problem").hidden) return;
  const beats = BEATS_BETWEEN_HANDS * (document.querySelector(".banner") ? 2 : 1);
  autoDeal = setTimeout(() => byId("review").open || deal(), Math.max(beats * beat(), LEAST_MS_BETWEEN_HANDS));
}

byId("show-review").onclick = review;
byId("review").onclose = dealSoon;
byId("table").addEventListener("click", () => (hurried = true));
byId("pace").value = remembered.get("pace") || (CALM ? "0" : byId("pace").value);
byId("pace").onchange = () => remembered.set("pace", byId("pace").value);
byId("pace").addEventListener("change", (event) => event.target.matches(":focus-visible") || event.target.blur());
byId("auto").onchange = () => {
  remembered.set("auto", byId("auto").checked);
  byId("auto").blur();
  dealSoon();
};
listenForKeys(() => {
  const always = { w: review, p: () => byId("auto").click() };
  return { ...always, ...(busy ? { ...shortcuts, " ": () => (hurried = true) } : { ...sizing.shortcuts, ...shortcuts }) };
});

perform(() => {}).then(() => {
  byId("auto").checked = (remembered.get("auto") || String(state?.seat === null)) === "true";
  dealSoon();
});
