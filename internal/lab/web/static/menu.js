// The menu of questions, and its search box.

import { markCards } from "./cards.js";
import { $, element } from "./dom.js";
import { say } from "./words.js";

const longMenu = 12;

let board;

const chosen = () => $("menu").querySelector("label:not([hidden]) input:checked");

// ask gets the index of a question.
export function setUpMenu(ask) {
  $("choose").addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen()) ask(Number(chosen().value));
  });
  $("menu").addEventListener("change", filterMenu);
  $("search").addEventListener("input", filterMenu);
  $("search").addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    if (event.key === "Enter" && !$("search").value.trim()) return; // Enter was pressed twice after the last question
    const first = chosen() ?? $("menu").querySelector("label:not([hidden]) input");
    first?.focus();
    first?.click();
  });
}

export function layOutMenu(next) {
  board = next;
  $("menu").replaceChildren(...board.menu.map((question, i) => {
    const answers = board.answers?.[i] ? [" ", element("small", {}, board.answers[i].join(" · "))] : [];
    return element("label", {}, element("input", { type: "radio", name: "question", value: i }), element("span", { dir: "auto" }, question, ...answers));
  }));
  $("search").hidden = board.menu.length <= longMenu;
  $("choose").classList.toggle("searchable", !$("search").hidden);
  $("guess").hidden = !board.categories;
  resetMenu();
}

export function resetMenu() {
  $("choose").reset();
  $("menu").scrollTop = 0;
  filterMenu();
}

function filterMenu() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const label of $("menu").children) {
    label.hidden = !words.every((word) => label.textContent.toLowerCase().includes(word));
    if (!label.hidden) shown++;
  }
  const count = board.menu.length;
  $("matches").textContent = say(shown < count ? "game.matches" : "game.questions", { shown, count });
  $("ask").disabled = !chosen();
  markCards(board.about?.[chosen()?.value]);
}

export const focusMenu = () => ($("search").hidden ? $("menu").querySelector("input") : $("search"))?.focus({ preventScroll: true });
