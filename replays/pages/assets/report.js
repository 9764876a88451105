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

function setUpPlayers(players, onChoose) {
  const [picker, panels] = [byId("profile-picker"), document.querySelectorAll(".profile")];
  const choose = choices(picker, players.map(({ name }) => name), (chosen) => {
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    drawRanges(panels[chosen], players[chosen]);
    onChoose(players[chosen]);
  }, "player");
  oneTabStop(picker, "button", { onMove: (button) => button.click() });
  for (const link of document.querySelectorAll("[data-profile]")) {
    link.addEventListener("click", () => choose(Number(link.dataset.profile)));
  }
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
  const archive = new Archive(report.archive);
  const browser = archive.hands.size ? new HandBrowser(archive, report.players) : null;
  const tell = (change) => {
    if (!browser) return;
    Object.assign(browser, change);
    browser.refill();
  };
  if (report.results) new Results(report.results, archive, (admits) => tell({ admits }));
  if (report.players.length) setUpPlayers(report.players, (player) => tell({ player }));
  if (report.meanChips.length) {
    drawIntervals([...document.querySelectorAll("[data-mean]")]);
    lineChart(byId("mean-chips"), report.meanChips, { step: "round", height: 300, label: "Mean chips over the rounds" });
  }
  for (const cards of document.querySelectorAll("[data-cards]")) cards.append(cardRow(cards.dataset.cards));
  for (const list of document.querySelectorAll(".links")) oneTabStop(list, "a");
  browser?.start();
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-hands]");
    if (!link) return;
    event.preventDefault();
    browser.follow(link.dataset);
  });
  return archive;
}

// The page grows as it is drawn, so the browser cannot find its own place again after a reload.
history.scrollRestoration = "manual";
addEventListener("beforeunload", () => history.replaceState({ scrollY }, ""));
const place = history.state?.scrollY;
const ready = unpack(REPORT).then((report) => {
  const archive = setUpReport(report);
  if (place) scrollTo(0, place);
  else byId(location.hash.slice(1))?.scrollIntoView();
  return archive;
});
