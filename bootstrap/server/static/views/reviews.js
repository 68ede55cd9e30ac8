// Send a review, say what followed from it, and undo it.

import { post } from "../api.js";
import { toast } from "../widgets.js";
import { count } from "../words.js";

// By run. It outlasts a change of tab, but not a reload.
const histories = new Map();

export async function decide(live, { track, what, key, text }, accepted, onUndo) {
  const outcome = await post(`${live.address}/reviews`, { json: { track, what, key, accepted } });
  histories.set(live.address, [...(histories.get(live.address) ?? []), { track, what, key, text, accepted: outcome.previous }]);
  const verb = { true: "Accepted", false: "Rejected", null: "Cleared the review of" }[accepted];
  toast(`${verb} “${text}”.${accepted === false ? withdrawals(outcome) : ""}`, { label: "Undo", run: onUndo });
}

export async function undo(live) {
  const history = histories.get(live.address) ?? [];
  if (!history.length) return toast("There is nothing to undo.");
  const { text, ...json } = history.at(-1);
  await post(`${live.address}/reviews`, { json });
  toast(`Undid the review of “${text}”.`);
  return history.pop();
}

function withdrawals({ withdrawn_templates: templates, withdrawn_anchors: anchors }) {
  return templates + anchors ? ` Withdrawn for this seed so far: ${count(templates, "template")} and ${count(anchors, "anchor")}.` : "";
}
