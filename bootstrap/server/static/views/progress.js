// Watch a run: its figures, its convergence, its funnel and its failures.

import { get, getPage } from "../api.js";
import { fill, h, sleep } from "../dom.js";
import { card, empty, report, table } from "../widgets.js";
import { count, number, percent, when } from "../words.js";
import { growthChart, noveltyChart } from "./charts.js";

const POLL_MILLISECONDS = 2000;
const FAILURES_SHOWN = 20;
const NOTES_SHOWN = 5;
const DROPPED = "dropped: ";

export async function progressTab(live) {
  const { signal, address } = live;
  const [tiles, notes, funnel, drops, failures] = ["tiles", "notes", "funnel", "drops", "failures"].map((name) => h(`div.${name}`));
  const source = (await get("api/sources", { signal }).catch(() => [])).find(({ name }) => name === live.run.source);
  const known = { tracks: [], queue: null };
  async function refreshResults() {
    const judged = await getPage(`${address}/templates`, { query: { show: "all", limit: 1 }, signal });
    known.tracks = await live.get("tracks", { limit: 5000 });
    const counts = addCounts(live.run.rounds);
    fill(tiles, figures(live.run, known));
    fill(notes, noteList(live.run.notes));
    fill(funnel, funnelBars(live.run, source, counts, judged.total));
    fill(drops, dropTable(counts));
  }
  let failuresDrawn;
  async function poll() {
    const failed = await getPage(`${address}/failures`, { query: { limit: FAILURES_SHOWN }, signal });
    const state = JSON.stringify([failed, live.active]);
    if (state !== failuresDrawn) fill(failures, failureList(live, failed));
    failuresDrawn = state;
    known.queue = await get("api/queue", { signal }).catch(() => null);
    fill(tiles, figures(live.run, known));
  }
  async function keepPolling() {
    for (;;) await poll().then(() => sleep(POLL_MILLISECONDS));
  }
  await refreshResults();
  keepPolling().catch(report);
  live.onChange((run) => [run.rounds, run.notes, run.status], refreshResults);
  return [
    tiles,
    notes,
    h(
      "div.columns",
      card("Novelty", h("p.muted", "The share of the templates' total score that each round added."), noveltyChart(live)),
      card("Growth", h("p.muted", "Templates find anchors, and anchors find templates."), growthChart(live)),
      card("Funnel", h("p.muted", "From pages to templates, on a logarithmic scale."), funnel),
      card("Left out", drops),
    ),
    card("Failures", failures),
  ];
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

function figures(run, { tracks, queue }) {
  const tile = (label, value, detail) => h("div.tile", h("span", label), h("strong", value), h("small", detail));
  const last = run.rounds.at(-1);
  const stopped = tracks.filter((track) => track.stop_reason).length;
  const budget = mostUsedBudget(run, tracks);
  return [
    tile("Rounds", number(run.rounds.length), tracks.length > 1 ? `${number(stopped)} of ${count(tracks.length, "seed")} done` : `of at most ${run.options.max_rounds}`),
    tile("Templates", number(run.templates), h("a", { href: `#/runs/${run.id}/templates` }, "Read and review")),
    tile("Novelty", last ? percent(last.novelty) : "–", `it stops below ${percent(run.options.convergence)}`),
    tile("Budget used", percent(budget.used / budget.limit), `${number(budget.used)} of ${number(budget.limit)} ${budget.name}`),
    tile("Queue", queue ? number(queue.queued) : "–", queue ? "jobs waiting" : "no answer yet"),
    tile("Workers", queue ? number(queue.workers) : "–", queue?.workers === 0 ? ["start ", h("code", "anchorline worker")] : "connected"),
  ];
}

function mostUsedBudget(run, tracks) {
  const budgets = ["sentences", "queries", "pages"].map((name) => ({
    name,
    used: sum(tracks.map((track) => track.spent[name] ?? 0)),
    limit: run.options[`max_${name}`] * tracks.length,
  }));
  return budgets.sort((a, b) => b.used / b.limit - a.used / a.limit)[0];
}

function noteList(notes) {
  const lines = notes.map((note) => h("p.note", note));
  const rest = lines.splice(NOTES_SHOWN);
  return [lines, rest.length > 0 && h("details", h("summary", count(rest.length, "more note")), rest)];
}

function addCounts(rounds) {
  const totals = new Map();
  for (const [name, value] of rounds.flatMap((round) => Object.entries(round.counts))) {
    totals.set(name, (totals.get(name) ?? 0) + value);
  }
  return totals;
}

function funnelBars(run, source, counts, judged) {
  const stages = [
    ["Pages in the source", source?.documents],
    ["Sentences in them", source?.sentences],
    ["Sentences parsed", counts.get("sentences parsed") ?? 0],
    ["Anchors found", sum(run.rounds.map((round) => round.new_anchors))],
    ["Anchors used", counts.get("anchors used")],
    ["Templates judged", judged],
    ["Templates accepted", run.templates],
  ].filter(([, value]) => value !== undefined);
  const max = Math.log1p(Math.max(1, ...stages.map(([, value]) => value)));
  return stages.map(([label, value]) => [
    h("span", label),
    h("progress", { value: Math.log1p(value), max, "aria-hidden": "true" }),
    h("b.figure", number(value)),
  ]);
}

function dropTable(counts) {
  const dropped = [...counts].filter(([name]) => name.startsWith(DROPPED)).sort((a, b) => b[1] - a[1]);
  if (!dropped.length) return empty("Nothing has been left out.");
  return table(["Reason", "#Count"], dropped.map(([name, value]) => [name.slice(DROPPED.length), number(value)]));
}

function failureList(live, { items, total }) {
  if (!total) return h("p.muted", "No job has failed.");
  const entry = ({ time, job, item, error }) =>
    h("details", h("summary", h("span.muted", `${when(time)} · ${job} · `), error), h("pre", item));
  const retry = h("button", { disabled: live.active, onclick: () => live.act("retry").catch(report) }, "Retry");
  const shown = total > items.length ? `, of which these are the newest ${items.length}` : "";
  return [h("div.heading", h("p", `${count(total, "item")} set aside${shown}. Once the run has stopped, a retry does its rounds again with them, and keeps your reviews.`), retry), items.map(entry)];
}
