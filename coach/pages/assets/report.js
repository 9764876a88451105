const viewer = new HandViewer(byId("table"));
const DECISIONS = [...REVIEW.decisions, ...REVIEW.not_graded];
const rows = DECISIONS.map((decision) => {
  const row = element(
    "button",
    "",
    element("span", `badge ${verdictOf(decision)}`, verdictWord(decision)),
    element("span", "", cardRow(decision.hole), cardRow(decision.board)),
    element("span", "number", standing(decision)),
    element("span", "what", `${capitalised(decision.street)}: ${decision.action}`, element("span", "muted", ` · hand ${decision.hand}`)),
  );
  const onclick = () => {
    select(decision);
    bringIntoView(byId("decision"));
  };
  return Object.assign(row, { title: decision.insight ?? decision.reason, onclick });
});
let selected = DECISIONS[remembered.get("decision")] ?? null;
let study = "why";
let order = [];
let group = null; // the button of the habit, the kind of spot or the like to which the list is narrowed

/** What a decision cost. One inside the strategy may trail the best, so it is not said to cost 0. */
function standing({ verdict, cost_bb: cost, counted, options, action }) {
  if (!verdict) return "";
  if (cost) return `−${cost.toFixed(2)} ${counted === "money" ? "bb's worth" : "bb"}`;
  const { frequency } = options.find((option) => option.action === action);
  return frequency ? `played ${percent(100 * frequency)}` : "as good";
}

function select(decision) {
  selected = decision;
  rows.forEach((row, place) => (row.ariaPressed = DECISIONS[place] === decision));
  remembered.set("decision", DECISIONS.indexOf(decision));
  const [hand, seat] = [REVIEW.hands[decision.table[0]], decision.table[1]];
  viewer.show(hand, { bottom: seat, tags: hand.bounties, hidden: true });
  viewer.goToAction(decision.action_index);
  byId("where").textContent = `${decision.game} · hand ${decision.hand} · ${decision.position}, ${decision.spot}`;
  byId("prizes").textContent = hand.prizes;
  byId("verdict").replaceChildren(...verdictCard(decision));
  byId("tabs").hidden = !decision.verdict;
  showStudy();
}

function showStudy() {
  const draw = {
    why: () => whyList(selected.why),
    range: () => rangeView(selected, selected.range, { evName: evName(selected) }),
    opponents: () => opponentsView(selected.opponents),
  }[study];
  byId("study").replaceChildren(selected.verdict ? draw() : "");
}

function showList() {
  const wanted = group && new Set(JSON.parse(group.dataset.places));
  const places = order.filter((place) => !wanted || wanted.has(place));
  byId("list").replaceChildren(...places.map((place) => rows[place]));
  byId("narrowed").hidden = !group;
  byId("narrowed-to").textContent = group ? `${group.textContent} (${places.length})` : "";
  select(places.includes(DECISIONS.indexOf(selected)) ? selected : DECISIONS[places[0]]);
}

function narrowTo(button) {
  group = button;
  remembered.set("only", button ? groups.indexOf(button) : "");
  if (button) selected = null;
  showList();
  byId("list").scrollTop = 0;
  byId("list").querySelector("[aria-pressed=true]").focus({ preventScroll: true });
  bringIntoView(byId("list"), byId("decisions"));
}

const groups = [...document.querySelectorAll("button[data-places]")];
for (const button of groups) button.onclick = () => narrowTo(button);
byId("show-all").onclick = () => narrowTo(null);
group = groups[remembered.get("only")] ?? null;

const turn = (place) => [DECISIONS[place].table[0], DECISIONS[place].action_index];
const played = [...DECISIONS.keys()].sort((a, b) => turn(a)[0] - turn(b)[0] || turn(a)[1] - turn(b)[1]);
const orders = [[...new Set([...REVIEW.costliest, ...played])], played];
const chooseOrder = (chosen) => {
  order = orders[chosen];
  showList();
};
const chooseStudy = (chosen) => {
  study = Object.keys(STUDIES)[chosen];
  showStudy();
};
choices(byId("order"), ["Costliest first", "As played"], chooseOrder, "order");
choices(byId("tabs"), Object.values(STUDIES), chooseStudy, "view");
byId("tabs").addEventListener("click", () => bringIntoView(byId("study"), byId("tabs")));
oneTabStop(byId("list"), "button", { across: false, onMove: (row) => select(DECISIONS[rows.indexOf(row)]) });
