// The experimenter's page: the participants, and one session with its history.

import { line, listOf, outcomeOf, titleOf } from "./answers.js";
import { picture } from "./cards.js";
import { $, element, onPress, showDialog } from "./dom.js";
import { setUpEntry, showEntry } from "./entry.js";
import { layOutItems } from "./items.js";
import { newKey, pause, pollEvery, request } from "./request.js";
import { hasValues, layOutTicks } from "./ticks.js";
import { say } from "./words.js";

// The key stays in the address. In the browser's storage, a participant's window could read it.
const key = /^#key=([0-9a-f]{32})$/.exec(location.hash)?.[1] ?? "";

let desk = null;
let inLobby = false;
let readColumns;
// Counts the presses, so that the answer to an older poll is dropped.
let presses = 0;
let busy = false;

async function send(action, body = {}) {
  if (busy) return;
  busy = true;
  presses++;
  document.body.setAttribute("aria-busy", "true");
  const { name, steps, games } = desk?.session ?? {};
  const participant = name ?? sessionStorage.getItem("participant") ?? "";
  const next = await request(`experimenter/${action}`, key, { participant, steps, round: games?.length ?? 0, ...body });
  busy = false;
  document.body.removeAttribute("aria-busy");
  $("problem").textContent = next.problem ?? "";
  if (next.problem) $("problem").scrollIntoView({ block: "nearest" });
  if (!next.problem && (action === "enrol" || body.participant)) inLobby = false;
  if (!next.problem && action === "enrol") $("enrol").reset();
  show(next);
  // On a touch screen, focus would bring up a keyboard over the cards.
  if (["enter", "next"].includes(action) && !matchMedia("(pointer: coarse)").matches) $("question").focus({ preventScroll: true });
}

function show(next) {
  $("refused").hidden = next.stage !== "broken";
  if (next.stage === "broken") return ["top", "lobby", "session"].forEach((id) => ($(id).hidden = true));
  desk = next;
  const { session } = desk;
  readColumns ??= layOutItems($("items"), desk.items ?? []);
  sessionStorage.setItem("participant", session?.name ?? "");
  $("top").hidden = false;
  $("screen").href = `./#screen=${desk.screenKey}`;
  $("lobby").hidden = Boolean(session) && !inLobby;
  $("session").hidden = $("show-people").hidden = !$("lobby").hidden;
  if ($("lobby").hidden) showSession(session);
  else showLobby();
}

const progressOf = ({ ended, dealt, unticked }) =>
  [say("experimenter.progress", { number: ended, total: dealt }), ...(unticked ? [say("experimenter.unticked", { count: unticked })] : [])].join(" · ");

// Says so if the screen shows an unfinished session of anyone but this participant.
function screenTaken(name) {
  const other = desk.people?.find((person) => person.name === desk.seated && person.name !== name && person.midway);
  return other && say("experimenter.screen-taken", other);
}

// Taking the screen would interrupt a session that another experimenter may be running.
function takeScreen(name, take) {
  const taken = screenTaken(name);
  if (taken) showDialog([element("h2", {}, taken), element("p", {}, say("experimenter.one-session"))], say("experimenter.take-screen"), take);
  else take();
}

function showLobby() {
  $("title").textContent = say("experimenter.title");
  $("count").textContent = "";
  $("people").replaceChildren(...(desk.people ?? []).toReversed().map((person) => {
    const button = element("button", {}, element("strong", { dir: "auto" }, `${person.id} (${person.name})`), element("span", { className: "hint" }, progressOf(person)));
    onPress(button, () => send("state", { participant: person.name }));
    return element("li", {}, button);
  }));
}

