/* Unpacks what replays/pages/archive.py packed. */
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function records(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, columns[name][row]])));
}

/** `action_phrases` of narrative.py, which it would take too much room to send. */
function withPhrases(seats, actions) {
  const behind = seats.map(([, stack]) => stack);
  const streets = STREET_NAMES.map((_, street) => ({ opened: street === 0, bets: seats.map(() => 0) }));
  return actions.map(([seat, street, kind, paid]) => {
    const now = streets[street];
    if (kind !== KINDS.ante) now.bets[seat] += paid;
    const [added, total] = [paid, now.bets[seat]].map(formatChips);
    const bet = `${now.opened ? "raises to" : "bets"} ${total}`;
    const posts = ["ante", "small blind", "big blind"].map((name) => `posts ${name} ${added}`);
    const phrase = ["folds", paid ? `calls ${added}` : "checks", bet, ...posts][kind];
    now.opened ||= kind === KINDS.raise;
    behind[seat] -= paid;
    return [seat, street, kind, paid, paid && !behind[seat] ? `${phrase}, all-in` : phrase];
  });
}

const BOUNTY_WORDS = { paid: "paid a bounty", rush: "in the rush, unpaid", unpaid: "paid no bounty" };

class Archive {
  constructor({ games, hands, seats, actions, pots, showdowns, knockouts, blinded, reasons }) {
    this.columns = { seats, actions };
    this.games = new Map(records(games).map((game) => [game.number, { ...game, hands: [] }]));
    this.hands = new Map();
    const spans = ({ first }) => {
      const starts = [...first.keys()].filter((row) => first[row]);
      return starts.map((start, place) => [start, starts[place + 1] ?? first.length]);
    };
    const [seatRows, actionRows] = [spans(seats), spans(actions)];
    records(hands).forEach((hand, place) => {
      const rows = { seatRows: seatRows[place], actionRows: actionRows[place] };
      Object.assign(hand, rows, { game: this.games.get(hand.game), pots: [], made: {}, exits: [], reasons: [] });
      hand.game.hands.push(hand);
      this.hands.set(hand.number, hand);
    });
    for (const game of this.games.values()) game.hands.sort((a, b) => a.place - b.place);
    for (const { hand, name, chips, winners } of records(pots)) {
      this.hands.get(hand).pots.push([name, chips, winners.split(" ").map(Number)]);
    }
    for (const { hand, seat, made } of records(showdowns)) this.hands.get(hand).made[seat] = made;
    for (const { hand, victim, winners, worth, amount } of records(knockouts)) {
      const { exits, game } = this.hands.get(hand);
      const bounty = amount ? `paid ${money(game.currency, amount)}` : BOUNTY_WORDS[worth];
      exits.push({ victim, by: JSON.parse(winners), bounty });
    }
    for (const { hand, step, json } of records(reasons)) this.hands.get(hand).reasons.push([step, json]);
    // The blinds take a player between rounds, so that is told at the end of the round before.
    for (const { game, round, victim } of records(blinded)) {
      this.games.get(game)?.hands.find(({ id }) => Number(id) === round - 1)?.exits.push({ victim, by: [] });
    }
  }

  seatColumn(hand, name) {
    return this.columns.seats[name].slice(...hand.seatRows);
  }

  /** Each seat's payout less what it put in. */
  nets(hand) {
    const { seat, paid } = this.columns.actions;
    const nets = this.seatColumn(hand, "payout");
    for (let row = hand.actionRows[0]; row < hand.actionRows[1]; row++) nets[seat[row]] -= paid[row];
    return nets;
  }

  /** The hand as `hand_json` gives it. */
  forViewer(hand) {
    const [names, stacks, holes, payouts] = ["player", "stack", "hole", "payout"].map((name) => this.seatColumn(hand, name));
    const seats = names.map((name, seat) => [name, stacks[seat], holes[seat]]);
    const moves = ["seat", "street", "kind", "paid"].map((name) => this.columns.actions[name].slice(...hand.actionRows));
    const actions = withPhrases(seats, moves[0].map((_, step) => moves.map((column) => column[step])));
    const seatsOf = (players) => players.map((name) => names.indexOf(name)).sort((a, b) => a - b);
    const knockouts = hand.exits.filter(({ by }) => by.length).map(({ victim, by }) => [names.indexOf(victim), seatsOf(by)]);
    const aftermath = hand.exits.flatMap(({ victim, by, bounty }) => {
      if (!by.length) return [`${victim} cannot pay the next blind, and is out.`];
      return bounty ? [`The knockout of ${victim} ${bounty.startsWith("paid") ? "" : "was "}${bounty}.`] : [];
    });
    const reasons = Object.fromEntries(hand.reasons.map(([step, json]) => [step, JSON.parse(json)]));
    const { id, button, big_blind, board, pots, made } = hand;
    return { game: hand.game.id, id, button, big_blind, board, seats, actions, aftermath, result: { payouts, pots, made, knockouts }, reasons };
  }
}
