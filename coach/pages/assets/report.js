const byId = (id) => document.getElementById(id);
const viewer = new HandViewer(byId("table"));
const rows = REVIEW.decisions.map((decision) => {
  const row = element(
    "button",
    "",
    badge(decision.verdict),
    element("span", "muted", `Hand ${decision.hand}`),
    element("span", "", cardRow(decision.hole), cardRow(decision.board)),
    element("span", "", `${capitalised(decision.street)}: ${decision.action}`),
  );
  return Object.assign(row, { title: decision.insight, onclick: () => select(decision) });
});
let selected = null;
let showsRange = false;

function select(decision) {
  selected = decision;
  rows.forEach((row, place) => (row.ariaCurrent = REVIEW.decisions[place] === decision));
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
choices(byId("order"), ["Costliest first", "As played"], (order) => {
  byId("list").replaceChildren(...orders[order].map((place) => rows[place]));
  select(selected ?? REVIEW.decisions[orders[order][0]]);
});
choices(byId("tabs"), ["Ask why", "Range view"], (tab) => {
  showsRange = tab === 1;
  showStudy();
});
