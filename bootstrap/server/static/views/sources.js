// List the sources, and add to them by upload or by crawl.

import { events, get, path, post, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { card, empty, field, form, problem, report, table } from "../widgets.js";
import { count, dropsText, number, percent } from "../words.js";

export async function sourcesView({ signal }) {
  const list = h("div");
  const crawls = h("div.stack");
  const refresh = async () => fill(list, sourceTable(await get("api/sources", { signal })));
  const follow = (crawl) => followCrawl(crawl, crawls, signal).then(refresh).catch(report);
  await refresh();
  (await get("api/crawls", { signal })).forEach(follow);
  return [
    h("h1", "Sources"),
    h("section.card", list),
    h("div.columns", card("Upload files", uploadForm(refresh)), card("Crawl a site", crawlForm(follow), crawls)),
  ];
}

function sourceTable(sources) {
  if (!sources.length) return empty("There is no source yet. Upload files or crawl a site to make one.");
  const rows = sources.map(({ name, backend, documents, sentences }) => [
    [h("strong", name), h("small", backend)],
    number(documents),
    number(sentences),
    h("a", { href: path`#/new?source=${name}`, "aria-label": `Learn from ${name}` }, "Learn"),
  ]);
  return table(["Source", "#Pages", "#Sentences", "#"], rows);
}

function nameField() {
  const pattern = String.raw`[A-Za-z0-9][A-Za-z0-9_.\-]{0,63}`;
  const title = "Up to 64 letters, digits, dots, dashes and underscores";
  const input = h("input", { name: "name", required: true, pattern, title, placeholder: "news" });
  return field("Source name", input, "A name that exists extends that source.");
}

function uploadForm(refresh) {
  const files = h("input", { type: "file", multiple: true, required: true });
  const status = h("div.stack", { role: "status" });
  async function submit({ name, text_field }) {
    const total = { documents: 0, sentences: 0, drops: {} };
    const refusals = [];
    for (const file of files.files) {
      const query = { filename: file.name, text_field };
      const progress = (share) => fill(status, uploadProgress(file, share));
      await upload(path`api/sources/${name}/files`, query, file, progress).then(
        (added) => addUp(total, added),
        (error) => refusals.push(problem(error.message)),
      );
    }
    const summary = `Added ${count(total.documents, "page")} and ${count(total.sentences, "sentence")}.`;
    const next = h("a", { href: path`#/new?source=${name}` }, "Start a run on it");
    fill(status, refusals.length < files.files.length && h("p.success", summary, dropsText(total.drops), " ", next), refusals);
    await refresh();
  }
  return form(
    submit,
    nameField(),
    field("Files", files, "JSON Lines, CSV, Parquet, WARC, WET, ZIM, HTML or text, compressed or not. Up to 2 GB each."),
    field("Text column", h("input", { name: "text_field", placeholder: "optional" }), "Needed only if a table has no clear one."),
    h("button.primary", "Upload"),
    status,
  );
}

function uploadProgress(file, share) {
  const sending = share < 1;
  const text = sending ? `Sending ${file.name}: ${percent(share)}` : `Indexing ${file.name}…`;
  return [h("p", text), h("progress", { value: sending && share, "aria-label": text })];
}

function addUp(total, added) {
  total.documents += added.documents;
  total.sentences += added.sentences;
  for (const [reason, n] of Object.entries(added.drops)) total.drops[reason] = (total.drops[reason] ?? 0) + n;
}

function crawlForm(follow) {
  async function submit({ name, urls, max_pages, contact }) {
    const json = { urls: urls.trim().split(/\s+/), max_pages: Number(max_pages), contact: contact || undefined };
    follow(await post(path`api/sources/${name}/crawl`, { json }));
  }
  return form(
    submit,
    nameField(),
    field("Addresses", h("textarea", { name: "urls", rows: 2, required: true, placeholder: "https://example.org/news/" }), "Sites or sitemaps, one on each line. robots.txt is obeyed."),
    h(
      "div.fields",
      field("Most pages", h("input", { name: "max_pages", type: "number", min: 1, value: 500, required: true })),
      field("Your contact, for site owners", h("input", { name: "contact", placeholder: "email or URL" })),
    ),
    h("button.primary", "Crawl"),
  );
}

async function followCrawl(crawl, list, signal) {
  const address = path`api/sources/${crawl.source}/crawl`;
  const status = h("div.stack");
  const stop = h("button", { onclick: () => post(`${address}/cancel`).catch(report) }, "Stop crawling");
  list.prepend(h("div.stack.crawl", status, stop));
  do {
    for await (crawl of events(`${address}/events`, signal)) fill(status, crawlProgress(crawl));
  } while (crawl.status === "running");
  stop.remove();
}

function crawlProgress({ source, status, pages, documents, waiting, max_pages, drops, error }) {
  const text = `${source}: ${status}. Added ${count(documents, "page")}; ${number(waiting)} waiting.${dropsText(drops)}`;
  const bar = h("progress", { value: pages, max: Math.min(max_pages, pages + waiting) || 1, "aria-label": source });
  return [h("p", text), status === "running" && bar, error ? problem(error) : null];
}
