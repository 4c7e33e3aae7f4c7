// The stop button. It asks again and again until the chair is seen to be still.

import { byId, write } from "./dom.js";

const AGAIN_MS = 300;
const PATIENCE_MS = 2000;
const KEYS = [" ", "Enter", "Escape"];

const button = byId("stop");
let pressedAt = null;
let deliveredAt = null;

async function ask() {
  const askedAt = performance.now();
  const options = { method: "POST", signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch("stop", options).catch(() => null);
  if (answer?.ok && askedAt >= pressedAt) deliveredAt ??= performance.now();
}

function press() {
  pressedAt ??= performance.now();
  deliveredAt = null;
  button.classList.add("pressed");
  ask();
}

// `drive` is the chair's state, or null, as it was no earlier than `time`.
export function confirmStop(drive, time) {
  if (drive?.still && deliveredAt !== null && time > deliveredAt) {
    pressedAt = deliveredAt = null;
    button.classList.remove("pressed");
    write(byId("alarm"), "");
  }
}

setInterval(() => {
  if (pressedAt === null) return;
  ask();
  if (performance.now() > pressedAt + PATIENCE_MS) {
    write(byId("alarm"), "The stop is not confirmed. Use the emergency switch.");
  }
}, AGAIN_MS);

// An unsteady hand may slide off before it lets go, and that is no click. A screen reader or a
// switch sends the click alone.
button.addEventListener("pointerdown", press);
button.addEventListener("click", press);
addEventListener("keydown", (event) => {
  if (!KEYS.includes(event.key)) return;
  event.preventDefault();
  if (!event.repeat) press();
});
