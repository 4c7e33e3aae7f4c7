// The stop button. It asks again and again until the chair is seen to be still.

import { byId, write } from "./dom.js";
import { onState, post } from "./link.js";

const AGAIN_MS = 300;
const PATIENCE_MS = 2000;

const button = byId("stop");
const alarm = byId("alarm");
let pressedAt = null;
let deliveredAt = null;
let finished = false;

async function ask() {
  const askedAt = performance.now();
  if ((await post("stop")) && askedAt >= pressedAt) deliveredAt ??= performance.now();
}

function press() {
  if (finished) return;
  pressedAt ??= performance.now();
  deliveredAt = null;
  button.classList.add("pressed");
  ask();
}

onState((state, askedAt) => {
  if (state) finished = state.banner.kind === "finished";
  if (finished || (state?.drive?.still && deliveredAt !== null && askedAt > deliveredAt)) {
    pressedAt = deliveredAt = null;
    button.classList.remove("pressed");
    write(alarm, "");
  }
});

setInterval(() => {
  if (pressedAt === null) return;
  ask();
  if (performance.now() > pressedAt + PATIENCE_MS) write(alarm, alarm.dataset.text);
}, AGAIN_MS);

// An unsteady hand may slide off before it lets go, and that is no click. A screen reader or a
// switch sends the click alone.
button.addEventListener("pointerdown", press);
button.addEventListener("click", press);

// Space and Esc stop the chair wherever the focus is. Another control that has the focus still
// gets its key, and has Enter to itself.
addEventListener("keydown", (event) => {
  const elsewhere = event.target !== button && event.target.matches?.("button, input, select, a, summary");
  if (![" ", "Escape", ...(elsewhere ? [] : ["Enter"])].includes(event.key)) return;
  if (!elsewhere) event.preventDefault();
  if (!event.repeat) press();
});
