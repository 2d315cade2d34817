// Going through one game. A ply counts the moves made, so `game.moves[ply - 1]` led to it. A step
// of a line is [its number and SAN, its coordinates, the squares that it changes].

const SIDES = ["White", "Black"];
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const NAMED = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };
const PLURALS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

// `detour` is a line that leaves the game at its ply `from`, and of which `length` steps are shown.
const view = { game: null, ply: 0, detour: null, isFlipped: false };

const sanOf = ([label]) => label.split(" ")[1];
const marked = (move) => move.line[0][0] + (SIGNS[move.judgement] ?? "");
const known = (tag) => (tag && !/^[?.\-*\s]*$/.test(tag) ? tag : null);
const playerOf = (game, side) => known(game.tags[SIDES[side]]) ?? SIDES[side];
const errorsOf = (game) => game.moves.flatMap((move, index) => (move.judgement ? [index + 1] : []));
const stepsTo = (game, ply) => game.moves.slice(0, ply).map((move) => move.line[0]);
const stone = (side) => make("span", { class: "stone", "data-side": side });
const button = (label, onclick, attributes = {}) =>
  make("button", { type: "button", class: "button", onclick, ...attributes }, label);

function menAfter(steps) {
  const men = menOf(view.game.fen);
  for (const [, square, letter] of steps.flatMap((step) => [...step[2].matchAll(/(..)(.)/g)])) {
    if (letter === ".") delete men[square];
    else men[square] = letter;
  }
  return men;
}

