// The carer's lock. One press locks the chair. Unlocking takes a press and hold, which the server
// times, so all that is done here is to keep telling it that the same press goes on.

import { byId, write } from "./dom.js";
import { onState, post } from "./link.js";

const REPEAT_MS = 150;
const LOCKING_MS = 2000;
const UNLOCKING_MS = 4000;

const [lock, unlock, failed] = ["lock", "unlock", "lock-failed"].map(byId);
let repeating = null;
let deadline = null;

function expectChange(milliseconds) {
  clearTimeout(deadline);
  write(failed, "");
  deadline = setTimeout(() => write(failed, failed.dataset.text), milliseconds);
}

function hold() {
  if (repeating) return;
  const tell = post.bind(null, "unlock", { press: crypto.randomUUID() });
  tell();
  repeating = setInterval(tell, REPEAT_MS);
  unlock.classList.add("held");
  expectChange(UNLOCKING_MS);
}

function release() {
  clearInterval(repeating);
  clearTimeout(deadline);
  repeating = null;
  unlock.classList.remove("held");
}

lock.addEventListener("click", () => {
  post("lock");
  expectChange(LOCKING_MS);
});
unlock.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  unlock.releasePointerCapture(event.pointerId); // so that a finger that slides off lets go
  hold();
});
unlock.addEventListener("keydown", (event) => {
  if ([" ", "Enter"].includes(event.key) && !event.repeat) hold();
});
for (const name of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
  unlock.addEventListener(name, release);
}
unlock.addEventListener("contextmenu", (event) => event.preventDefault());

onState((state) => {
  const locked = state?.drive?.locked;
  for (const [button, shown] of [[lock, locked === false], [unlock, locked === true]]) {
    if (button.hidden !== shown) continue;
    if (document.activeElement === button) byId("stop").focus();
    button.hidden = !shown;
    release();
    write(failed, "");
  }
});
