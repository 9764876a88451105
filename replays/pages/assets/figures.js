/* Numbers in words, as replays/reports/wording.py writes them, and the figures of totals.py. */
const [UNKNOWN, ABOUT] = ["–", "≈\u00a0"];

function decimal(value, digits) {
  const text = Math.abs(value).toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

function money(currency, amount, digits = 2) {
  if (amount === null) return UNKNOWN;
  const [, minus, number] = decimal(amount, digits).match(/(−?)(.*)/);
  return /^\p{L}+$/u.test(currency) ? `${minus}${number} ${currency}` : `${minus}${currency}${number}`;
}

function sumCounts(many) {
  const total = {};
  for (const counts of many) {
    for (const name in counts) total[name] = (total[name] ?? 0) + counts[name];
  }
  return total;
}

const countOf = (count, noun) => `${decimal(count, 0)} ${noun}${count === 1 ? "" : "s"}`;

const estimateMark = (figure, counts) => (figure.rests_on.some((name) => counts[`estimated ${name}`]) ? ABOUT : "");

function figureValue({ top, bottom, needs }, counts) {
  if (needs && !counts[needs]) return null;
  if (!bottom) return counts[top] ?? 0;
  return counts[bottom] ? (counts[top] ?? 0) / counts[bottom] : null;
}

function figureText(figure, counts, currency) {
  const value = figureValue(figure, counts);
  if (value === null) return UNKNOWN;
  const mark = estimateMark(figure, counts);
  if (figure.unit === "money") return mark + money(currency, value);
  if (figure.unit === "rate") return `${mark}${decimal(100 * value, 1)}%`;
  return mark + decimal(value, figure.unit === "mean" && value < 100 ? 2 : 0);
}

/** `margins` has what multiplies a standard error, for each number of tournaments that is enough. */
function roiMargin(counts, margins) {
  const { settled = 0, buy_in: cost, profit = 0, both = 0 } = counts;
  if (!margins[settled] || !cost) return null;
  const roi = profit / cost;
  const squares = (counts["profit²"] ?? 0) - 2 * roi * both + roi ** 2 * counts["cost²"];
  return (margins[settled] * Math.sqrt((Math.max(squares, 0) * settled) / (settled - 1))) / cost;
}

/** 0, and then the sum after each value. */
function running(values) {
  let sum = 0;
  return [0, ...values.map((value) => (sum += value))];
}

function drawdown(line) {
  let peak = 0;
  return line.reduce((deepest, now) => Math.max(deepest, (peak = Math.max(peak, now)) - now), 0);
}
