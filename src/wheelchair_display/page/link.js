// The page's only contact with the chair: it follows the state, and posts requests.

const STALE_MS = 1000;
const RETRY_MS = 300;
const PATIENCE_MS = 2000;

const listeners = [];
const shown = new Map();
let latest;

// The listener is given each state and the time at which it was asked for, or null for a state
// while the server is out of reach.
export function onState(listener) {
  listeners.push(listener);
  if (latest) listener(...latest);
}

// Calls `show` with a part of the state, unless that is just as it was the last time.
export function whenChanged(name, data, show) {
  const text = JSON.stringify(data);
  if (text !== shown.get(name)) show(data);
  shown.set(name, text);
}

// Resolves to whether the request was taken.
export async function post(path, query = {}) {
  const options = { method: "POST", signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`, options).catch(() => null);
  return Boolean(answer?.ok);
}

async function follow(edition = "") {
  const askedAt = performance.now();
  const state = await fetch(`state?after=${edition}`, { signal: AbortSignal.timeout(STALE_MS) })
    .then((answer) => answer.json())
    .catch(() => null);
  if (state) follow(state.edition);
  else setTimeout(follow, RETRY_MS);
  latest = [state, askedAt];
  for (const listener of listeners) listener(...latest);
}

follow();
