// Ties the controls to the URL, and the URL to what is shown.

import * as api from "./api.js";
import { refreshLinks, showConcept } from "./concept.js";
import { byId, fill, h } from "./dom.js";
import { markOpen, onKey, showMatches, showProblem } from "./matches.js";
import { amend, go, readState } from "./state.js";

const PAUSE_MS = 80; // After a keystroke, before asking.
const PHRASE_MODELS = ["termvec", "snomed2vec", "text2node"];

let releases = [];
let shown = {};
let pause;

const labelOf = (release) => `${release.terminology}@${release.version}`;
const nameOf = (release) => (release.is_current ? release.terminology : labelOf(release));

function render() {
  clearTimeout(pause);
  if (!readState().terminology) {
    const first = releases.find((release) => release.is_default) ?? releases.find((release) => release.is_current);
    amend({ terminology: nameOf(first ?? releases[0]) });
  }
  const state = readState();
  const release = releases.find((each) => [nameOf(each), labelOf(each)].includes(state.terminology));
  const models = PHRASE_MODELS.filter((model) => release?.models.includes(model));
  drawControls(state, release, models);

  const query = JSON.stringify({ ...state, concept: null });
  const concept = JSON.stringify([state.terminology, state.concept]);
  if (query !== shown.query) showMatches({ ...state, model: state.model || models[0] }, models.length > 0);
  if (concept !== shown.concept) showConcept(state);
  shown = { query, concept };
  markOpen();
  refreshLinks();
}

function drawControls(state, release, models) {
  // A scope whose ECL fails on this release has no count.
  const sized = ({ name, concepts }) => [name, `${name} (${concepts?.toLocaleString() ?? "unusable"})`];
  const scopes = (release?.scopes ?? []).map(sized);
  const names = releases.map((each) => [nameOf(each), labelOf(each)]);
  offer("terminology", names, release ? nameOf(release) : state.terminology);
  offer("model", models.length ? models.map((model) => [model, model]) : [["", "none"]], state.model || models[0] || "");
  offer("scope", [["", "All concepts"], ...scopes], state.scope);
  // Setting a value that is already there would move the caret.
  for (const [id, value] of [["phrase", state.q], ["ecl", state.ecl]]) {
    if (byId(id).value !== value) byId(id).value = value;
  }
  byId("leaves").checked = Boolean(state.leaves);
  byId("within").hidden = !state.within;
  byId("within").textContent = `Within ${state.within} ×`;
}

/** A shared link may name a choice that is gone. It is shown, so that the error makes sense. */
function offer(id, choices, value) {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  fill(byId(id), all.map(([own, text]) => h("option", { value: own }, text)));
  byId(id).value = value;
}

function takeText() {
  amend({ q: byId("phrase").value, ecl: byId("ecl").value });
  render();
}

function listen() {
  const on = (id, event, handler) => byId(id).addEventListener(event, handler);
  const typed = () => {
    clearTimeout(pause);
    pause = setTimeout(takeText, PAUSE_MS);
  };
  for (const id of ["phrase", "ecl"]) {
    on(id, "input", typed);
    on(id, "change", takeText);
  }
  on("phrase", "keydown", (event) => {
    if (event.key === "Enter" || event.key.startsWith("Arrow")) takeText();
    onKey(event);
  });
  // Models, scopes and codes belong to one terminology.
  const fresh = { model: "", scope: "", ecl: "", within: "", concept: "" };
  on("terminology", "change", ({ target }) => go({ ...fresh, terminology: target.value }));
  on("model", "change", ({ target }) => go({ model: target.value }));
  on("scope", "change", ({ target }) => go({ scope: target.value }));
  on("leaves", "change", ({ target }) => go({ leaves: target.checked ? "1" : "" }));
  on("within", "click", () => go({ within: "" }));
  addEventListener("hashchange", render);
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("#phrase, #ecl");
    if (!isTyping && (event.key === "/" || event.key === "Escape")) {
      event.preventDefault();
      byId("phrase").focus();
    }
  });
}

try {
  releases = await api.terminologies();
  if (!releases.length) throw new Error("No terminology is loaded. Run `termserver load` or `termserver demo`.");
  if (byId("phrase").value) amend({ q: byId("phrase").value }); // Typed while the page was loading.
  listen();
  render();
} catch (error) {
  showProblem(error);
}
