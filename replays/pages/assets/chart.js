/* Line and bar charts, drawn at the width of their host so that their text keeps its size. */
const CHART_MARGIN = { left: 58, right: 12, top: 16, bottom: 24 };

/** Round ticks around a range, and `at(value)`, which runs from 0 to 1 along them. */
function scaleAround(low, high, least = 1) {
  const rough = Math.max(high - low, 5 * least) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1);
  const ticks = Array.from({ length: count + 1 }, (_, n) => step * (first + n));
  return { ticks, at: (value) => Math.min(Math.max((value - ticks[0]) / (count * step), 0), 1) };
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

/** Calls `draw(frame)` now and whenever the host's width changes. */
function chartFrame(host, { values, height = 250, tick = (value) => decimal(value, 0), label }, draw) {
  const [low, high] = values.reduce(([a, b], value) => [Math.min(a, value), Math.max(b, value)], [Infinity, -Infinity]);
  const up = scaleAround(low, high);
  const { left, right, top, bottom } = CHART_MARGIN;
  const y = (value) => top + (height - top - bottom) * (1 - up.at(value));
  let drawnAt = null;
  const redraw = () => {
    const width = host.clientWidth;
    if (!width || width === drawnAt) return;
    drawnAt = width;
    const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
    for (const value of up.ticks) {
      svg.append(
        shape("line", { x1: left, x2: width - right, y1: y(value), y2: y(value), class: value ? "" : "zero" }),
        shape("text", { x: left - 8, y: y(value), dy: ".35em", "text-anchor": "end" }, tick(value)),
      );
    }
    const x = (share) => left + (width - left - right) * share;
    const write = (share, at, text) => svg.append(shape("text", { x: x(share), y: at, "text-anchor": "middle" }, text));
    host.replaceChildren(svg);
    draw({ svg, x, y, write, foot: height - 6, top, floor: height - bottom });
  };
  host.classList.add("chart");
  host.watcher?.disconnect();
  (host.watcher = new ResizeObserver(() => requestAnimationFrame(redraw))).observe(host);
  redraw();
}

/** `series` is `[[name, values], ...]`. The legend reads off the step under the pointer, or the last. */
function lineChart(host, series, { step, format = (value) => decimal(value, 0), ...options }) {
  const last = Math.max(...series.map(([, values]) => values.length - 1), 1);
  const values = series.flatMap(([, line]) => line).filter((value) => value !== null);
  chartFrame(host, { values, ...options }, ({ svg, x, y, write, foot, top, floor }) => {
    for (const tick of scaleAround(0, last).ticks) if (tick <= last) write(tick / last, foot, decimal(tick, 0));
    const stride = Math.ceil(last / 1500);
    series.forEach(([, line], index) => {
      const kept = [...line.keys()].filter((at) => line[at] !== null && (at % stride === 0 || at === line.length - 1));
      const points = kept.map((at) => `${x(at / last).toFixed(1)},${y(line[at]).toFixed(1)}`).join(" ");
      svg.append(shape("polyline", { points, class: `hue${index + 1}` }));
    });
    const cursor = svg.appendChild(shape("line", { class: "cursor", y1: top, y2: floor }));
    const legend = host.appendChild(element("p", "legend"));
    const read = (at) => {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, x(at / last));
      const entries = series.map(([name, line], index) =>
        element("span", `hue${index + 1}`, element("i"), `${name} `, element("b", "", (line[at] ?? null) === null ? UNKNOWN : format(line[at]))),
      );
      legend.replaceChildren(element("span", "", `After ${decimal(at, 0)} ${step}${at === 1 ? "" : "s"}:`), ...entries);
    };
    svg.addEventListener("pointermove", ({ offsetX }) =>
      read(Math.round(last * Math.min(Math.max((offsetX - x(0)) / (x(1) - x(0)), 0), 1))),
    );
    svg.addEventListener("pointerleave", () => read(last));
    read(last);
  });
}

/** `bars` is `[[label, count, highlighted], ...]`. */
function barChart(host, bars, label) {
  const told = `${label}. ${bars.map(([name, count]) => `${name}: ${count}`).join(", ")}`;
  chartFrame(host, { values: [0, ...bars.map(([, count]) => count)], label: told }, ({ svg, x, y, write, foot }) => {
    bars.forEach(([name, count, highlighted], index) => {
      const [from, to, middle] = [0.12, 0.88, 0.5].map((part) => (index + part) / bars.length);
      const box = { x: x(from), width: x(to) - x(from), y: y(count), height: y(0) - y(count), rx: 2 };
      svg.append(shape("rect", { ...box, class: highlighted ? "hue1" : "hue2" }));
      write(middle, foot, name);
      if (count) write(middle, y(count) - 4, decimal(count, 0));
    });
  });
}
