// Requests to the server.

import { $ } from "./dom.js";

export const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (b) => b.toString(16).padStart(2, "0")).join("");

// A key that is not well formed becomes one that nobody has, so that the server words the refusal.
export const asKey = (text) => (/^[0-9a-f]{32}$/.test(text) ? text : "0".repeat(32));

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Two pages that share a session ask for its state this often, in milliseconds.
export const pollEvery = 400;

// Sends a request until it is answered. The server recognizes a repeated request.
// Returns null if the signal aborts it.
export async function request(path, key, body, signal) {
  for (let wait = 250; ; wait = Math.min(2 * wait, 4000)) {
    try {
      const reply = await fetch(path, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Participant-Key": key },
        body: JSON.stringify(body),
        signal,
      });
      if (reply.status < 500 && reply.status !== 429) {
        const state = reply.ok ? await reply.json() : { stage: "broken" };
        $("connection").hidden = true;
        return state;
      }
    } catch {
      // The network or the server is down. Try again, as after an error status.
    }
    if (signal?.aborted) return null;
    $("connection").hidden = false;
    await pause(wait);
  }
}

// A link that differs only in its key doesn't reload the page by itself.
addEventListener("hashchange", () => location.reload());
