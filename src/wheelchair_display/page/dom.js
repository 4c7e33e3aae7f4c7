// The only ways in which anything gets into the page. None parses markup, so a vocabulary's words
// stay text.

export const byId = (id) => document.getElementById(id);

// A screen reader speaks a live region whenever it is written to, even with the same words.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Items are kept from one update to the next, so that a screen reader keeps its place.
export function items(list, count, make) {
  while (list.children.length > count) list.lastChild.remove();
  while (list.children.length < count) list.append(make());
  return [...list.children];
}

export function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
