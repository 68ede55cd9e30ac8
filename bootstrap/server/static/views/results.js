// Search, read and review a run's templates or anchors.

import { getPage } from "../api.js";
import { debounce, fill, h } from "../dom.js";
import { direction, empty, field, pair, pill, report, select, wording } from "../widgets.js";
import { number, RELATIONS, seedsText } from "../words.js";
import { anchorDetail, templateDetail } from "./detail.js";
import { decide, undo } from "./reviews.js";

const PAGE_SIZE = 50;
const PHONE = matchMedia("(max-width: 820px)");
const SHOWN = [["kept", "Kept"], ["rejected", "Rejected"], ["withdrawn", "Withdrawn"], ["reviewed", "Reviewed"], ["all", "All"]];
const BY_SCORE = [["score desc", "Best first"], ["score asc", "Worst first"]];

const TEMPLATES = {
  what: "template",
  sorts: [...BY_SCORE, ["anchors desc", "Most anchors"], ["round desc", "Latest round"], ["template asc", "A to Z"]],
  filters: () => field("Direction", select("relation", [["", "Any"], ...Object.entries(RELATIONS).map(([name, { label }]) => [name, label])])),
  read: ({ candidate: { template } }) => ({
    key: template.pattern,
    text: template.template,
    title: wording(template.template),
    tag: direction(template.relation),
    record: template,
  }),
  detail: templateDetail,
};

const ANCHORS = {
  what: "anchor",
  sorts: [...BY_SCORE, ["key asc", "A to Z"]],
  filters: () => null,
  read: ({ lead: { key, anchor } }) => ({ key, text: `${anchor.x} · ${anchor.y}`, title: pair(anchor), record: anchor }),
  detail: anchorDetail,
};

export const templatesTab = (live, query) => new Results(live, TEMPLATES).open(query);
export const anchorsTab = (live, query) => new Results(live, ANCHORS).open(query);

class Results {
  rows = [];
  place = 0;
  offset = 0;
  list = h("ul.rows");
  pager = h("div.pager");
  detail = h("section.detail", { "aria-label": "Details" });
  aside = h("div.card.aside");
  #pending = Promise.resolve();

  constructor(live, kind) {
    Object.assign(this, { live, kind });
  }

