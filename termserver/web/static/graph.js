// A picture of a concept between its parents and children: links laid out by CSS, joined by drawn lines.

import { fill, h, term } from "./dom.js";
import { linkTo } from "./state.js";

const FIRST_CHILDREN = 8;
const SVG = "http://www.w3.org/2000/svg";

let watcher;

export function graph(concept) {
  const lines = document.createElementNS(SVG, "svg");
  const path = lines.appendChild(document.createElementNS(SVG, "path"));
  lines.setAttribute("aria-hidden", "true");
  const centre = h("div", { class: "node centre" }, term(concept.concept_name));
  const parents = column("Parents", concept.parents, Infinity);
  const children = column("Children", concept.children, FIRST_CHILDREN);
  const picture = h("div", { class: "graph" }, lines, parents, centre, children);

  watcher?.disconnect();
  watcher = new ResizeObserver(() => {
    const box = (element) => within(picture, element);
    const nodes = (side) => [...side.querySelectorAll(".node")].map(box);
    const isWide = getComputedStyle(picture).display === "grid";
    const middle = box(centre);
    const edges = [
      ...nodes(parents).map((parent) => (isWide ? curve(parent, middle) : elbow(middle, parent))),
      ...nodes(children).map((child) => (isWide ? curve(middle, child) : elbow(middle, child))),
    ];
    path.setAttribute("d", edges.join(" "));
  });
  for (const element of [picture, children]) watcher.observe(element);
  return picture;
}

export function conceptLink(code, name, attributes = {}) {
  return h("a", { href: linkTo({ concept: code }), "data-code": code, title: code, ...attributes }, term(name));
}

function column(title, relatives, most) {
  const sorted = relatives.toSorted((a, b) => a.concept_name.localeCompare(b.concept_name));
  const links = (rows) => rows.map((row) => conceptLink(row.concept_code, row.concept_name, { class: "node" }));
  const element = h("div", { class: title.toLowerCase(), role: "group", "aria-label": title });
  const onclick = () => {
    fill(element, links(sorted));
    element.children[most].focus();
  };
  fill(
    element,
    links(sorted.slice(0, most)),
    sorted.length > most && h("button", { class: "node more", onclick }, `${sorted.length - most} more`),
    sorted.length === 0 && h("p", { class: "none" }, `No ${title.toLowerCase()}`),
  );
  return element;
}

function within(picture, element) {
  const [outer, own] = [picture, element].map((each) => each.getBoundingClientRect());
  const [left, top] = [own.left - outer.left, own.top - outer.top];
  return { left, right: left + own.width, middle: top + own.height / 2 };
}

function curve(from, to) {
  const half = (from.right + to.left) / 2;
  return `M${from.right},${from.middle} C${half},${from.middle} ${half},${to.middle} ${to.left},${to.middle}`;
}

/** For a narrow window, where parents are above and children below. */
function elbow(from, to) {
  return `M${from.left + 12},${from.middle} V${to.middle} H${to.left}`;
}
