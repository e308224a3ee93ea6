/** An element. Strings among its children become text nodes, so a term is never read as markup. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Replaces an element's children, leaving out those that are null, false or empty. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** A term, isolated so that right-to-left text cannot reorder what is around it. */
export const term = (text) => h("bdi", {}, text);

export const byId = (id) => document.getElementById(id);
