/* What a bot weighed at one decision, from a `Reasons` of holdem/reasons.py. */
const MADE_HANDS = ["high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house", "four of a kind", "straight flush"];
const HEAVIEST_DIGIT = 35;

const asPercent = (share) => `${Math.round(100 * share)}%`;

/** The reasons for `hand.actions[step]`, of a hand from `hand_json`. Null where none were kept. */
function reasonsPanel(hand, step) {
  const reasons = hand.reasons?.[step];
  if (!reasons) return null;
  const [seat, street, playedKind, paid, phrase] = hand.actions[step];
  const earlier = hand.actions.slice(0, step).filter(([, on, kind]) => on === street && kind !== KINDS.ante);
  const bet = earlier.reduce((chips, [by, , , added]) => chips + (by === seat ? added : 0), 0);
  const isOpened = street === 0 || earlier.some(([, , kind]) => kind === KINDS.raise);
  const words = ([kind, amount]) => {
    if (kind === KINDS.raise) return `${isOpened ? "raise to" : "bet"} ${formatChips(amount)}`;
    if (kind === KINDS.call) return amount > bet ? `call ${formatChips(amount - bet)}` : "check";
    return "fold";
  };
  const chosen = words(reasons.choice);
  const overruled = chosen !== words([playedKind, bet + paid]);
  const others = reasons.ranges.length > 1 ? `${reasons.ranges.length} ranges` : "range";
  return element(
    "div",
    "reasons",
    element("h4", "", `What ${hand.seats[seat][0]} weighed`),
    element("p", "", "Equity ", element("b", "", asPercent(reasons.equity)), ` against the ${others} below.`),
    overruled && element("p", "overruled", `The search chose to ${chosen}, but the bot’s own code ${phrase}.`),
    ...weighedMoves(reasons.moves, words, chosen),
    opponentRanges(reasons.ranges, hand),
  );
}

function weighedMoves(moves, words, chosen) {
  const line = (tag, first, ...numbers) => element("tr", "", element(tag, "", first), ...numbers.map((text) => element(tag, "number", text)));
  const rows = moves.map((move) => {
    const [, , value, rollouts, foldRate] = move;
    const chips = Math.round(value);
    const gain = `${chips > 0 ? "+" : chips < 0 ? "−" : ""}${formatChips(Math.abs(chips))}`;
    const row = line("td", words(move), gain, foldRate === null ? "" : asPercent(foldRate), rollouts ? formatChips(rollouts) : "");
    if (words(move) === chosen) row.setAttribute("aria-current", true);
    return row;
  });
  const meaning = moves.some(([, , , rollouts]) => rollouts)
    ? "Values are chips gained over giving up the pot, less a margin for risk. A move that fell behind got no more rollouts."
    : "It decided by its first estimates, with no rollouts. Values are chips gained over the first move.";
  const head = element("thead", "", line("th", "Move", "Value", "All fold", "Rollouts"));
  return [element("table", "", head, element("tbody", "", ...rows)), element("p", "muted", meaning)];
}

/** A button for each opponent, and the grid of one: at first, whoever's range is the narrowest. */
function opponentRanges(ranges, hand) {
  const [picker, grid, made] = [element("div"), element("div"), element("p", "muted")];
  const draw = ({ classes, made: shares }) => {
    drawRangeGrid(grid, (index, name) => {
      const weight = classes ? parseInt(classes[index], HEAVIEST_DIGIT + 1) / HEAVIEST_DIGIT : 1;
      return { parts: [["var(--call)", weight]], title: `${name}: ${asPercent(weight)} as likely as the likeliest hand` };
    });
    const held = shares.flatMap((share, category) => (share ? [`${MADE_HANDS[category]} ${share}%`] : []));
    made.textContent = held.length ? `Holds ${held.join(", ")}.` : "";
  };
  const ordered = ranges.toSorted((a, b) => a.width - b.width);
  const labels = ordered.map(({ seat, width }) => `${hand.seats[seat][0]} · ${asPercent(width)}`);
  if (ordered.length) choices(picker, labels, (chosen) => draw(ordered[chosen]));
  return element("div", "reasons-ranges", element("h4", "", "Ranges, and how wide each is"), picker, grid, made);
}
