const DAYS_SHOWN = 30;

/** Accuracy by day and by kind of spot, the weakest first, from `/api/progress`. */
function progressView({ days, spots, mistakes, due, stale, file }) {
  const share = ({ decisions, accurate }) => accurate / (decisions || 1);
  const percent = (tally) => `${Math.round(100 * share(tally))}%`;
  const bar = (tally) => {
    const node = element("i");
    node.style.setProperty("--share", share(tally));
    return node;
  };
  const columns = Object.entries(days).slice(-DAYS_SHOWN).map(([day, tally]) => {
    const title = `${day}: ${percent(tally)} of ${tally.decisions}`;
    const column = element("div", "day", element("b", "", percent(tally)), bar(tally), element("span", "muted", day.slice(5)));
    return Object.assign(column, { title, ariaLabel: title, role: "img" });
  });
  const rows = Object.entries(spots).sort(([, a], [, b]) => share(a) - share(b)).map(([spot, tally]) => {
    const figure = element("td", "number", `${percent(tally)} of ${tally.decisions}`);
    return element("tr", "", element("td", "", capitalised(spot)), element("td", "bar-cell", bar(tally)), figure);
  });
  const charts = [
    element("h4", "", "Accuracy by day"),
    element("div", "days", ...columns),
    element("h4", "", "By kind of spot"),
    element("table", "spots", element("tbody", "", ...rows)),
  ];
  const note = `Mistakes to repeat: ${mistakes}, with ${due} due now.${stale ? ` ${stale} of them have yet to be graded again.` : ""}${file ? ` Saved in ${file}.` : ""}`;
  requestAnimationFrame(() => columns.at(-1)?.scrollIntoView({ block: "nearest" }));
  return element("div", "", ...(rows.length ? charts : [element("p", "", "Answer a spot, and it shows here.")]), element("p", "range-note", note));
}
