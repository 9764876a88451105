const RAISE_COLOURS = ["#f0b65f", "#e8954a", "#dd7440", "#cb553d", "#b5405a", "#96427f"];
const ALL_IN_COLOUR = "#7c58b5";

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const badge = (verdict) => element("span", `badge ${verdict}`, verdict);
const signed = (ev) => (Math.abs(ev) < 0.005 ? "0.00" : (ev > 0 ? "+" : "−") + Math.abs(ev).toFixed(2));

/** A colour for each action's label: grey folds, green calls, and warmer for larger raises. */
function actionColours(labels) {
  const raises = labels.filter((label) => /^(bet|raise)/.test(label));
  return labels.map((label) => {
    if (label === "fold") return "var(--fold)";
    if (label.startsWith("all-in")) return ALL_IN_COLOUR;
    if (!raises.includes(label)) return "var(--call)";
    const step = raises.length > 3 ? 1 : 2;
    return RAISE_COLOURS[Math.min(step * raises.indexOf(label) + step - 1, RAISE_COLOURS.length - 1)];
  });
}

/** The verdict and its sentence, then the reference that gave it. */
function verdictCard(decision) {
  const chosen = `You chose ${decision.action}. Graded by ${REFERENCES[decision.reference]}, counting ${decision.counted}.`;
  const word = element("b", "", decision.verdict);
  return [
    element("div", `verdict ${decision.verdict}`, word, element("p", "", decision.insight)),
    element("p", "reference", chosen),
  ];
}

function whyList(reasons) {
  const parts = reasons.flatMap(({ topic, text }) => [element("dt", "", topic), element("dd", "", text)]);
  return element("dl", "why", ...parts);
}

/** The weighted mean play of some rows of `range_json`. */
function meanPlay(rows) {
  const weight = rows.reduce((sum, row) => sum + row[2], 0);
  const mean = (column) =>
    rows[0][column].map((_, action) =>
      rows.reduce((sum, row) => sum + (row[2] * row[column][action]) / weight, 0),
    );
  return { weight, percents: mean(3), evs: mean(4) };
}

/** The 13×13 grid, over a table that follows the pointer. A cell is as full as it is likely. */
function rangeView(decision, range, evName = "EV, bb") {
  const labels = decision.options.map((option) => option.action);
  const colours = actionColours(labels);
  const cells = HAND_CLASSES.map((_, cell) => range.rows.filter((row) => row[0] === cell));
  const own = range.own === null ? null : {
    percents: decision.options.map((option) => 100 * option.frequency),
    evs: decision.options.map((option) => option.ev_bb),
  };
  const whole = meanPlay(range.rows);
  const [grid, plays] = [element("div"), element("div", "scrolls")];
  const percent = (share) => `${Math.round(share)}%`;

  const point = (cell) => {
    const rows = cells[cell] ?? [];
    const [name, other] = rows.length ? [HAND_CLASSES[cell], meanPlay(rows)] : ["Range", whole];
    const heads = [...(own ? ["Your hand", evName] : []), name, evName].map((text) => element("th", "number", text));
    const body = labels.map((label, action) => {
      const swatch = element("i", "swatch");
      swatch.style.background = colours[action];
      const figures = [own, other].filter(Boolean).flatMap((play) => [percent(play.percents[action]), signed(play.evs[action])]);
      return element(
        "tr",
        label === decision.action ? "chosen" : "",
        element("td", "", swatch, capitalised(label)),
        ...figures.map((figure) => element("td", "number", figure)),
      );
    });
    const suits = (rows.length > 1 ? rows : []).map(([, combos, , percents, evs]) =>
      element(
        "tr",
        "",
        element("td", "", combos.join(" ")),
        ...percents.map((share, action) => element("td", "number", `${share}% ${signed(evs[action])}`)),
      ),
    );
    const suitHeads = ["By suit", ...labels].map((text, n) => element("th", n ? "number" : "", text));
    plays.replaceChildren(
      element("table", "range-plays", element("thead", "", element("tr", "", element("th"), ...heads)), element("tbody", "", ...body)),
      suits.length ? element("table", "range-plays range-combos", element("tr", "", ...suitHeads), ...suits) : "",
    );
  };

  drawRangeGrid(
    grid,
    (cell, name) => {
      if (!cells[cell].length) return null;
      const { percents } = meanPlay(cells[cell]);
      const title = labels.flatMap((label, n) => (percents[n] >= 0.5 ? [`${label} ${percent(percents[n])}`] : []));
      const parts = percents.map((share, action) => [colours[action], share / 100]);
      return { parts, title: `${name}: ${title.join(", ")}`, marked: cell === range.own };
    },
    point,
  );
  const held = cells.map((rows, cell) => {
    const dealt = { s: 4, o: 12 }[HAND_CLASSES[cell][2]] ?? 6;
    return rows.reduce((sum, row) => sum + row[2], 0) / dealt;
  });
  [...grid.children].forEach((node, cell) => {
    node.style.setProperty("--held", `${Math.max(15, 100 * Math.sqrt(held[cell] / Math.max(...held)))}%`);
  });
  point(null);
  const estimate = decision.reference === "search" ? " Other hands than yours are estimated from a shorter search." : "";
  const note = `A fuller cell is a likelier hand. Point at one, or use the arrow keys, for its figures.${estimate}`;
  const view = element("div", "range-view", grid, plays, element("p", "range-note", note));
  view.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  return view;
}
