const STREET_NAMES = ["Preflop", "Flop", "Turn", "River"];
const BOARD_SIZES = [0, 3, 4, 5];
const KINDS = { fold: 0, call: 1, raise: 2, ante: 3 };
const UNCALLED = "uncalled";

/**
 * Every moment of a hand from `hand_json`: the blinds, each action and card, and each pot. The stacks
 * and the `pot` always add up to the same chips. Once the betting is over, `piles` divides the pot.
 */
function handFrames(hand) {
  const names = hand.seats.map(([name]) => name);
  const listed = (seats) => seats.map((seat) => names[seat]).join(" and ");
  const now = {
    stacks: hand.seats.map(([, stack]) => stack),
    bets: names.map(() => 0),
    folded: names.map(() => false),
    street: 0,
    pot: 0,
    actionsDone: 0,
  };
  const frames = [];
  const snap = (caption, extra) => frames.push({ ...structuredClone(now), caption, ...extra });
  const dealTo = (street) => {
    while (now.street < street) {
      now.street += 1;
      now.bets.fill(0);
      snap(`${STREET_NAMES[now.street]}.`);
    }
  };

  hand.actions.forEach(([seat, street, kind, paid, phrase], index) => {
    dealTo(street);
    now.actionsDone += 1;
    now.stacks[seat] -= paid;
    now.pot += paid;
    if (kind !== KINDS.ante) now.bets[seat] += paid;
    if (kind === KINDS.fold) now.folded[seat] = true;
    if (kind < KINDS.ante) {
      snap(`${names[seat]} ${phrase}.`, { acting: seat, status: { [seat]: phrase } });
    } else if (!(hand.actions[index + 1]?.[2] >= KINDS.ante)) {
      snap(`The blinds are in. The big blind is ${formatChips(hand.big_blind)}.`);
    }
  });
  const pay = (seat, chips) => {
    now.stacks[seat] += chips;
    now.pot -= chips;
    owed[seat] -= chips;
  };
  const { payouts = [], pots = [], made, knockouts } = hand.result ?? {};
  const [owed, sentences] = [[...payouts], []];
  const won = pots.filter(([name]) => name !== UNCALLED);
  for (const [, amount, [seat]] of pots.filter(([name]) => name === UNCALLED)) {
    pay(seat, amount);
    now.bets[seat] = Math.max(now.bets[seat] - amount, 0);
    sentences.push(`${names[seat]} takes back ${formatChips(amount)}, which nobody called.`);
    snap(sentences.at(-1), { status: { [seat]: `takes back ${formatChips(amount)}` } });
  }
  dealTo(BOARD_SIZES.indexOf(hand.board.length / 2));
  if (!frames.length) snap("");
  if (!hand.result) return frames;

  now.bets.fill(0);
  const piles = (unpaid) => {
    const odd = now.pot - unpaid.reduce((chips, [, amount]) => chips + amount, 0);
    return [...unpaid.map(([name, amount]) => [name, amount]), ...(odd ? [["odd chips", odd]] : [])];
  };
  won.forEach(([name, amount, winners], place) => {
    const verb = winners.length > 1 ? "split" : "wins";
    sentences.push(`${listed(winners)} ${verb} ${name.startsWith("side") ? "" : "the "}${name} (${formatChips(amount)}).`);
    snap(sentences.at(-1), { winners, status: made, piles: piles(won.slice(place)) });
    // Odd chips and a hi/lo split make shares unequal, so a winner's last pot pays all that is owed.
    const goingOn = winners.filter((seat) => won[place + 1]?.[2].includes(seat));
    const done = winners.filter((seat) => !goingOn.includes(seat));
    const rest = Math.max(amount - done.reduce((chips, seat) => chips + owed[seat], 0), 0);
    for (const seat of done) pay(seat, owed[seat]);
    for (const seat of goingOn) pay(seat, Math.min(Math.floor(rest / goingOn.length), owed[seat]));
  });
  owed.forEach((chips, seat) => pay(seat, chips));
  if (now.pot) sentences.push(`Nobody is paid the ${now.pot > 1 ? `${formatChips(now.pot)} odd chips` : "odd chip"}.`);
  const out = knockouts.map(([victim]) => victim);
  const verdicts = knockouts.map(
    ([victim, by]) => `${listed(by)} ${by.length > 1 ? "knock" : "knocks"} out ${names[victim]}.`,
  );
  snap([...sentences, ...verdicts, ...(hand.aftermath ?? [])].join(" "), {
    winners: won.flatMap(([, , winners]) => winners),
    status: { ...made, ...Object.fromEntries(out.map((seat) => [seat, "knocked out"])) },
    piles: piles([]),
    out,
  });
  return frames;
}

/** Keeps a box from shrinking, which at the foot of a page would move what is above it. */
function holdHeight(box) {
  box.style.minHeight = `${box.offsetHeight}px`;
}

