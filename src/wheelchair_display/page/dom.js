// The only ways in which anything gets into the page. None parses markup, so a vocabulary's words
// stay text.

export const byId = (id) => document.getElementById(id);

export function make(name, ...children) {
  const element = document.createElement(name);
  element.append(...children);
  return element;
}

// A screen reader speaks a live region whenever it is written to, even with the same words.
// Japanese may break anywhere, so each quoted word gets an element that keeps it in one piece.
export function write(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(/(「.*?」)/).map((part, n) => (n % 2 ? make("b", part) : part));
  element.replaceChildren(...parts.filter(Boolean));
}

// Shows each of `values` in an item of `list`. Items are kept from one update to the next, so that
// the focus and a screen reader keep their places.
export function fill(list, values, makeItem, show) {
  while (list.children.length > values.length) list.lastChild.remove();
  while (list.children.length < values.length) list.append(makeItem());
  values.forEach((value, n) => show(list.children[n], value));
}

export function set(element, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (element.getAttribute(key) !== String(value)) element.setAttribute(key, value);
  }
  return element;
}

export const shape = (name, attributes) =>
  set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);

// Tells the style sheet how wide a text and its longest word are, to shrink it and not break it.
function measure(element, text) {
  const pen = (measure.pen ??= new OffscreenCanvas(1, 1).getContext("2d"));
  pen.font = `bold 100px ${getComputedStyle(element).fontFamily}`;
  const widths = text.split(" ").map((word) => pen.measureText(word).width / 100);
  element.style.setProperty("--ems", Math.max(...widths, 1));
  element.style.setProperty("--line-ems", Math.max(pen.measureText(text).width / 100, 1));
}

export function writeWhole(element, text) {
  if (element.textContent !== text) measure(element, text);
  write(element, text);
}
