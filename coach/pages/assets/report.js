const byId = (id) => document.getElementById(id);
const viewer = new HandViewer(byId("table"));
const rows = REVIEW.decisions.map((decision) => {
  const row = element(
    "button",
    "",
    badge(decision.verdict),
    element("span", "", cardRow(decision.hole), cardRow(decision.board)),
    element("span", "number", decision.cost_bb ? `−${decision.cost_bb.toFixed(2)} bb` : "0 bb"),
    element("span", "what", `${capitalised(decision.street)}: ${decision.action}`, element("span", "muted", ` · hand ${decision.hand}`)),
  );
  const onclick = () => {
    select(decision);
    byId("where").scrollIntoView({ block: "nearest" });
  };
  return Object.assign(row, { title: decision.insight, onclick });
});
let selected = null;
let showsRange = false;

function select(decision) {
  selected = decision;
  rows.forEach((row, place) => (row.ariaPressed = REVIEW.decisions[place] === decision));
  remembered.set("decision", REVIEW.decisions.indexOf(decision));
  const [hand, seat] = decision.table;
  viewer.show(REVIEW.hands[hand], { bottom: seat });
  viewer.goToAction(decision.action_index);
  byId("where").textContent = `${decision.game} · hand ${decision.hand} · ${decision.position}, ${decision.spot}`;
  byId("verdict").replaceChildren(...verdictCard(decision));
  showStudy();
}

function showStudy() {
  byId("study").replaceChildren(showsRange ? rangeView(selected, selected.range) : whyList(selected.why));
}

const played = [...REVIEW.decisions.keys()];
const misses = new Set(REVIEW.costliest);
const orders = [[...misses, ...played.filter((place) => !misses.has(place))], played];
const showOrder = (order) => {
  byId("list").replaceChildren(...orders[order].map((place) => rows[place]));
  select(selected ?? REVIEW.decisions[remembered.get("decision")] ?? REVIEW.decisions[orders[order][0]]);
};
const showTab = (tab) => {
  showsRange = tab === 1;
  showStudy();
};
choices(byId("order"), ["Costliest first", "As played"], showOrder, "order");
choices(byId("tabs"), ["Ask why", "Range view"], showTab, "view");
oneTabStop(byId("list"), "button", { across: false, onMove: (row) => select(REVIEW.decisions[rows.indexOf(row)]) });
