// The open concept: its place in the hierarchy, names, attributes and maps.

import * as api from "./api.js";
import { byId, fill, h, term } from "./dom.js";
import { conceptLink, graph } from "./graph.js";
import { go, linkTo } from "./state.js";

const panel = byId("concept");
const latest = api.latestOnly();

export function showConcept({ concept, terminology }) {
  const fail = (error) => fill(panel, h("p", { class: "problem", role: "alert" }, error.message));
  latest((signal) => concept && api.concept(concept, terminology, signal), draw, fail);
}

/** So that a link that is copied or followed carries the phrase and choices as they are now. */
export function refreshLinks() {
  for (const link of panel.querySelectorAll("a[data-code]")) link.href = linkTo({ concept: link.dataset.code });
}

function draw(concept) {
  if (!concept) return fill(panel, h("p", { class: "empty" }, "Open a match to see its names, attributes and relatives."));
  const hadFocus = panel.contains(document.activeElement);
  fill(
    panel,
    heading(concept),
    !concept.active && table("Replacements", concept.replacements.map(replacementRow)),
    concept.active && h("section", {}, h("h3", {}, "Parents and children"), graph(concept)),
    table("Names", concept.names.map(nameRow)),
    table("Attributes", concept.attributes.map(attributeRow)),
    table("Maps", concept.maps.map(mapRow)),
  );
  if (hadFocus) {
    panel.focus({ preventScroll: true });
    panel.firstElementChild.scrollIntoView({ block: "nearest" });
  }
}

function heading({ concept_code: code, concept_name: name, semantic_tag: tag, hierarchy, active, memberships }) {
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(code);
    target.textContent = "Copied";
  };
  const reason = memberships.find((member) => member.kind === "reason");
  return h(
    "header",
    {},
    h("h1", {}, term(name)),
    h(
      "div",
      { class: "facts" },
      h("code", {}, code),
      [tag, hierarchy].map((text) => text && h("span", { class: "tag" }, term(text))),
      !active && h("span", { class: "tag flag" }, "retired", reason && `: ${reason.target_name ?? reason.target}`),
    ),
    h(
      "div",
      { class: "actions" },
      navigator.clipboard && h("button", { onclick: copy }, "Copy code"),
      active && h("button", { onclick: () => go({ within: code }) }, "Match within"),
    ),
  );
}

/** Rows are a label, a value and a note. */
function table(title, rows) {
  const row = ([label, value, note]) =>
    h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, value), h("td", { class: "note" }, note));
  return rows.length > 0 && h("section", {}, h("h3", {}, title), h("table", {}, h("tbody", {}, rows.map(row))));
}

function nameRow(name) {
  const label = name.type === "fsn" ? "Fully specified" : name.type[0].toUpperCase() + name.type.slice(1);
  const note = name.preferred_in.length ? `preferred in ${name.preferred_in.join(", ")}` : name.language;
  return [label, term(name.term), note];
}

function attributeRow(link) {
  const value = link.concept_code ? conceptLink(link.concept_code, link.concept_name) : term(String(link.value));
  return [term(link.type_name), value, link.group_number > 0 && `group ${link.group_number}`];
}

function replacementRow(row) {
  const link = conceptLink(row.concept_code, row.concept_name);
  return [term(row.association), link, !row.is_equivalent && "needs review"];
}

function mapRow(row) {
  const note = [row.map_group && `group ${row.map_group}`, row.map_advice ?? row.map_rule].filter(Boolean);
  return [term(row.refset_name ?? row.refset_code), h("code", {}, row.target_code || "none"), note.join(": ")];
}
