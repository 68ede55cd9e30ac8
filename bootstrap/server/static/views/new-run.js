// Start a run of any kind.

import { get, post } from "../api.js";
import { debounce, fill, h } from "../dom.js";
import { choices, empty, field, fileButton, form, select } from "../widgets.js";
import { count, seedsText } from "../words.js";

const KINDS = {
  templates: { label: "Templates", about: "Ways to say what a verb says. Each seed is a relation of its own.", example: "acquire, buy\nmove to\nX is the capital of Y" },
  facts: { label: "Facts", about: "More pairs like your examples, and the patterns that state them.", example: "Mozart, 1756\nGandhi, 1869" },
  verbs: { label: "Verbs", about: "More pairs of verbs that are related as your examples are.", example: "play, win\nstudy, pass" },
};
const SETTINGS = {
  convergence: "Stop below this novelty",
  max_rounds: "Most rounds",
  max_sentences: "Sentences for each seed",
  max_queries: "Live queries for each seed",
  max_pages: "Live pages for each seed",
};

export async function newRunView({ signal, query }) {
  const [sources, defaults] = await Promise.all([get("api/sources", { signal }), get("api/defaults", { signal })]);
  const heading = h("h1", "New run");
  if (!sources.length) {
    return [heading, h("section.card", empty("A run needs text to learn from. ", h("a", { href: "#/sources" }, "Add a source"), " first."))];
  }
  const names = sources.map(({ name, sentences }) => [name, `${name} (${count(sentences, "sentence")})`]);
  const seeds = seedField(() => element.elements.kind.value);
  const kinds = choices("What to learn", "kind", KINDS);
  kinds.addEventListener("change", seeds.refresh);
  const element = form(
    submit,
    kinds,
    seeds.element,
    h(
      "div.fields",
      field("Source", select("source", names, query.get("source"))),
      field("Name", h("input", { name: "name", maxlength: 200, placeholder: "optional" })),
    ),
    settingFields(defaults),
    h("button.primary", "Start run"),
  );
  return h("div.narrow", heading, h("section.card", element));
}

const readSeeds = (body, kind) => post("api/seeds", { body, query: { kind } });

async function submit({ kind, seeds, source, name, verify, ...settings }) {
  const chosen = Object.entries(settings).filter(([, value]) => value).map(([key, value]) => [key, Number(value)]);
  const json = { kind, source, name, verify: Boolean(verify), seeds: await readSeeds(seeds, kind), ...Object.fromEntries(chosen) };
  location.hash = `#/runs/${(await post("api/runs", { json })).id}`;
}

function seedField(kind) {
  const text = h("textarea", { name: "seeds", rows: 5, required: true, spellcheck: "false", placeholder: KINDS.templates.example });
  const understood = h("small", { role: "status" });
  async function refresh() {
    const typed = text.value;
    text.placeholder = KINDS[kind()].example;
    const describe = (seeds) => `${count(seeds.length, "seed")}: ${seedsText(seeds, 5)}`;
    const said = typed.trim() && (await readSeeds(typed, kind()).then(describe, (error) => error.message));
    if (typed === text.value) fill(understood, said);
  }
  text.addEventListener("input", debounce(refresh, 600));
  const fromFile = fileButton("Read a seed file", async (file) => {
    text.value = (await readSeeds(file, kind())).map((seed) => seed.map(csvCell).join(",")).join("\n");
    await refresh();
  });
  const element = h("div.stack", field("Seeds", text, "One on each line. Type them, or paste them from a spreadsheet."), h("div.actions", fromFile, understood));
  return { element, refresh };
}

const csvCell = (cell) => (/[",;|\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

function settingFields(defaults) {
  const input = (name) => {
    const range = name === "convergence" ? { min: 0, max: 1, step: "any" } : { min: 1 };
    return h("input", { name, type: "number", placeholder: defaults[name], ...range });
  };
  const verify = h("input", { type: "checkbox", name: "verify", checked: defaults.verify });
  return h(
    "details",
    h("summary", "Settings"),
    h("div.fields", Object.entries(SETTINGS).map(([name, label]) => field(label, input(name)))),
    h("label.check", verify, "Verify each template against its seed"),
  );
}