/** A poker table in `host`, with buttons, a slider and arrow keys for stepping through a hand. */
class HandViewer {
  /**
   * With `controls: false` there is only the table. `onStep(frame)` follows every move, and
   * `onEdge(direction)` a step back from the first frame (-1) or on from the last (1). The element
   * `reasons` shows what a bot weighed, at each of its actions that has a record.
   */
  constructor(host, { controls = true, reasons = null, onStep = () => {}, onEdge = () => {} } = {}) {
    Object.assign(this, { host, reasons, onStep });
    this.table = element("div", "viewer-table");
    this.caption = element("p", "viewer-caption");
    this.caption.setAttribute("aria-live", "polite");
    this.slider = Object.assign(element("input"), { type: "range", min: 0, ariaLabel: "Step" });
    this.slider.addEventListener("input", () => this.goTo(Number(this.slider.value)));
    const by = (steps) => (this.frames?.[this.step + steps] ? this.goTo(this.step + steps) : onEdge(steps));
    const moves = {
      Home: ["Start", () => this.goTo(0)],
      ArrowLeft: ["‹ Back", () => by(-1)],
      ArrowRight: ["Next ›", () => by(1)],
      End: ["Result", () => this.goTo(Infinity)],
    };
    const buttons = Object.values(moves).map(([label, onclick]) =>
      Object.assign(element("button", "", label), { onclick }),
    );
    host.classList.add("viewer");
    host.replaceChildren(this.table);
    if (!controls) return;
    // The caption's length varies, so it comes after the buttons, which then stay under the thumb.
    host.append(element("div", "viewer-controls", ...buttons, this.slider), this.caption);
    host.tabIndex = 0;
    host.setAttribute("role", "group");
    host.ariaLabel = "The hand. Left and right step through it.";
    // Left and right work from anywhere that has no use of its own for them, while the table shows.
    document.addEventListener("keydown", (event) => {
      const { top, bottom } = host.getBoundingClientRect();
      const typing = event.target.matches("textarea, input:not([type=checkbox], [type=radio])");
      const scrolling = event.target.matches(".scrolls") && event.target.scrollWidth > event.target.clientWidth;
      const near = bottom > 0 && top < 2 * innerHeight;
      const free = event.key.startsWith("Arrow") && !typing && !scrolling && near;
      const plain = !(event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
      if (!(moves[event.key] && this.frames && plain && (free || host.contains(event.target)))) return;
      event.preventDefault();
      moves[event.key][1]();
    });
  }

  /**
   * Shows a hand with seat `bottom` nearest, at `step` (Infinity for the last one). `tags` has a few
   * words for some seats, such as a bounty. With `hidden`, the others' cards lie face down until the
   * betting is over.
   */
  show(hand, { bottom = 0, step = 0, tags = {}, hidden = false } = {}) {
    Object.assign(this, { hand, bottom, tags, hidden, frames: handFrames(hand) });
    this.slider.max = this.frames.length - 1;
    this.goTo(step);
  }

  /** Goes to the moment when the player of `actions[index]` is about to act. */
  goToAction(index) {
    this.goTo(this.frames.findLastIndex((frame) => frame.actionsDone <= index));
  }

  goTo(step) {
    if (!this.frames) return;
    this.slider.value = this.step = Math.max(0, Math.min(step, this.frames.length - 1));
    const frame = this.frames[this.step];
    const board = this.hand.board.slice(0, 2 * BOARD_SIZES[frame.street]).padEnd(10, ".");
    const piles = (frame.piles ?? [["pot", frame.pot]]).map(([name, chips]) =>
      element("span", "", `${name[0].toUpperCase()}${name.slice(1)}${/\d$/.test(name) ? ":" : ""} `, element("b", "", formatChips(chips))),
    );
    const dealtIn = [...this.hand.seats.keys()].filter((seat) => this.hand.seats[seat][1] > 0);
    const first = Math.max(0, dealtIn.indexOf(this.bottom));
    this.table.replaceChildren(
      element("div", "viewer-felt"),
      element("div", "viewer-middle", cardRow(board), element("div", "viewer-pot", ...piles)),
      ...dealtIn.flatMap((seat, place) => this.#seat(frame, seat, (place - first) / dealtIn.length)),
    );
    this.caption.textContent = frame.caption;
    if (this.caption.offsetHeight) holdHeight(this.caption);
    if (this.reasons?.contains(document.activeElement)) this.host.focus({ preventScroll: true });
    this.reasons?.replaceChildren((frame.acting !== undefined && reasonsPanel(this.hand, frame.actionsDone - 1)) || "");
    this.onStep(frame);
  }

  /** A seat and its bet, `turn` of the way clockwise from the bottom of the table. */
  #seat(frame, seat, turn) {
    // Pushing the circle towards a square spreads the seats evenly round the long table.
    const bulge = (value) => Math.sign(value) * Math.abs(value) ** 0.8;
    const [x, y] = [bulge(-Math.sin(2 * Math.PI * turn)), bulge(Math.cos(2 * Math.PI * turn))];
    const placed = (node, across, down) => {
      Object.assign(node.style, { left: `${50 + across * x}%`, top: `${50 + down * y}%` });
      return node;
    };
    const [name, , hole] = this.hand.seats[seat];
    const chips = frame.stacks[seat] || frame.out ? formatChips(frame.stacks[seat]) : "all-in";
    const plate = element(
      "div",
      "viewer-plate",
      element("div", "viewer-name", name),
      element("div", "viewer-stack", chips),
      this.tags[seat] && element("div", "viewer-tag", this.tags[seat]),
      seat === this.hand.button && element("span", "viewer-button", "D"),
    );
    const status = element("div", "viewer-status", frame.status?.[seat]);
    const isOver = frame.actionsDone === this.hand.actions.length && frame.acting === undefined;
    const faceUp = !this.hidden || seat === this.bottom || isOver;
    const node = element("div", "viewer-seat", cardRow((faceUp && hole) || "????"), plate, status);
    node.classList.toggle("folded", frame.folded[seat]);
    node.classList.toggle("acting", frame.acting === seat);
    node.classList.toggle("winner", frame.winners?.includes(seat) ?? false);
    node.classList.toggle("out", frame.out?.includes(seat) ?? false);
    const bet = element("div", "viewer-bet", formatChips(frame.bets[seat]));
    return [placed(node, 40, 39), ...(frame.bets[seat] ? [placed(bet, 26, 21)] : [])];
  }
}
