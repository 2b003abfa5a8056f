// What a game has shown so far: what is given, the answers, and the ending.

import { picturesOf } from "./cards.js";
import { $, element } from "./dom.js";
import { join, say } from "./words.js";

const outcomes = { guessed: "found", confirmed: "found", known: "known", asked: "asked", max_turns: "out-of-turns", gave_up: "gave-up" };

const badge = (kind, words) => element("span", { className: `verdict ${kind}`, dir: "auto" }, words);

const badgeOf = ({ verdict, value }) => (verdict ? [badge(verdict, value ?? say(`answer.${verdict}`))] : []);
export const line = (exchange) => [element("span", { dir: "auto" }, exchange.question), ...badgeOf(exchange)];
export const outcomeOf = (end) => say(`end.${outcomes[end.stop]}`);
export const titleOf = ({ practice, number, of }) => say(practice ? (of > 1 ? "game.practice-title" : "game.practice") : "game.title", { number, total: of });

const openingOf = (board) => say(board.noList ? "game.opening-no-list" : board.ofCategory ? "game.opening-category" : "game.opening");

// Returns the last answer for someone who can't read, with a picture of any guess.
function symbols({ turns, end, guessed }, images) {
  const last = turns.at(-1);
  const won = ["guessed", "confirmed", "known", "asked"].includes(end?.stop) ? ["★"] : [];
  return last ? [...(guessed ? [picturesOf(guessed, images)] : []), ...badgeOf(last), ...won] : ["?"];
}

export const listOf = (exchanges) => exchanges.map((exchange) => element("li", {}, ...line(exchange)));

export function showWaiting(question) {
  $("latest").replaceChildren(...line({ question }), badge("waiting", say("game.waiting")));
}

export function showAnswers({ board, images, spoken }) {
  const asked = board.turns.length;
  if (board.end) $("count").textContent = say("game.asked", { count: asked });
  else $("count").textContent = say(board.single ? "game.single-turn" : "game.turn", { number: asked + 1, total: board.maxTurns });
  $("given").hidden = !board.given;
  $("facts").replaceChildren(...listOf(board.given ?? []));
  $("turns").replaceChildren(...listOf(board.turns));
  $("answers").hidden = asked === 0 || board.single;
  $("latest").replaceChildren(...(spoken ? symbols(board, images) : line(board.turns.at(-1) ?? { question: openingOf(board) })));
  $("theme").hidden = !board.theme;
  if (board.theme) $("theme").textContent = say("game.theme", { theme: board.theme });
  $("end").hidden = !board.end;
  if (board.end) showEnd(board);
}

function showEnd({ end, cards, practice, number, of }) {
  const names = (end.cards ?? []).map((i) => cards[i].name);
  const notes = [];
  if (names.length > 0) notes.push(end.target < 0 ? say("end.category", { names: join(names) }) : say("end.target", { name: names[0] }));
  if (practice && number === of) notes.push(say("end.practice-over"));
  $("outcome").textContent = outcomeOf(end);
  $("coming").textContent = notes.join(" ");
  $("next").textContent = say(number === of && !practice ? "end.finish" : "end.next");
}