  async open(query) {
    const { live } = this;
    this.tracks = await live.get("tracks", { limit: 5000 });
    this.filters = this.#filterBar(query);
    await this.#load(query.get("key"));
    live.onChange((run) => [run.rounds, run.status], () => this.#inTurn(() => this.#load(this.#chosen?.key, this.#chosen?.track)));
    addEventListener("keydown", (event) => this.#onKey(event), { signal: live.signal });
    PHONE.addEventListener("change", () => this.#choose(this.place), { signal: live.signal });
    return [this.filters, h("div.split", h("div.card.list", this.list, this.pager), this.aside), keyHelp()];
  }

  get #chosen() {
    return this.rows[this.place];
  }

  /** Keys come faster than answers, and each must act on what the one before it left. */
  #inTurn(action) {
    return (this.#pending = this.#pending.then(action).catch(report));
  }

  #filterBar(query) {
    const seeds = this.tracks.map(({ track, seeds }) => [String(track), seedsText(seeds, 1)]);
    const search = () => this.#inTurn(() => this.#turnTo(0, 0));
    const bar = h(
      "form.filters",
      { role: "search", oninput: debounce(search, 150) },
      field("Search", h("input", { type: "search", name: "q", maxlength: 200, value: query.get("q") })),
      seeds.length > 1 && field("Seed", select("track", [["", "All"], ...seeds], query.get("track"))),
      this.kind.filters(),
      field("Show", select("show", SHOWN, query.get("show"))),
      field("Sort", select("sort", this.kind.sorts)),
    );
    bar.addEventListener("submit", (event) => {
      event.preventDefault();
      search().then(() => this.#focus());
    });
    return bar;
  }

  async #load(key, track) {
    const { live, kind } = this;
    const values = Object.fromEntries(new FormData(this.filters));
    const [sort, order] = values.sort.split(" ");
    const query = { ...values, sort, order, limit: PAGE_SIZE, offset: this.offset };
    const { items, total } = await getPage(`${live.address}/${kind.what}s`, { query, signal: live.signal });
    if (!items.length && this.offset) return this.#turnTo(this.offset - PAGE_SIZE, PAGE_SIZE);
    const focused = [this.list, this.detail, this.pager].some((part) => part.contains(document.activeElement));
    this.total = total;
    this.rows = items.map((item) => ({ ...item, ...kind.read(item), what: kind.what }));
    fill(this.list, total ? this.rows.map((row, place) => this.#row(row, place)) : h("li", this.#whyEmpty(values)));
    this.#drawPager();
    const found = this.rows.findIndex((row) => row.key === key && row.track === (track ?? row.track));
    this.#choose(found < 0 ? Math.max(Math.min(this.place, items.length - 1), 0) : found);
    if (focused) this.#focus();
  }

  #turnTo(offset, place) {
    Object.assign(this, { offset, place });
    return this.#load();
  }

  #whyEmpty({ q, show, relation, track }) {
    if (q || relation || track || show !== "kept") return empty("Nothing matches these filters.");
    if (this.live.active) return empty("Nothing yet. Results come at the end of each round.");
    return empty(this.live.run.notes[0] ?? "The run kept none. Show the rejected ones to see why.");
  }

  #row(row, place) {
    const { title, tag, standing, mark, record } = row;
    const seed = this.tracks.length > 1 && h("small", seedsText(this.tracks[row.track].seeds, 1));
    const state = standing === "accepted" ? mark && h("span.pill.finished", "✓ reviewed") : pill(standing);
    const mood = record.modality !== "asserted" && pill(record.modality);
    const content = [h("span.title", title, seed), h("span.tags", mood, state, standing !== "seed" && tag), h("span.score", record.score.toFixed(2))];
    return h("li", h(`button.row.${standing}`, { tabindex: -1, onclick: () => this.#choose(place) }, content));
  }

  #drawPager() {
    const { offset, total } = this;
    const turn = (label, start) =>
      h("button", { disabled: start < 0 || start >= total, onclick: () => this.#inTurn(() => this.#turnTo(start, 0)) }, label);
    const range = h("span.muted", { role: "status" }, `${number(offset + 1)}–${number(offset + this.rows.length)} of ${number(total)}`);
    fill(this.pager, total > 0 && range, total > PAGE_SIZE && [turn("Previous", offset - PAGE_SIZE), turn("Next", offset + PAGE_SIZE)]);
  }

  #choose(place) {
    this.place = place;
    const buttons = [...this.list.querySelectorAll("button.row")];
    buttons.forEach((button, at) => Object.assign(button, { ariaCurrent: at === place ? "true" : null, tabIndex: at === place ? 0 : -1 }));
    this.aside.hidden = PHONE.matches || !this.#chosen;
    if (!this.#chosen) return;
    const review = (accepted) => this.#inTurn(() => this.#review(accepted));
    fill(this.detail, this.kind.detail(this.#chosen, this.live, review));
    (PHONE.matches ? buttons[place].parentNode : this.aside).append(this.detail);
  }

  #focus() {
    this.list.querySelector("[aria-current]")?.focus();
  }

  async #move(step) {
    const [place, overall] = [this.place + step, this.offset + this.place + step];
    if (overall < 0 || overall >= this.total) return this.#focus();
    if (place in this.rows) this.#choose(place);
    else await this.#turnTo(this.offset + step * PAGE_SIZE, step > 0 ? 0 : PAGE_SIZE);
    this.#focus();
  }

  async #review(accepted) {
    const row = this.#chosen;
    if (!row) return;
    await decide(this.live, row, accepted, () => this.#inTurn(() => this.#undo()));
    await this.#load(row.key, row.track);
    const stayed = this.#chosen?.key === row.key && this.#chosen.track === row.track;
    await this.#move(stayed && accepted !== null ? 1 : 0);
  }

  async #undo() {
    const subject = await undo(this.live);
    await this.#load(subject?.key, subject?.track);
    this.#focus();
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog")) return;
    const [next, previous] = [() => this.#move(1), () => this.#move(-1)];
    const arrows = this.list.contains(event.target) ? { ArrowDown: next, ArrowUp: previous } : {};
    const actions = { j: next, k: previous, a: () => this.#review(true), r: () => this.#review(false), u: () => this.#undo(), ...arrows };
    if (event.key === "/") this.filters.elements.q.focus();
    else if (actions[event.key]) this.#inTurn(actions[event.key]);
    else return;
    event.preventDefault();
  }
}

function keyHelp() {
  const keys = { j: "next", k: "previous", a: "accept", r: "reject", u: "undo", "/": "search" };
  return h("p.keys", Object.entries(keys).map(([key, action]) => h("span", h("kbd", key), ` ${action}`)));
}
