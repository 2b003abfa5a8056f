// The participant's id and key, the browser's storage, and requests to the server.

import { asKey, newKey, request } from "./request.js";

const query = new URLSearchParams(location.search);
export const fromProlific = query.has("PROLIFIC_PID");
export const id = (query.get("PROLIFIC_PID") || query.get("participant") || "").trim();
// The screen that an experimenter controls has a key in place of an id.
export const screenKey = /^#screen=(.*)$/.exec(location.hash)?.[1];

const slot = (name) => `twentyq ${location.pathname} ${id.toLowerCase()} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(slot(name)));
  } catch {
    return null;
  }
}

// Stores a value. Returns false if the browser doesn't allow that.
export function remember(name, value) {
  try {
    localStorage.setItem(slot(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// A key is made here and stored before it is first sent, so a reply that is lost can't
// lock anyone out. It stays in the address only if it can't be stored.
function ownKey() {
  return recall("key") || /^#own=([0-9a-f]{32})$/.exec(location.hash)?.[1] || newKey();
}

let key;

function keep(found) {
  key = found;
  history.replaceState(null, "", location.pathname + location.search + (remember("key", key) ? "" : `#own=${key}`));
}

// Returns the first state. A key in the link replaces the browser's own only if it belongs to this id.
export async function open() {
  if (screenKey !== undefined) {
    key = asKey(screenKey);
    return post("state", {});
  }
  const linked = /^#key=(.*)$/.exec(location.hash)?.[1];
  let refusal;
  if (linked !== undefined) {
    key = asKey(linked);
    const state = await post("state", { id, linked: true });
    if (state.stage === "broken") return state;
    if (state.barred !== "key") {
      keep(key);
      return state;
    }
    refusal = state;
    if (!recall("key")) return refusal;
  }
  keep(ownKey());
  const state = await post("state", { id });
  return refusal && state.stage === "consent" ? refusal : state;
}

export const post = (action, body, signal) => request(`api/${action}`, key, body, signal);
