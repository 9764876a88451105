/* The hero's results: filters, and the figures, charts and tables of whatever passes them. */
const ROWS_AT_A_TIME = 200;
const SMALL_FIELD = 18;
const FIELD_SHARES = [1, 5, 10, 15, 25, 50, 75, 100];
const ARRIVAL_STEP = 500;
const GROUPINGS = {
  "Buy-in": (row) => (row.price === null ? "unknown" : row.price ? money(row.currency, row.price) : "free"),
  Kind: (row) => row.kind,
  Month: (row) => row.started?.slice(0, 7) ?? "unknown",
  Room: (row) => row.room,
};

class Results {
  /** `onFilter(admits)` is told which games pass, each time that changes. */
  constructor({ figures, margins, tournaments, hands }, archive, onFilter) {
    Object.assign(this, { figures, margins, archive, onFilter, all: tournaments, hands: records(hands) });
    const heroes = sumCounts(tournaments.map(({ number }) => ({ [number]: 1 })));
    this.shared = new Set(tournaments.map(({ number }) => number).filter((number) => heroes[number] > 1));
    this.form = byId("filters");
    const byPrice = tournaments.toSorted((a, b) => a.currency.localeCompare(b.currency) || a.price - b.price);
    for (const [name, label] of [["price", "Buy-in"], ["kind", "Kind"], ["room", "Room"]]) {
      const values = new Set(byPrice.map(GROUPINGS[label]));
      for (const value of values) this.form.elements[name].add(new Option(value));
      this.form.elements[name].parentElement.hidden = name === "room" && values.size < 2;
    }
    this.inputs = [...this.form.querySelectorAll("input, select")];
    for (const input of this.inputs) input.value = remembered.get(input.name);
    this.form.addEventListener("input", () => this.filter());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", () => setTimeout(() => this.filter()));
    const box = byId("tournaments");
    box.addEventListener("scroll", () => box.scrollTop + 2 * box.clientHeight > box.scrollHeight && this.#extend());
    oneTabStop(box, "a");
    this.filter();
    choices(byId("luck-units"), ["Big blinds", "Chips"], (chosen) => this.#drawLuck((this.inChips = chosen === 1)), "luck");
    const groupings = Object.keys(GROUPINGS);
    choices(byId("groupings"), groupings, (chosen) => this.#drawGroups((this.grouping = groupings[chosen])), "by");
  }

  filter() {
    for (const { name, value } of this.inputs) remembered.set(name, value);
    const { since, until, price, kind, room } = Object.fromEntries(new FormData(this.form));
    this.rows = this.all.filter((row) => {
      const day = row.started?.slice(0, 10) ?? "";
      const dated = day >= since && (!until || (day && day <= until));
      return dated && [[price, "Buy-in"], [kind, "Kind"], [room, "Room"]].every(([value, by]) => !value || GROUPINGS[by](row) === value);
    });
    this.numbers = new Set(this.rows.map(({ number }) => number));
    const played = sumCounts(this.rows.map((row) => Object.fromEntries(Object.keys(row.money).map((name) => [name, 1]))));
    const currencies = Object.keys(played).sort().sort((a, b) => played[b] - played[a]);
    byId("currencies").hidden = currencies.length < 2;
    byId("no-results").hidden = this.rows.length > 0;
    byId("some-results").hidden = !this.rows.length;
    const counts = sumCounts(this.rows.map((row) => row.play));
    const draw = (chosen) => this.#drawHeadline(counts, this.#drawMoney(currencies[chosen]));
    choices(byId("currencies"), currencies, draw, "currency");

    this.#drawFigures("play", counts, counts.tournaments);
    this.#drawFigures("royale", counts, counts.royales);
    byId("own-knockouts").hidden = !counts.knockouts;
    this.#drawPlaces();
    this.#drawArrivals();
    this.#drawLuck();
    byId("tournaments").querySelector("tbody").replaceChildren();
    this.#extend();
    this.onFilter((game) => this.rows.length === this.all.length || this.numbers.has(game));
  }

  /** In the words of pages/results.py. `cash` are the counts of the currency in view. */
  #drawHeadline(play, cash) {
    const played = sumCounts(this.rows.filter((row) => row.player).map((row) => ({ [` ${row.player}`]: 1 + row.hands / 1e6 })));
    const [first = "The hero", ...others] = Object.keys(played).sort().sort((a, b) => played[b] - played[a]).map((key) => key.slice(1));
    const who = others.length ? `${first} and ${countOf(others.length, "other name")}` : first;
    const settled = cash.settled ?? 0;
    let [figure, tournaments] = ["", countOf(this.rows.length, "tournament")];
    if (this.currency !== undefined) {
      figure = `${estimateMark(this.figures.money.profit, cash)}${cash.profit >= 0.005 ? "+" : ""}${money(this.currency, cash.profit ?? 0)}`;
      if (settled < this.rows.length) tournaments = `${decimal(settled, 0)} of ${tournaments}`;
    } else if (play.seen) {
      figure = countOf(play.knockouts ?? 0, "knockout");
    }
    const unbroken = element("span", "", figure);
    unbroken.style.whiteSpace = "nowrap";
    const words = this.rows.length ? [`${who}: `, unbroken, figure && " in ", tournaments] : ["No tournament passes the filters"];
    const headline = document.querySelector("h1");
    headline.replaceChildren(...words);
    document.title = `felted: ${headline.textContent}`;
  }

  #show(id, shown) {
    byId(id).closest(".panel").hidden = !shown;
    return shown;
  }

  #drawFigures(group, counts, shown, extra = {}) {
    if (!this.#show(`${group}-figures`, shown)) return;
    const tile = (label, text, tone) => element("div", "", element("dt", "", label), element("dd", tone, text));
    const tiles = Object.entries(this.figures[group]).flatMap(([key, figure]) => {
      const value = figureValue(figure, counts);
      const tone = figure.top === "profit" && value ? (value > 0 ? "good" : "bad") : "";
      const own = value || !figure.optional ? [tile(figure.label, figureText(figure, counts, this.currency), tone)] : [];
      return extra[key] ? [...own, tile(...extra[key])] : own;
    });
    byId(`${group}-figures`).replaceChildren(...tiles);
  }

  /** Returns the counts in that currency. */
  #drawMoney(currency) {
    this.currency = currency;
    const sides = this.rows.map((row) => row.money[currency]).filter(Boolean);
    const counts = sumCounts([...sides, ...this.rows.map((row) => row.doubts[currency])]);
    const profit = running(sides.map((side) => side.profit ?? 0));
    const margin = roiMargin(counts, this.margins);
    this.#drawFigures("money", counts, sides.length, {
      roi: margin && ["Its 95% margin", `± ${decimal(100 * margin, 0)}%`],
      profitable: sides.length && ["Deepest downswing", estimateMark(this.figures.money.profit, counts) + money(currency, drawdown(profit))],
    });
    this.#drawGroups();
    if (!this.#show("profit-chart", sides.length)) return counts;
    const series = [["Profit", profit]];
    if (counts.bounties && !counts.unsplit) {
      series.push(["Without bounties", running(sides.map((side) => (side.profit ?? 0) - (side.bounties ?? 0)))]);
    }
    lineChart(byId("profit-chart"), series, {
      step: "tournament",
      label: "Profit over the tournaments",
      format: (value) => money(currency, value),
      tick: (value) => money(currency.length > 2 ? "" : currency, value, 0),
    });
    return counts;
  }

  /** Each place where the fields are small, and otherwise the share of the field. */
  #drawPlaces() {
    const placed = this.rows.filter((row) => row.place && row.entrants);
    if (!this.#show("places-chart", placed.length)) return;
    const field = placed.reduce((most, row) => Math.max(most, row.entrants), 0);
    const exact = field <= SMALL_FIELD;
    const tops = exact ? Array.from({ length: field }, (_, n) => n + 1) : FIELD_SHARES;
    const bucket = ({ place, entrants }) => tops.find((top) => (exact ? place : (100 * place) / entrants) <= top) ?? tops.at(-1);
    const bars = tops.map((top) => {
      const rows = placed.filter((row) => bucket(row) === top);
      return [exact ? `${top}` : `${top}%`, rows.length, exact && rows.some((row) => row.itm)];
    });
    byId("places-lede").textContent = exact
      ? "Tournaments by finishing place. Gold places won a prize."
      : "Tournaments by finishing place, as the top share of their field.";
    barChart(byId("places-chart"), bars, "Finishing places");
  }

  #drawArrivals() {
    const stacks = this.rows.map((row) => row.arrival_chips).filter(Boolean);
    if (!this.#show("arrivals-chart", stacks.length)) return;
    const bars = Array.from({ length: 9 }, (_, step) => [
      `${(step * ARRIVAL_STEP) / 1000}k${step === 8 ? "+" : ""}`,
      stacks.filter((chips) => Math.min(Math.floor(chips / ARRIVAL_STEP), 8) === step).length,
    ]);
    barChart(byId("arrivals-chart"), bars, "Chips on reaching the final table");
  }

  #drawLuck() {
    const hands = this.hands.filter(({ game }) => this.numbers.has(game));
    if (!this.#show("luck-chart", hands.length)) return;
    const line = (name) => running(hands.map((hand) => hand[name] / (this.inChips ? 1 : hand.big_blind)));
    const series = [["Won", line("net")], ["All-in expectation", line("expected")]];
    lineChart(byId("luck-chart"), series, { step: "hand", label: "Won, beside the all-in expectation" });
  }

  #drawGroups() {
    if (!this.grouping) return;
    const { money: cash, play } = this.figures;
    const columns = [play.tournaments, { ...cash.tournaments, label: "With a result" }, cash.buy_ins, cash.profit, cash.roi, cash.itm, play.average_place, play.knockouts_a_tournament];
    const rows = this.rows.filter((row) => !Object.keys(row.money).length || row.money[this.currency]);
    const ordered = this.grouping === "Buy-in" ? rows.toSorted((a, b) => a.price - b.price) : rows;
    const groups = new Map(ordered.map((row) => [GROUPINGS[this.grouping](row), []]));
    for (const row of ordered) groups.get(GROUPINGS[this.grouping](row)).push(row);
    const lines = [...groups].map(([name, group]) => {
      const counts = sumCounts(group.flatMap((row) => [row.play, row.money[this.currency], row.doubts[this.currency]]));
      const known = (figure) => Object.values(play).includes(figure) || "settled" in counts || "payout" in counts;
      const cells = columns.map((figure) => (known(figure) ? figureText(figure, counts, this.currency) : UNKNOWN));
      return element("tr", "", element("td", "", name), ...cells.map((text) => element("td", "number", text)));
    });
    const head = element("tr", "", element("th", "", this.grouping), ...columns.map(({ label }) => element("th", "number", label)));
    byId("groups").replaceChildren(element("thead", "", head), element("tbody", "", ...lines));
  }

  #extend() {
    const body = byId("tournaments").querySelector("tbody");
    const rows = this.rows.toReversed().slice(body.children.length, body.children.length + ROWS_AT_A_TIME);
    body.append(...rows.map((row) => this.#tournamentRow(row)));
  }

  #tournamentRow(row) {
    const cash = (name, currency = row.payout_currency) =>
      (row.estimates.includes(name) ? ABOUT : "") + money(currency, row[name]);
    const link = (text, data) => {
      if (!this.archive.games.has(row.number)) return text;
      const made = Object.assign(element("a", "", text), { href: "#hands" });
      Object.assign(made.dataset, data);
      return made;
    };
    const ticket = row.tickets ? ` + ticket${row.ticket === null ? "" : ` (${cash("ticket")})`}` : "";
    const place = row.place ? `${formatChips(row.place)}${row.entrants ? ` of ${formatChips(row.entrants)}` : ""}` : UNKNOWN;
    const knockouts = row.knockouts ? link(`${row.knockouts}`, { hands: "Your knockouts", id: row.game }) : 0;
    const counts = row.hands ? [knockouts, row.paid_knockouts, row.rush_knockouts, row.attempts] : Array(4).fill(UNKNOWN);
    const remarks = [this.shared.has(row.number) && row.player, row.disagreements.length && "the files disagree"]
      .filter(Boolean)
      .map((text) => element("small", "", text));
    const numbers = (cells) => cells.map((cell) => element("td", "number", cell));
    return element(
      "tr",
      "",
      element("td", "", link(row.game, { hands: "Whole game", game: row.number }), element("small", "", row.started?.slice(0, 16))),
      Object.assign(element("td", "title", row.title || row.room, ...remarks), { title: [row.title, ...row.disagreements].join("\n") }),
      ...numbers([cash("buy_in", row.currency), place, cash("prize"), cash("bounties"), cash("payout") + ticket]),
      element("td", `number ${row.profit > 0 ? "good" : ""}`, cash("profit", row.currency)),
      ...numbers(counts),
    );
  }
}
