// The list of matches, grouped by hierarchy, and the keys that move through it.

import * as api from "./api.js";
import { byId, fill, h, term } from "./dom.js";
import { go, readState } from "./state.js";

const MATCHES = 8;
const COMPLETIONS = 8;
const LOOKS_LIKE_A_CODE = /^\S*\d\S*$/;
const VERDICTS = {
  auto: "The first match would be accepted without review.",
  review: "Review these before you use one.",
  no_match: "No concept is near enough to this phrase.",
};

const list = byId("matches");
const phrase = byId("phrase");
const latest = api.latestOnly();
let chosen = -1;
let loading = Promise.resolve();

export function showMatches(state, canMap) {
  loading = latest((signal) => find(state, canMap, signal), draw, showProblem);
}

export function showProblem(error) {
  drawGroups([]);
  say(error.message, "problem");
}

async function find(state, canMap, signal) {
  const text = state.q.trim();
  if (!text) return null;
  const restriction = {
    terminology: state.terminology,
    scope: state.scope || null,
    ecl: state.ecl.trim() || null,
    leaves: Boolean(state.leaves),
    within: state.within ? [state.within] : null,
  };
  const [matches, completions, coded] = await Promise.all([
    canMap ? api.map({ phrase: text, k: MATCHES, model: state.model || null, ...restriction }, signal) : [],
    api.search({ text, k: COMPLETIONS, ...restriction }, signal),
    LOOKS_LIKE_A_CODE.test(text) ? api.concept(text, state.terminology, signal).catch(() => null) : null,
  ]);
  return { matches, completions, coded };
}

function draw(found) {
  if (!found) {
    drawGroups([]);
    return say("");
  }
  const { completions, coded } = found;
  const matches = coded ? [] : found.matches.filter((match) => match.concept_code);
  const listed = new Set([coded, ...matches].map((row) => row?.concept_code));
  drawGroups([
    ["Concept with this code", coded ? [coded] : []],
    ...Map.groupBy(matches, (match) => match.hierarchy ?? "No hierarchy"),
    ["Names that start as typed", completions.filter((hit) => !listed.has(hit.concept_code))],
  ]);
  const best = found.matches[0];
  if (coded) say("This is a code. Scope and other limits do not apply to it.");
  else if (!best) say("No model is trained for this terminology, so only names are searched.");
  else if (best.concept_code || !best.flags.length) say(VERDICTS[best.decision]);
  else say(`${VERDICTS.no_match} (${best.flags.map(inWords).join(", ")})`);
}

function say(message, kind = "") {
  byId("status").textContent = message;
  byId("status").className = kind;
}

function drawGroups(groups) {
  const drawn = groups
    .filter(([, rows]) => rows.length)
    .map(([title, rows]) =>
      h("div", { role: "group", "aria-label": title }, h("h2", { role: "presentation" }, term(title)), rows.map(option)),
    );
  fill(list, drawn);
  options().forEach((element, index) => (element.id = `match-${index}`));
  phrase.setAttribute("aria-expanded", drawn.length > 0);
  choose(-1);
  markOpen();
}

function option(row) {
  const onclick = () => open(row.concept_code);
  const matched = row.matched_term && ["matched “", term(row.matched_term), "”"];
  const flags = [...(row.flags ?? []), row.active === false && "retired"].filter(Boolean);
  const isUnlikely = row.rank > 1 && row.confidence != null && row.confidence < 0.01;
  return h(
    "div",
    { role: "option", "data-code": row.concept_code, class: isUnlikely ? "unlikely" : null, onclick },
    h("div", { class: "name" }, term(row.concept_name)),
    h("div", { class: "figure" }, row.rank === 1 && row.decision && tag(row.decision, row.decision), figure(row)),
    h("div", { class: "detail" }, h("code", {}, row.concept_code), h("span", {}, matched)),
    flags.length > 0 && h("div", { class: "flags" }, flags.map((flag) => tag(flag, "flag"))),
  );
}

const inWords = (flag) => flag.replaceAll("_", " ");
const tag = (text, kind) => h("span", { class: `tag ${kind}` }, inWords(text));

function figure({ confidence, score }) {
  if (confidence != null) {
    // Rounded down: 99.6% is not certainty.
    const percent = Math.floor(confidence * 100) || "<1";
    return h("span", { class: "confidence", title: "The chance of being right" }, `${percent}%`);
  }
  return score != null && h("span", { class: "score", title: "This model has no confidence" }, `score ${score.toFixed(2)}`);
}

const options = () => [...list.querySelectorAll("[role=option]")];

function choose(index) {
  chosen = index;
  const all = options();
  all.forEach((element, place) => element.setAttribute("aria-selected", place === index));
  all[index]?.scrollIntoView({ block: "nearest" });
  phrase.setAttribute("aria-activedescendant", all[index]?.id ?? "");
}

export function markOpen() {
  const { concept } = readState();
  for (const element of options()) element.classList.toggle("open", element.dataset.code === concept);
}

function open(code) {
  go({ concept: code });
  byId("concept").focus({ preventScroll: true });
}

/** Waits for the matches of the latest text, so that a quick Enter never opens those of the one before. */
export async function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (step === undefined || event.isComposing) return;
  event.preventDefault();
  await loading;
  const all = options();
  if (!all.length) return;
  if (step) choose(chosen < 0 && step < 0 ? all.length - 1 : (chosen + step + all.length) % all.length);
  else open(all[Math.max(chosen, 0)].dataset.code);
}