function showSession(session) {
  const game = session.games?.at(-1);
  const seated = session.name === desk.seated;
  const over = session.stage === "finished" || session.stage === "closed";
  const playing = session.stage === "playing" && seated;
  $("title").textContent = `${session.id} (${session.name})`;
  const turn = playing && !game.single && say("game.turn", { number: game.turns.length + 1, total: game.maxTurns });
  $("count").textContent = game && !over ? [titleOf(game), game.cell, turn].filter(Boolean).join(" · ") : progressOf(session);
  $("secret").hidden = !game?.target || over;
  if (game?.target) {
    $("target").textContent = game.target.join(", ") + (game.theme ? ` (${game.theme})` : "");
    $("target-pictures").replaceChildren(...(game.targetCards ?? []).flatMap((i) => picture(desk.images.at(-1)[i])));
  }
  $("facts").replaceChildren(...listOf((playing && game.given) || []));
  for (const id of ["entry", "verdicts", "state-value", "guess", "give-up"]) $(id).hidden = !playing;
  if (playing) showEntry(session, desk.images?.at(-1) ?? [], Boolean(desk.problem));
  $("between").hidden = playing;
  $("outcome").textContent = over ? say("experimenter.finished") : (screenTaken(session.name) ?? (game?.end ? outcomeOf(game.end) : ""));
  $("seat").hidden = seated || over;
  $("next").hidden = !seated || over;
  $("next").textContent = say(!game ? "site.start" : session.ended === session.dealt ? "end.finish" : "end.next");
  $("another").hidden = !over;
  $("undo").disabled = !session.canUndo;
  $("correct").hidden = !desk.items?.length;
  $("history").replaceChildren(...(session.games ?? []).map(historyOf).toReversed().flat());
}

function historyOf(game, g) {
  const turns = game.turns.map((turn, t) => {
    const row = element("li", {}, ...line(turn));
    if (game.fixed[t] || game.cards.length === 0) return row;
    const ticks = game.ticks[t];
    const button = element("button", { className: ticks ? "quiet ticked" : "unticked" }, say(ticks ? "experimenter.change-ticks" : "experimenter.tick"));
    onPress(button, () => offerTicks(game, g, t));
    row.append(button);
    const own = ticks && !game.ofCategory && ticks[game.targetCards?.[0]];
    if (own && turn.verdict !== "unclear" && own !== (turn.value ?? turn.verdict)) row.append(element("small", { className: "problem" }, say("experimenter.mismatch")));
    return row;
  });
  if (game.endMoved) turns.push(element("li", {}, element("small", { className: "problem" }, say("experimenter.end-moved"))));
  return [element("h3", { dir: "auto" }, [titleOf(game), game.target?.join(", ")].filter(Boolean).join(": ")), element("ol", {}, ...turns)];
}

function offerTicks(game, g, t) {
  const turn = game.turns[t];
  const box = element("div");
  let ticks = game.ticks[t];
  const layOut = (many) => layOutTicks(box, { game, images: desk.images[g] ?? [], ticks, many }, (next) => (ticks = next));
  layOut(hasValues(turn, ticks));
  // A question that got no answer doesn't show whether it has many.
  const toValues = element("button", { className: "quiet", hidden: !game.manyAnswers || hasValues(turn, ticks) || ["yes", "no"].includes(turn.verdict) }, say("experimenter.value"));
  onPress(toValues, () => layOut((toValues.hidden = true)));
  const save = () => send("tick", { round: g + 1, turn: t + 1, text: turn.question, ticks: ticks ?? game.cards.map(() => "") });
  showDialog([element("h2", { dir: "auto" }, turn.question), box, toValues], say("experimenter.save"), save);
}

function openLobby() {
  inLobby = true;
  $("problem").textContent = "";
  show(desk);
  $("id").focus();
}

async function follow() {
  for (;;) {
    await pause(pollEvery);
    const before = presses;
    const next = busy ? {} : await request("experimenter/state", key, { participant: desk.session?.name, version: desk.version });
    if (presses === before && (next.stage || next.version !== undefined)) show(next);
  }
}

$("enrol").addEventListener("submit", (event) => {
  event.preventDefault();
  takeScreen(null, () => send("enrol", { id: $("id").value, key: newKey(), columns: readColumns() }));
});
onPress($("correct"), () => {
  const box = element("div");
  const read = layOutItems(box, desk.items, desk.session.columns);
  showDialog([element("h2", {}, say("experimenter.correct")), box], say("experimenter.save"), () => send("correct", { columns: read() }));
});
onPress($("seat"), () => takeScreen(desk.session.name, () => send("seat")));
for (const action of ["next", "give-up", "undo"]) onPress($(action), () => send(action));
onPress($("show-people"), openLobby);
onPress($("another"), openLobby);
setUpEntry(send);

await send("state");
if (desk) follow();
