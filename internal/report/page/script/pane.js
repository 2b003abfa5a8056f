// One game in the game browser: its cards and its turns.

const questionTypes = ["HS", "PCS", "CS"];
const labelWords = { y: "yes", n: "no", "?": "unknown" };

const cardOf = (name) => make("li", "", make("span", "", name), make("small"));

function paneOf(game) {
  const cards = game.large ? [] : namesOf(game).map(cardOf);
  return make("article", "pane",
    make("h3", "", isolate("", game.condition.name), " · game ", isolate("", game.id)),
    make("p", "", targetOf(game) && ["Target: ", isolate("", targetOf(game)), ". "], "Outcome: ", isolate("", game.ending), ". ", game.setting && isolate("", game.setting)),
    make("div", namesOf(game).length ? "play" : "play no-board",
      make("div", "board", make("ul", "cards", cards), make("p", "state"), make("div", "beliefs")),
      make("ol", "turns", game.turns.map((turn, i) => turnRow(turn, i, namesOf(game).length ? mostBits(game) : 0)))));
}

// mostBits is the length of a game's bars: 1 bit, or more if a question gained more.
const mostBits = (game) => Math.ceil(Math.max(1, ...game.turns.map((turn) => Number(turn.split?.eig ?? 0))));

// beginsWith says whether a reply opens with a word, in any letter case.
const beginsWith = (reply, word) => reply.toLowerCase().startsWith(word) && !/^[\p{L}\p{N}]/u.test(reply.slice(word.length));

function turnRow(turn, i, bits) {
  const tags = (turn.flags ?? []).map((flag) => make("span", questionTypes.includes(flag) ? "tag" : "tag fault", flag));
  if (turn.verdict && !["unclear", "words"].includes(turn.verdict) && !beginsWith(turn.a, turn.verdict)) {
    tags.unshift(make("span", "tag", `scored as ${turn.verdict}`));
  }
  if (turn.inherited) tags.unshift(make("span", "tag note-tag", "inherited"));
  if (turn.certain) tags.push(make("span", "tag note-tag", "now certain"));
  const raw = [turn.rawQ, turn.rawA].filter(Boolean).map((message) => make("p", "raw", message));
  const row = make("li", turn.inherited && "inherited",
    make("span", "n", String(i + 1)),
    make("div", "",
      make("div", "", isolate("question", turn.q ? marked(turn.q) : "[empty]")),
      make("div", "", isolate("reply", turn.verdict ? turn.a || "[empty]" : "[not answered]"), tags),
      turn.considers && make("p", "belief", "Considers: ", isolate("", turn.considers)),
      raw.length > 0 && make("details", "", make("summary", "", "As written"), raw)),
    bits > 0 && gainOf(turn.split, bits));
  row.addEventListener("click", () => stepTo(i + 1));
  return row;
}

function gainOf(split, bits) {
  if (!split) return make("span", "gain", "EIG –");
  const got = make("span", "got");
  const best = make("span", "best");
  got.style.width = `${100 * split.eig / bits}%`;
  best.style.width = `${100 * split.best / bits}%`;
  return make("span", "gain", `EIG ${split.eig}`, make("span", "bar", got, split.best && best));
}

// updatePane shows the current step, at which the shorter of two games may be
// over. It returns the step in words, for screen readers.
function updatePane(pane, game) {
  const step = Math.min(state.step, game.turns.length);
  const turn = game.turns[step - 1];
  const turns = pane.querySelector(".turns");
  [...turns.children].forEach((row, i) => {
    row.classList.toggle("ahead", i >= step);
    if (i + 1 === state.step) row.setAttribute("aria-current", "step");
    else row.removeAttribute("aria-current");
  });
  updateCards(pane.querySelector(".cards"), game, step);
  const words = (state.step > step ? "This game is over. " : "") + stateInWords(game, turn);
  pane.querySelector(".state").textContent = words;
  pane.querySelector(".beliefs").replaceChildren(...(turn?.lists ?? []).map((belief) => beliefOf(game, belief)));
  // This comes last, because the text above takes its room from the turns.
  const current = turns.children[Math.max(step - 1, 0)];
  if (current) reveal(turns, current.offsetTop, current.offsetHeight);
  return turn ? `${turn.q} ${turn.a} ${words}` : words;
}

function updateCards(cards, game, step) {
  if (game.large) {
    const some = game.turns[step - 1]?.split?.some ?? [];
    cards.replaceChildren(...some.map((c) => Object.assign(cardOf(namesOf(game)[c]), { className: c === game.target ? "in target" : "in" })));
    return;
  }
  const removedAt = new Map();
  game.turns.slice(0, step).forEach((turn, i) => turn.split?.out?.forEach((c) => removedAt.set(c, i + 1)));
  const split = game.turns[step - 1]?.split;
  [...cards.children].forEach((card, c) => {
    let [look, words] = ["in", split?.answers ? split.answers[c] || "unknown" : labelWords[split?.labels[c]] ?? ""];
    if (game.given?.includes(c)) [look, words] = ["out given", "given"];
    else if (removedAt.get(c) < step) [look, words] = ["out", `turn ${removedAt.get(c)}`];
    else if (removedAt.has(c)) look = "leaving";
    else if (step && !split) [look, words] = ["unsure", "–"];
    card.className = c === game.target ? `${look} target` : look;
    card.lastChild.textContent = words;
  });
}

function stateInWords(game, turn) {
  const all = namesOf(game).length;
  if (!all) return "";
  const every = game.categories ? `${all} categories` : game.hiddenTarget ? `${count(all, "item")} in the reference set` : count(all, "candidate");
  if (!turn) return game.given ? `${all - game.given.length} of ${every} fit what is given.` : `${every}.`;
  if (!turn.split) return "Who remains is not known, nor the EIG: this turn or an earlier one has no labels.";
  const shown = turn.split.some?.length < turn.split.left ? `, of which ${turn.split.some.length} are shown` : "";
  return `${turn.split.left} of ${all} left${shown}. EIG ${turn.split.gain}.${turn.certain ? " The target is now certain." : ""}`;
}

function beliefOf(game, belief) {
  const named = (candidates) => (candidates ?? []).map((c) => namesOf(game)[c]);
  const strays = (belief.strays ?? []).map((stray) => `“${stray}”`);
  const part = (label, entries) => entries.length > 0 && [" ", make("b", "", `${label}:`), " ", isolate("", entries.join(", ")), "."];
  if (belief.difference === 0) return make("p", "belief", `${belief.whose} matches.`);
  if (!belief.difference) return make("p", "belief", `${belief.whose}: `, isolate("", [...named(belief.named), ...strays].join(", ") || "nobody"), ".");
  return make("p", "belief", `${belief.whose} has ${count(belief.difference, "error")}.`,
    part("Missing", named(belief.missing)), part("Extra", [...named(belief.extra), ...strays.map((stray) => `${stray} (not a candidate)`)]));
}
