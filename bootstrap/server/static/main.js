// Show the view that the address names.

import { fill, h } from "./dom.js";
import { newRunView } from "./views/new-run.js";
import { runView } from "./views/run.js";
import { runsView } from "./views/runs.js";
import { sourcesView } from "./views/sources.js";
import { problem } from "./widgets.js";

const VIEWS = new Map([["new", newRunView], ["sources", sourcesView], ["runs", runView]]);
const main = document.querySelector("main");
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [address, query] = location.hash.slice(2).split("?");
  const [name, ...parts] = address.split("/");
  const fromTab = document.activeElement?.closest(".tabs");
  try {
    const view = VIEWS.get(name) ?? runsView;
    const content = await view({ parts, signal, query: new URLSearchParams(query) });
    signal.throwIfAborted();
    fill(main, content);
  } catch (error) {
    if (signal.aborted) return;
    fill(main, h("h1", "This page cannot be shown"), problem(error.message), h("a", { href: "#/" }, "See all runs"));
  }
  document.title = `${main.querySelector("h1").textContent} · Anchorline`;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#/${name === "runs" ? "" : name}` ? "page" : null;
  }
  ((fromTab && main.querySelector(".tabs [aria-current]")) || main).focus({ preventScroll: true });
}

function applyTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? preferred;
  dispatchEvent(new Event("themechange"));
}

document.getElementById("theme").addEventListener("click", () => {
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTheme);
addEventListener("hashchange", show);
applyTheme();
show();
