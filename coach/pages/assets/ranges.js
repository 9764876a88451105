const percent = (share) => `${Math.round(share)}%`;
const combosDealt = (cell) => ({ s: 4, o: 12 })[HAND_CLASSES[cell][2]] ?? 6;
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const POINTING = "Point at a hand for its figures. Click or tap it, or use the arrow keys, to hold it.";

/** A class, with its combination if only one is left. */
function handName(cell, combos) {
  return combos.length === 1 ? `${HAND_CLASSES[cell]} (${combos[0]})` : HAND_CLASSES[cell];
}

/**
 * The mean play of some rows of `range_json`. `evs` is what each action would earn them all, and
 * `takenEvs` what it earns the hands that take it, which is NaN where none does.
 */
function meanPlay(rows) {
  const mean = (figure, weight) => sum(rows, (row) => weight(row) * figure(row)) / sum(rows, weight);
  const actions = [...rows[0][3].keys()];
  return {
    percents: actions.map((action) => mean((row) => row[3][action], (row) => row[2])),
    evs: actions.map((action) => mean((row) => row[4][action], (row) => row[2])),
    takenEvs: actions.map((action) => mean((row) => row[4][action], (row) => row[2] * row[3][action])),
  };
}

/** A grid and its `figures`. A cell is as full as its hands are likely, by `weights`. */
function gridWithFigures({ describe, weights, figures, note, held = null, onHold }) {
  const [grid, shown] = [element("div"), element("div", "range-figures")];
  const show = (cell) => shown.replaceChildren(...figures(cell), element("p", "range-note", note));
  drawRangeGrid(grid, describe, show, { onRest: () => show(null), held, onHold });
  const likelihoods = weights.map((weight, cell) => weight / combosDealt(cell));
  const likeliest = Math.max(...likelihoods);
  [...grid.children].forEach((node, cell) => {
    node.style.setProperty("--fullness", `${Math.max(15, 100 * Math.sqrt(likelihoods[cell] / likeliest))}%`);
  });
  show(held);
  return element("div", "range-view", element("div", "range-parts", grid, shown));
}

/** How the player's whole range plays. `held` and `onHold` are as in `drawRangeGrid`. */
function rangeView(decision, range, { evName = "EV, bb", held, onHold } = {}) {
  const labels = decision.options.map((option) => option.action);
  const colours = actionColours(labels);
  const cells = HAND_CLASSES.map((_, cell) => range.rows.filter((row) => row[0] === cell));
  const swatch = (action) => Object.assign(element("i", "swatch"), { style: `background: ${colours[action]}` });
  const own = range.own === null ? [] : [{
    heads: ["Your hand", evName],
    percents: decision.options.map((option) => 100 * option.frequency),
    evs: decision.options.map((option) => option.ev_bb),
  }];
  const { percents, takenEvs } = meanPlay(range.rows);
  const whole = { heads: ["Range", evName], percents, evs: takenEvs.map((ev, action) => (percents[action] < 0.5 ? NaN : ev)) };

  const playsTable = (columns) => {
    const heads = columns.flatMap(({ heads }) => heads.map((text) => element("th", "number", text)));
    const body = labels.map((label, action) => {
      const figures = columns.flatMap(({ percents, evs }) => [percent(percents[action]), signed(evs[action])]);
      const name = element("td", "", swatch(action), capitalised(label));
      return element("tr", label === decision.action ? "chosen" : "", name, ...figures.map((figure) => element("td", "number", figure)));
    });
    return element("table", "range-plays", element("thead", "", element("tr", "", element("th"), ...heads)), element("tbody", "", ...body));
  };
  const suitsTable = (rows) => {
    const heads = labels.map((label, action) => element("th", "", swatch(action), capitalised(label)));
    const body = rows.map(([, combos, , percents, evs]) => {
      const figures = percents.map((share, action) => element("td", "", percent(share), " ", element("small", "", signed(evs[action]))));
      return element("tr", "", element("td", "", combos.join(" ")), ...figures);
    });
    return element("table", "range-combos", element("thead", "", element("tr", "", element("th", "", "By suit"), ...heads)), element("tbody", "", ...body));
  };
  const figures = (cell) => {
    const rows = cells[cell] ?? [];
    if (!rows.length) {
      const absent = cell === null ? "" : `${HAND_CLASSES[cell]} does not come this far. `;
      const note = `${absent}The range's EV for an action is that of the hands which take it.`;
      return [playsTable([...own, whole]), element("p", "range-note", note)];
    }
    const combos = rows.flatMap((row) => row[1]);
    const hand = { heads: [handName(cell, combos), evName], ...meanPlay(rows) };
    return [playsTable([...own, hand]), combos.length > 1 ? suitsTable(rows) : ""];
  };
  const describe = (cell, name) => {
    if (!cells[cell].length) return null;
    const { percents } = meanPlay(cells[cell]);
    const title = labels.flatMap((label, n) => (percents[n] >= 0.5 ? [`${label} ${percent(percents[n])}`] : []));
    const parts = percents.map((share, action) => [colours[action], share / 100]);
    return { parts, title: `${name}: ${title.join(", ")}`, marked: cell === range.own };
  };

  const weights = cells.map((rows) => sum(rows, (row) => row[2]));
  const estimate = decision.reference === "search" ? " Other hands than yours are estimated from a shorter search." : "";
  return gridWithFigures({ describe, weights, figures, note: `A fuller cell is a likelier hand. ${POINTING}${estimate}`, held, onHold });
}

/** What each of `opponents_json` may hold, one at a time. */
function opponentsView(opponents) {
  const [picker, shown] = [element("div", "opponents"), element("div")];
  const named = ({ name, position }) => (name === position ? name : `${position} · ${name}`);
  if (opponents.length) choices(picker, opponents.map(named), (chosen) => shown.replaceChildren(opponentRange(opponents[chosen])));
  return element("div", "", picker, shown);
}

function opponentRange({ position, width, rows }) {
  const count = ([, combos]) => combos.length ?? combos;
  const cells = HAND_CLASSES.map((_, cell) => rows.filter((row) => row[0] === cell));
  const weights = cells.map((own) => sum(own, (row) => count(row) * row[2]));
  const total = sum(weights, (weight) => weight);
  const share = (weight) => (weight / total < 0.0005 ? "under 0.1%" : `${((100 * weight) / total).toFixed(1)}%`);
  const describe = (cell, name) => (weights[cell] ? { parts: [["var(--gold)", 1]], title: `${name}: ${share(weights[cell])}` } : null);
  const figures = (cell) => {
    const said = (text) => element("p", "range-said", text);
    if (cell === null) return [said(`${position}'s range is as wide as ${percent(Math.max(100 * width, 1))} of all hands.`)];
    if (!weights[cell]) return [said(`${HAND_CLASSES[cell]} is not in ${position}'s range.`)];
    const bySuit = cells[cell].filter(([, combos]) => combos.length).sort((a, b) => b[2] - a[2]);
    const combos = bySuit.flatMap((row) => row[1]);
    const lines = bySuit.map((row) => element("tr", "", element("td", "", row[1].join(" ")), element("td", "", share(count(row) * row[2]))));
    return [
      said(`${handName(cell, combos)} is ${share(weights[cell])} of ${position}'s range.`),
      combos.length > 1 ? element("table", "range-combos", element("tbody", "", ...lines)) : "",
    ];
  };
  return gridWithFigures({ describe, weights, figures, note: `This is the range that the grade assumes, without the cards that you can see. ${POINTING}` });
}
