// The game browser's filters, and its list of games.

const data = JSON.parse(byId("data").textContent);
const games = data.conditions.flatMap((condition) => condition.games.map((game) => Object.assign(game, { condition })));
const namesOf = (game) => data.boards[game.board];
const targetOf = (game) => game.hiddenTarget ?? namesOf(game)[game.target] ?? "";

// pair holds the two conditions that the reader put side by side, and lasts from game to game;
// partner is the game shown for it. Step 0 is before the first question.
const state = { listed: [], game: null, pair: null, partner: null, step: 0 };

// A filter's name is its key in a link.
const filters = [...document.querySelectorAll(".filters [name]")];
const factorFilters = filters.filter((control) => control.matches(".factor"));

function searchPattern() {
  const words = byId("search").value.trim();
  return words ? new RegExp(`(${words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")})`, "iu") : null;
}

// marked highlights what the search matches in a text.
function marked(text) {
  const pattern = searchPattern();
  return pattern ? text.split(pattern).map((part, k) => (k % 2 ? make("mark", "", part) : part)) : text;
}

// A game's id includes its participant.
const isNamedBy = (pattern, game) => Boolean(pattern) && (pattern.test(game.id) || pattern.test(targetOf(game)));

// firstMatch returns the step at which a game first meets the flag and the search: 0 if they
// ask nothing of its turns, and null if it doesn't meet them. Inherited turns don't count.
function firstMatch(game, flag = byId("flag").value, pattern = searchPattern()) {
  const inQuestion = isNamedBy(pattern, game) ? null : pattern;
  if (!flag && !inQuestion) return 0;
  return game.turns.findIndex((turn) => !turn.inherited && (!flag || turn.flags?.includes(flag)) && (!inQuestion || inQuestion.test(turn.q))) + 1 || null;
}

function rowOf(at) {
  const game = state.listed[at];
  const target = targetOf(game);
  const where = data.conditions.length > 1 ? [" · ", isolate("", game.condition.name)] : [];
  const row = make("li", "",
    make("span", "", isolate("", marked(game.id)), target && !game.id.includes(`:${target}`) && [" · ", isolate("", marked(target))]),
    make("small", "", game.turns.at(-1)?.verdict === "" ? game.outcome : `${game.outcome}, ${count(game.turns.length, "turn")}`, where));
  row.title = game.condition.name;
  row.id = `row-${at}`;
  row.style.top = `${at * rowHeight()}px`;
  row.setAttribute("role", "option");
  row.setAttribute("aria-posinset", at + 1);
  row.setAttribute("aria-setsize", state.listed.length);
  row.setAttribute("aria-selected", game === state.game);
  row.addEventListener("click", () => choose(game));
  return row;
}

const rowHeight = () => Number.parseFloat(getComputedStyle(byId("list")).getPropertyValue("--row")) *
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

// drawRows makes only the rows near the list's window, and the chosen one:
// thousands of rows would make typing in the search box slow.
function drawRows() {
  const box = byId("list");
  const first = Math.floor(box.scrollTop / rowHeight());
  const chosen = state.listed.indexOf(state.game);
  const near = [...state.listed.keys()].filter((at) => at === chosen || (at > first - 15 && at < first + 25));
  box.replaceChildren(...near.map(rowOf));
  if (chosen < 0) box.removeAttribute("aria-activedescendant");
  else box.setAttribute("aria-activedescendant", `row-${chosen}`);
}

function list() {
  const [only, outcome, flag] = ["condition", "outcome", "flag"].map((id) => byId(id).value);
  const pattern = searchPattern();
  const conditions = new Set(data.conditions.filter((condition) => (!only || condition.name === only) &&
    factorFilters.every((control, i) => !control.value || control.value === condition.levels[i])));
  const found = games.filter((game) =>
    conditions.has(game.condition) && (!outcome || game.outcome === outcome) && firstMatch(game, flag, pattern) !== null);
  // A search for "cat" lists the games about the cat before those that only ask about it.
  state.listed = found.sort((a, b) => isNamedBy(pattern, b) - isNamedBy(pattern, a));
  byId("list").style.setProperty("--rows", state.listed.length);
  byId("list").hidden = state.listed.length === 0;
  byId("list").scrollTop = 0;
  const sampled = data.conditions.some((c) => c.games.length < c.total);
  byId("count").textContent = `${state.listed.length} of ${count(games.length, sampled ? "sampled game" : "game")}`;
}

// reveal scrolls a box to one of its rows, and leaves the page where it is.
function reveal(box, top, height) {
  box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + height - box.clientHeight));
}
