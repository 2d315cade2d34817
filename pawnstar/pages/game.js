// Going through one game. A ply counts the moves made, so `game.moves[ply - 1]` led to it.

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const NAMED = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };
const PLURALS = { inaccuracy: "Inaccuracies", mistake: "Mistakes", blunder: "Blunders" };

// `detour` is the line on show, by its `id` among the `linesAt` this ply, and its `length` in steps.
const view = { game: null, ply: 0, detour: null };

const marked = (move) => move.line[0][0] + (SIGNS[move.judgement] ?? "");
const playerOf = (game, side) => known(game.tags[SIDES[side]]) ?? SIDES[side];
const errorsOf = (game) => game.moves.flatMap((move, index) => (move.judgement ? [index + 1] : []));
const stepsTo = (game, ply) => game.moves.slice(0, ply).map((move) => move.line[0]);

function goTo(ply, detour = null) {
  view.ply = Math.max(0, Math.min(ply, view.game.moves.length));
  view.detour = detour;
  showGame();
}

function stepBy(steps) {
  const { ply, detour } = view;
  if (!detour) return goTo(ply + steps);
  const { line, first } = lineCalled(detour.id), least = steps === -Infinity ? first + 1 : first;
  const length = Math.max(least, Math.min(detour.length + steps, line.length));
  goTo(ply, length > first ? { ...detour, length } : null);
}

function goToError(direction) {
  const later = errorsOf(view.game).filter((ply) => direction * (ply - view.ply) > 0);
  if (later.length) goTo(later.at(direction > 0 ? 0 : -1));
}

const lineFrom = (ply) => view.game.opinions[ply]?.line ?? [];

// Each leaves the game at the ply `from`, and is written from its step `first`.
function linesAt(ply) {
  const move = view.game.moves[ply - 1], best = view.game.opinions[ply - 1], lines = [];
  const ours = (id, title, from) => lines.push({ id, title, from, line: lineFrom(from), first: 0 });
  if (move && best.line[0][1] !== move.line[0][1]) {
    ours("better", `${move.judgement ? "Better" : "The engine's choice"} (${best.score})`, ply - 1);
  }
  ours("reply", move?.judgement ? "The reply" : "It expects", ply);
  move?.variations.forEach((variation, index) => {
    const title = variation.first ? "or then" : "The game's variation";
    lines.push({ ...variation, id: `variation-${index}`, title, from: ply - 1 });
  });
  return lines.filter(({ line }) => line.length);
}

const lineCalled = (id) => linesAt(view.ply).find((line) => line.id === id);

function takeDetour(id, length) {
  if (lineCalled(id)) goTo(view.ply, { id, length: length ?? lineCalled(id).first + 1 });
}

function takeNextVariation() {
  const ids = linesAt(view.ply).map(({ id }) => id).filter((id) => id.startsWith("variation"));
  takeDetour(ids[(ids.indexOf(view.detour?.id) + 1) % ids.length]);
}

function showGame() {
  const { game, ply, detour } = view, move = game.moves[ply - 1];
  const { from, line } = detour ? lineCalled(detour.id) : { from: ply };
  if (detour) {
    const next = line[detour.length], steps = [...stepsTo(game, from), ...line.slice(0, detour.length)];
    showPosition(game.fen, steps, { arrows: next ? [[drawnOf(next), "plain"]] : [] });
  } else if (move?.judgement) {
    const played = drawnOf(move.line[0]);
    showPosition(game.fen, stepsTo(game, ply), {
      arrows: [[played, move.judgement], [drawnOf(lineFrom(ply - 1)[0]), "good"]],
      badges: [[played.slice(2, 4), SIGNS[move.judgement], move.judgement]],
    });
  } else {
    showPosition(game.fen, stepsTo(game, ply));
  }
  showChances(game.opinions[from]?.chances);
  moveCursor(game, ply);
  markCurrent();
  say(move ? aboutMove(move) : aboutStart());
  rememberPlace();
}

function markCurrent() {
  for (const element of document.querySelectorAll("[data-ply]")) {
    if (Number(element.dataset.ply) === view.ply) element.setAttribute("aria-current", "step");
    else element.removeAttribute("aria-current");
  }
  scrollToCurrent(byId("sheet"));
}

// A button that is redrawn must not take the keyboard's place on the page away with it.
function say(...children) {
  const coach = byId("coach"), hadFocus = coach.contains(document.activeElement);
  fill(coach, children.flat());
  if (hadFocus) coach.focus({ preventScroll: true });
}

function heading(text, score, judgement) {
  return make("h2", {}, make("span", { "data-judgement": judgement }, text), make("span", { class: "score" }, score));
}

const quotation = (comment) => comment && make("blockquote", {}, comment);

function lineOf({ id, title, line, first = 0, comment }, current, onChoose) {
  const buttons = line.slice(first).map((_, index, steps) => {
    const length = first + index + 1;
    return button(labelIn(steps, index), () => onChoose(length), { class: "move", "aria-current": current === length && "step" });
  });
  return make("p", { class: "line", id }, make("span", {}, title), buttons, comment ? make("i", {}, comment) : null);
}

const detourLines = () => linesAt(view.ply).map((line) =>
  lineOf(line, view.detour?.id === line.id && view.detour.length, (length) => takeDetour(line.id, length)));

function aboutStart() {
  const { game } = view, errors = errorsOf(game).length;
  const advice = errors ? "Step through the game, or go straight to its errors." : "No move was an error.";
  return [
    heading("Before the first move", game.opinions[0]?.score),
    make("p", {}, game.moves.length ? advice : "The game has no moves."),
    detourLines(),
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
    detourLines(),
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
