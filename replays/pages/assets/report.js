const byId = (id) => document.getElementById(id);

function drawRanges(panel, { ranges }) {
  const [grid, pointed] = [panel.querySelector(".grid"), panel.querySelector(".pointed")];
  if (!grid) return;
  const draw = (usages) => {
    const describe = (index, name) => {
      if (!usages[index]) return null;
      const [dealt, played, raised] = usages[index];
      return {
        parts: [["var(--raise)", raised / dealt], ["var(--call)", (played - raised) / dealt]],
        title: `${name}: played ${played} of ${dealt}, raised ${raised}`,
      };
    };
    drawRangeGrid(grid, describe, (index, name) => {
      pointed.textContent = describe(index, name)?.title ?? `${name}: never seen`;
    });
  };
  if (!ranges.length) return draw([]);
  const labels = ranges.map(([position]) => position);
  choices(panel.querySelector(".positions"), labels, (chosen) => draw(ranges[chosen][1]), "position");
}

/** Returns a function that shows the nth player. */
function setUpPlayers(players, onChoose) {
  const [picker, panels] = [byId("profile-picker"), document.querySelectorAll(".profile")];
  const choose = choices(picker, players.map(({ name }) => name), (chosen) => {
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    drawRanges(panels[chosen], players[chosen]);
    onChoose(players[chosen]);
  }, "player");
  oneTabStop(picker, "button", { onMove: (button) => button.click() });
  return choose;
}

/** Every box that may scroll is a tab stop, where the arrow keys scroll it. */
function makeScrollable(box) {
  const heading = box.closest(".panel").querySelector("h3") ?? box.closest("section").querySelector("h2");
  box.tabIndex = 0;
  if (!box.matches("ul")) box.setAttribute("role", "group");
  box.ariaLabel = `${heading.textContent}. The arrow keys scroll this.`;
}

/** Each contestant's mean and its interval, on one scale. */
function drawIntervals(cells) {
  const ends = cells.map(({ dataset: { mean, margin } }) => [-1, 0, 1].map((side) => Number(mean) + side * margin));
  const scale = scaleAround(Math.max(Math.min(...ends.flat()), 0), Math.max(...ends.flat()), 5);
  const placed = (tag, value, text) => {
    const made = element(tag, "", text);
    made.style.left = `${100 * scale.at(value)}%`;
    return made;
  };
  byId("interval-ticks").append(...scale.ticks.map((tick) => placed("span", tick, formatChips(tick))));
  ends.forEach(([low, mean, high], row) => {
    const span = placed("i", low);
    span.style.right = `${100 - 100 * scale.at(high)}%`;
    cells[row].append(...scale.ticks.map((tick) => placed("s", tick)), span, placed("b", mean));
  });
}

function setUpReport(report) {
  const [archive, asked] = [new Archive(report.archive), new URLSearchParams(location.search)];
  const browser = archive.hands.size ? new HandBrowser(archive, report.players, () => places.leave("hands")) : null;
  const tell = (change) => browser?.change(change);
  if (report.results) new Results(report.results, archive, (admits) => tell({ admits }));
  const choosePlayer = report.players.length ? setUpPlayers(report.players, (player) => tell({ player })) : () => {};
  if (report.meanChips.length) {
    drawIntervals([...document.querySelectorAll("[data-mean]")]);
    lineChart(byId("mean-chips"), report.meanChips, { step: "round", height: 300, label: "Mean chips over the rounds" });
  }
  for (const cards of document.querySelectorAll("[data-cards]")) cards.append(cardRow(cards.dataset.cards));
  for (const list of document.querySelectorAll(".links")) oneTabStop(list, "a");
  document.querySelectorAll(".scrolls, .failures").forEach(makeScrollable);
  browser?.restore(asked);

  const places = new Places([...HAND_PARAMETERS, "player", "position"], (earlier) => {
    choosePlayer(Math.max(report.players.findIndex(({ name }) => name === earlier.get("player")), 0));
    browser?.restore(earlier);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-hands], [data-profile]");
    if (!link) return;
    event.preventDefault();
    places.leave(link.dataset.hands ? "hands" : "scouting");
    if (link.dataset.hands) return browser.follow(link.dataset);
    choosePlayer(Number(link.dataset.profile));
    byId("profile-picker").querySelector("[aria-pressed=true]").focus({ preventScroll: true });
    byId("scouting").scrollIntoView();
  });
  return archive;
}

const ready = unpack(REPORT).then(setUpReport);
