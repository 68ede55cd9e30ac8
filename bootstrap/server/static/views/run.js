// One run: its heading and controls, kept live, above one of its tabs.

import { events, get, path, post, send } from "../api.js";
import { fill, h, sleep } from "../dom.js";
import { pill, problem, report } from "../widgets.js";
import { seedsText, STOP_REASONS } from "../words.js";
import { exportTab } from "./export.js";
import { graphTab } from "./graph.js";
import { progressTab } from "./progress.js";
import { anchorsTab, templatesTab } from "./results.js";
import { tryTab } from "./try.js";

const TABS = new Map([
  ["progress", ["Progress", progressTab]],
  ["templates", ["Templates", templatesTab]],
  ["anchors", ["Anchors", anchorsTab]],
  ["graph", ["Graph", graphTab]],
  ["try", ["Try it", tryTab]],
  ["export", ["Export", exportTab]],
]);
// How soon the page sees that another client has restarted a stopped run.
const IDLE_MILLISECONDS = 4000;
const MAX_ROUNDS = 100;
const MAX_BUDGET = 1e9;

/** The latest state of a run, for whoever listens. */
class LiveRun {
  #listeners = [];
  #wake = () => {};

  constructor(run, signal) {
    Object.assign(this, { run, signal, address: path`api/runs/${run.id}` });
  }

  get active() {
    return ["queued", "running"].includes(this.run.status);
  }

  /** Call `listener` whenever the part of the run that `pick` returns has changed. */
  onChange(pick, listener) {
    this.#listeners.push({ pick, listener, seen: JSON.stringify(pick(this.run)) });
  }

  update(run) {
    this.run = run;
    for (const entry of this.#listeners) {
      const now = JSON.stringify(entry.pick(run));
      if (now !== entry.seen) Promise.resolve(entry.listener(run)).catch(report);
      entry.seen = now;
    }
  }

  async act(action, query) {
    this.update(await post(`${this.address}/${action}`, { query }));
    this.#wake();
  }

  async follow() {
    for (;;) {
      for await (const run of events(`${this.address}/events`, this.signal)) this.update(run);
      const woken = new Promise((resolve) => (this.#wake = resolve));
      await Promise.race([woken, sleep(this.active ? 500 : IDLE_MILLISECONDS)]);
    }
  }

  get(resource, query) {
    return get(`${this.address}/${resource}`, { query, signal: this.signal });
  }
}

export async function runView({ parts: [id, asked], signal, query }) {
  const live = new LiveRun(await get(path`api/runs/${decodeURIComponent(id)}`, { signal }), signal);
  const { run } = live;
  const tab = TABS.has(asked) ? asked : "progress";
  const link = ([name, [label]]) => h("a", { href: `#/runs/${run.id}/${name}`, "aria-current": name === tab && "page" }, label);
  const content = await TABS.get(tab)[1](live, query);
  live.follow().catch(report);
  return [heading(live), h("nav.tabs", { "aria-label": "Run" }, [...TABS].map(link)), content];
}

function heading(live) {
  const { run } = live;
  const [state, actions] = [h("p.state", { role: "status" }), h("div.actions")];
  const error = h("div");
  const drawState = ({ status, phase, stop_reason, error: cause }) => {
    fill(state, pill(status), h("span", phase || STOP_REASONS[stop_reason]));
    fill(error, cause ? problem(cause) : null);
  };
  const drawActions = () => {
    const focused = actions.contains(document.activeElement);
    fill(actions, controls(live));
    if (focused) actions.firstChild.focus();
  };
  drawState(run);
  drawActions();
  live.onChange((now) => [now.status, now.phase, now.error], drawState);
  live.onChange((now) => [live.active || now.status, now.stop_reason], drawActions);
  const about = h("p.muted", `${seedsText(run.seeds)} — ${run.kind} from ${run.source}`);
  return [h("div.heading", h("div", h("h1", run.name), about, state), actions), error];
}

function controls(live) {
  const { status, stop_reason, name } = live.run;
  const button = (kind, label, action, title) => h(kind, { title, onclick: () => action().catch(report) }, label);
  const confirmed = (question, action) => async () => confirm(question) && action();
  const remove = () => send("DELETE", live.address).then(() => (location.hash = "#/"));
  const cancel = confirmed(`Stop ${name} for good? Its finished rounds are kept.`, () => live.act("cancel"));
  const more = { budget: "Continue with twice the budget", max_rounds: "Continue for more rounds" }[stop_reason];
  return [
    live.active && button("button", "Pause", () => live.act("pause")),
    ["paused", "failed"].includes(status) && button("button.primary", "Resume", () => live.act("resume")),
    status === "finished" &&
      button("button", more ?? "Continue", () => live.act("continue", raisedLimits(live.run)), "Go on from the reviewed state"),
    (live.active || status === "paused") && button("button.danger", "Cancel", cancel),
    !live.active && button("button.danger", "Delete", confirmed(`Delete ${name}, with its results and reviews?`, remove)),
  ];
}

function raisedLimits({ stop_reason, options }) {
  const doubled = (most) => (name) => [name, Math.min(options[name] * 2, most)];
  if (stop_reason === "budget") return Object.fromEntries(["max_sentences", "max_queries", "max_pages"].map(doubled(MAX_BUDGET)));
  return stop_reason === "max_rounds" ? Object.fromEntries([doubled(MAX_ROUNDS)("max_rounds")]) : {};
}
