const RAISE_COLOURS = ["#f0b65f", "#e8954a", "#dd7440", "#cb553d", "#b5405a", "#96427f"];
const ALL_IN_COLOUR = "#7c58b5";

const NOT_GRADED = "UNGRADED";
const STUDIES = { why: "Ask why", range: "Range view", opponents: "Their ranges" };

/** A decision that was not graded has a `reason` in place of a verdict. */
const verdictOf = (decision) => decision.verdict ?? NOT_GRADED;
const verdictWord = (decision) => decision.verdict ?? "NOT GRADED";
const evName = (decision) => (decision.counted === "money" ? "EV, bb's worth" : "EV, bb");

function signed(ev) {
  if (Number.isNaN(ev)) return "–";
  return Math.abs(ev) < 0.005 ? "0.00" : (ev > 0 ? "+" : "−") + Math.abs(ev).toFixed(2);
}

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
  const basis = decision.verdict
    ? `Graded by ${REFERENCES[decision.reference]}, counting ${decision.counted}.`
    : "It is left out of the accuracy.";
  const sentence = element("p", "", decision.insight ?? capitalised(decision.reason));
  return [
    element("div", `verdict ${verdictOf(decision)}`, element("b", "", verdictWord(decision)), sentence),
    element("p", "reference", `You chose ${decision.action}. ${basis}`),
  ];
}

function whyList(reasons) {
  const parts = reasons.flatMap(({ topic, text }) => [element("dt", "", topic), element("dd", "", text)]);
  return element("dl", "why", ...parts);
}
