// The files of this folder are joined into the page's one script. It shows what was scored
// when the report was written, and computes no measure. Text reaches the page only as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

// isolate keeps right-to-left text from reordering what stands around it.
const isolate = (className, ...content) => make("bdi", className, ...content);
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

// showMessage shows a message at the bottom of the window for a few seconds.
function showMessage(message) {
  byId("message").textContent = message;
  clearTimeout(showMessage.timer);
  showMessage.timer = setTimeout(() => { byId("message").textContent = ""; }, 5000);
}

// copy puts something on the clipboard, given in one or more media types.
async function copy(byType, done, otherwise) {
  try {
    await navigator.clipboard.write([new ClipboardItem(byType)]);
    showMessage(done);
  } catch {
    showMessage(`The browser didn't allow copying. ${otherwise}`);
  }
}

const blobOf = (type, text) => new Blob([text], { type });
