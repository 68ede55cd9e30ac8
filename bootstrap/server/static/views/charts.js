// The two charts of a run's rounds, drawn by Chart.js.

import { h } from "../dom.js";
import { percent } from "../words.js";

// Empty places for the rounds to come keep one round from filling a chart.
const MIN_ROUNDS_SHOWN = 4;
const SWATCHES = { line: { boxWidth: 26, boxHeight: 0 }, bar: { boxWidth: 10, boxHeight: 10 } };

export function noveltyChart(live) {
  return chart(live, "Novelty by round, against the convergence threshold", "line", (run, labels) => ({
    datasets: [
      series("Novelty", run.rounds.map((round) => round.novelty), "--accent", { pointRadius: 4, clip: 8 }),
      series("Convergence threshold", labels.map(() => run.options.convergence), "--muted", { borderDash: [6, 5], borderWidth: 1.5, pointRadius: 0 }),
    ],
    scales: { y: axis({ min: 0, max: 1 }, { callback: percent, stepSize: 0.25 }) },
  }));
}

export function growthChart(live) {
  const title = (text) => ({ display: true, text, color: colour("--muted") });
  return chart(live, "New anchors and templates by round", "bar", (run) => ({
    datasets: [
      series("New anchors", run.rounds.map((round) => round.new_anchors), "--y", { yAxisID: "y" }),
      series("New templates", run.rounds.map((round) => round.new_templates), "--accent", { yAxisID: "right" }),
    ],
    scales: {
      y: axis({ beginAtZero: true, title: title("anchors") }),
      right: axis({ beginAtZero: true, position: "right", title: title("templates"), grid: { display: false } }),
    },
  }));
}

function chart(live, label, type, describe) {
  const canvas = h("canvas", { role: "img", "aria-label": label });
  const frame = h("div.chart", canvas);
  const drawing = new Chart(canvas, { type, options: { animation: false, maintainAspectRatio: false } });
  function draw() {
    const length = Math.max(live.run.rounds.length, MIN_ROUNDS_SHOWN);
    const labels = Array.from({ length }, (_, place) => `Round ${place + 1}`);
    const { datasets, scales } = describe(live.run, labels);
    drawing.data = { labels, datasets };
    drawing.options.scales = { x: axis({ grid: { display: false } }), ...scales };
    drawing.options.plugins.legend = { position: "bottom", labels: { color: colour("--text"), ...SWATCHES[type] } };
    drawing.update();
  }
  draw();
  live.onChange((run) => run.rounds, draw);
  addEventListener("themechange", draw, { signal: live.signal });
  live.signal.addEventListener("abort", () => drawing.destroy());
  return frame;
}

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

function series(label, data, name, style) {
  return { label, data, borderColor: colour(name), backgroundColor: colour(name), borderRadius: 3, maxBarThickness: 32, ...style };
}

function axis(options, ticks = { precision: 0, maxTicksLimit: 6 }) {
  return { grid: { color: colour("--line") }, border: { display: false }, ticks: { color: colour("--muted"), ...ticks }, ...options };
}