function showPosition(steps, marks = {}) {
  const men = menAfter(steps), last = steps.at(-1), tints = [...(marks.tints ?? [])];
  if (last && /[+#]$/.test(last[0])) {
    const king = last[0].includes("...") ? "K" : "k";
    tints.push([SQUARES.find((square) => men[square] === king), "check"]);
  }
  drawBoard(men, { ...marks, tints, move: last?.[1], isFlipped: view.isFlipped });
  byId("board").setAttribute("aria-label", last ? `The position after ${last[0]}` : "The first position");
  byId("bar").classList.toggle("flipped", view.isFlipped);
}

function goTo(ply, detour = null) {
  view.ply = Math.max(0, Math.min(ply, view.game.moves.length));
  view.detour = detour;
  showGame();
}

function stepBy(steps) {
  const { ply, detour } = view, length = detour && detour.length + steps;
  if (!detour) goTo(ply + steps);
  else goTo(ply, length ? { ...detour, length: Math.min(length, lineFrom(detour.from).length) } : null);
}

function goToError(direction) {
  const later = errorsOf(view.game).filter((ply) => direction * (ply - view.ply) > 0);
  if (later.length) goTo(later.at(direction > 0 ? 0 : -1));
}

const lineFrom = (ply) => view.game.opinions[ply]?.line ?? [];

function takeDetour(from, length = 1) {
  if (lineFrom(from).length) goTo(view.ply, { from, length });
}

function showGame() {
  const { game, ply, detour } = view, move = game.moves[ply - 1];
  if (detour) {
    const line = lineFrom(detour.from), next = line[detour.length];
    const steps = [...stepsTo(game, detour.from), ...line.slice(0, detour.length)];
    showPosition(steps, { arrows: next ? [[next[1], "plain"]] : [] });
  } else if (move?.judgement) {
    const played = move.line[0][1];
    showPosition(stepsTo(game, ply), {
      arrows: [[played, move.judgement], [lineFrom(ply - 1)[0][1], "good"]],
      badges: [[played.slice(2, 4), SIGNS[move.judgement], move.judgement]],
    });
  } else {
    showPosition(stepsTo(game, ply));
  }
  byId("share").style.height = `${100 * (game.opinions[detour?.from ?? ply]?.chances ?? 0.5)}%`;
  moveCursor(game, ply);
  markCurrent();
  say(move ? aboutMove(move) : aboutStart());
}

function markCurrent() {
  for (const element of document.querySelectorAll("[data-ply]")) {
    if (Number(element.dataset.ply) === view.ply) element.setAttribute("aria-current", "step");
    else element.removeAttribute("aria-current");
  }
  // Not scrollIntoView, which on a phone would take the board off the screen.
  const sheet = byId("sheet"), current = sheet.querySelector("[aria-current]");
  sheet.scrollTop = (current?.offsetTop ?? 0) - sheet.clientHeight / 2;
}

// A button that is redrawn must not take the keyboard's place on the page away with it.
function say(...children) {
  const coach = byId("coach"), hadFocus = coach.contains(document.activeElement);
  fill(coach, ...children);
  if (hadFocus) coach.focus({ preventScroll: true });
}

function heading(text, score, judgement) {
  return make("h2", {}, make("span", { "data-judgement": judgement }, text), make("span", { class: "score" }, score));
}

const quotation = (comment) => comment && make("blockquote", {}, comment);

function lineOf(title, steps, current, onChoose, id) {
  const buttons = steps.map((step, index) => {
    const label = index && step[0].includes("...") ? sanOf(step) : step[0];
    return button(label, () => onChoose(index + 1), { class: "move", "aria-current": current === index + 1 && "step" });
  });
  return steps.length > 0 && make("p", { class: "line", id }, make("span", {}, title), buttons);
}

function detourLine(title, from, id) {
  const current = view.detour?.from === from && view.detour.length;
  return lineOf(title, lineFrom(from), current, (length) => takeDetour(from, length), id);
}

function aboutStart() {
  const { game } = view, errors = errorsOf(game).length;
  const advice = errors ? "Step through the game, or go straight to its errors." : "No move was an error.";
  return [
    heading("Before the first move", game.opinions[0]?.score),
    make("p", {}, game.moves.length ? advice : "The game has no moves."),
    quotation(game.comment || null),
    make("div", { class: "actions" }, errors > 0 && button("First error", () => goToError(1), { class: "button primary" })),
  ];
}

function aboutMove(move) {
  const { game, ply, detour } = view, best = game.opinions[ply - 1], { judgement } = move;
  const isBest = best.line[0][1] === move.line[0][1];
  const percent = ({ chances }) => `${Math.round(100 * (move.side ? 1 - chances : chances))}%`;
  const [before, after] = [best, game.opinions[ply]].map(percent);
  const fall = before === after ? "" : `${SIDES[move.side]}'s chances fall from ${before} to ${after}.`;
  const result = ply === game.moves.length && known(game.tags.Result);
  return [
    heading(marked(move) + (judgement ? ` is ${NAMED[judgement]}` : ""), move.score, judgement),
    judgement
      ? make("p", {}, move.reason && make("strong", {}, `${move.reason}. `), fall)
      : make("p", { "data-judgement": isBest && "good" }, isBest ? "The engine's choice." : "Not an error."),
    !isBest && detourLine(`${judgement ? "Better" : "The engine's choice"} (${best.score})`, ply - 1, "better"),
    (judgement || isBest) && detourLine(judgement ? "The reply" : "It expects", ply, "reply"),
    quotation(move.comment || null),
    result && make("p", {}, `Result: ${result}`),
    make("div", { class: "actions" },
      judgement && button("Try again", () => startPractice([ply]), { class: "button primary" }),
      detour && button("Back to the game", () => goTo(ply))),
  ];
}

function chooser(ply, look, ...children) {
  const onclick = () => {
    goTo(ply);
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  return make("button", { type: "button", class: look, "data-ply": ply, onclick }, children);
}

function drawSummary(game) {
  const row = (name, cell, attributes = {}) =>
    make("tr", attributes, make("th", { scope: "row" }, name), [0, 1].map((side) => make("td", {}, cell(side))));
  const errors = (side) => errorsOf(game).filter((ply) => game.moves[ply - 1].side === side);
  const count = (side, judgement) => errors(side).filter((ply) => game.moves[ply - 1].judgement === judgement).length;
  fill(byId("summary"),
    make("tr", {}, make("td"), [0, 1].map((side) => make("th", { scope: "col" }, stone(side), playerOf(game, side)))),
    row("Accuracy", (side) => accuracyOf(game, side), { class: "accuracy" }),
    row("Centipawn loss", (side) => game.centipawnLoss[side] ?? "–"),
    Object.keys(SIGNS).map((judgement) =>
      row(`${PLURALS[judgement]} ${SIGNS[judgement]}`, (side) => count(side, judgement), { "data-judgement": judgement })),
    row("", (side) => errors(side).length > 0 && button("Try again", () => startPractice(errors(side)),
      { class: "button primary", "aria-label": `Try ${SIDES[side]}'s errors again` })));
}

const accuracyOf = (game, side) => (game.accuracy[side] === null ? "–" : `${Math.round(game.accuracy[side])}%`);

// The mistakes and blunders; or in a game without any, the inaccuracies.
function drawMoments(game) {
  const errors = errorsOf(game), grave = errors.filter((ply) => game.moves[ply - 1].judgement !== "inaccuracy");
  const rows = (grave.length ? grave : errors).map((ply) => {
    const move = game.moves[ply - 1], better = `${sanOf(lineFrom(ply - 1)[0])} was best.`;
    return make("li", {}, chooser(ply, "moment",
      make("strong", { "data-judgement": move.judgement }, stone(move.side), marked(move)),
      make("span", {}, move.reason && `${move.reason}. `, make("span", { class: "faint" }, better))));
  });
  fill(byId("moments"), rows.length ? rows : make("li", { class: "faint" }, "Neither side made an error."));
}

function drawMoves(game) {
  fill(byId("moves"), game.moves.map((move, index) => {
    const text = sanOf(move.line[0]) + (SIGNS[move.judgement] ?? "");
    const cell = chooser(index + 1, "move", text, make("small", {}, move.score));
    if (move.judgement) cell.dataset.judgement = move.judgement;
    cell.tabIndex = -1; // the arrow keys reach every move, so Tab need not
    const number = make("span", { class: "faint" }, `${parseInt(move.line[0][0])}.`);
    return move.side === 0 ? [number, cell] : index ? cell : [number, make("span"), cell];
  }));
}
