// "Try again": the position before each error, where the reader makes a move and is told if it is
// good. Every legal move there has been judged beforehand.

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

// `plies` are the errors to go through. `tried` is the reader's move, of whose line `length` steps
// are shown. `choices` are promotions that differ only in the piece.
let practice = null;

const practisedPly = () => practice.plies[practice.index];
const practisedMove = () => view.game.moves[practisedPly() - 1];
const coordinatesOf = (attempt) => attempt.line[0][1];
const bestCoordinates = () => lineFrom(practisedPly() - 1)[0][1];
const triesFrom = (start) => practisedMove().tries.filter((each) => coordinatesOf(each).startsWith(start));
// A move that is barely better than the error has not mended it.
const isGood = (attempt) => !attempt.judgement && attempt.loss <= practisedMove().loss * 0.75;

function startPractice(plies) {
  practice = { plies, index: 0, solved: new Set() };
  view.isFlipped = practisedMove().side === 1;
  byId("review").classList.add("practising");
  resetPractice();
  byId("coach").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function stopPractice(report) {
  const ply = practisedPly();
  practice = null;
  byId("review").classList.remove("practising");
  goTo(ply);
  if (report) byId("coach").prepend(make("p", { "data-judgement": "good" }, make("strong", {}, report)));
}

function resetPractice(changes = {}) {
  Object.assign(practice, { tried: null, picked: null, choices: [], remark: null, isAnswer: false }, changes);
  showPractice();
}

function nextPractice() {
  const { plies, solved, index } = practice;
  if (index + 1 < plies.length) resetPractice({ index: index + 1 });
  else stopPractice(plies.length > 1 && `You found a good move in ${solved.size} of ${plies.length} positions.`);
}

function tryMove(attempt, isAnswer = false) {
  if (isAnswer) practice.answered = practice.index;
  else if (isGood(attempt) && practice.answered !== practice.index) practice.solved.add(practice.index);
  resetPractice({ tried: attempt, length: 1, isAnswer });
}

function stepInPractice(steps) {
  if (!practice.tried) return;
  practice.length = Math.min(practice.length + steps, practice.tried.line.length);
  if (practice.length) showPractice();
  else resetPractice();
}

// The first square picks a man up, and the second puts it down.
function touchSquare(square) {
  const choices = practice.picked && !practice.tried ? triesFrom(practice.picked + square) : [];
  if (choices.length === 1) tryMove(choices[0]);
  else if (choices.length) resetPractice({ choices });
  else resetPractice({ picked: triesFrom(square).length ? square : null });
}

function typeMove(text) {
  const bare = (san) => san.replace(/^\d+\.+|[-x:=+#!?\s]/g, "").replaceAll("0", "O");
  const spellings = (each) => [bare(sanOf(each.line[0])), coordinatesOf(each)];
  const matching = (fold) =>
    practisedMove().tries.filter((each) => spellings(each).map(fold).includes(fold(bare(text))));
  // Case matters only where it tells a pawn from a bishop.
  const [attempt] = [...matching((san) => san), ...matching((san) => san.toLowerCase())];
  if (attempt) return tryMove(attempt);
  resetPractice({ remark: `“${text}” is not a legal move here.` });
  byId("typed").focus();
}

function showPractice() {
  const { tried, picked, length } = practice, steps = stepsTo(view.game, practisedPly() - 1);
  if (tried) {
    const paint = isGood(tried) ? "good" : (tried.judgement ?? "inaccuracy"), next = tried.line[length];
    showPosition([...steps, ...tried.line.slice(0, length)], {
      badges: length === 1 ? [[coordinatesOf(tried).slice(2, 4), SIGNS[paint] ?? "✓", paint]] : [],
      arrows: next && paint !== "good" ? [[next[1], "plain"]] : [],
    });
  } else {
    const move = practisedMove();
    showPosition(steps, {
      tints: picked ? [[picked, "picked"]] : [],
      dots: picked ? triesFrom(picked).map((each) => coordinatesOf(each).slice(2, 4)) : [],
      arrows: picked ? [] : [[coordinatesOf(move), move.judgement]],
    });
  }
  say(tried ? aboutTry(tried) : aboutTask(), practiceActions());
}

const practicePlace = () => practice.plies.length > 1 && `${practice.index + 1} of ${practice.plies.length}`;

function aboutTask() {
  const move = practisedMove();
  const box = make("input", {
    id: "typed", "aria-label": "Your move", placeholder: "or type it: Nf3",
    autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) typeMove(box.value.trim());
  };
  const promotions = practice.choices.map((each) => button(PROMOTIONS[coordinatesOf(each)[4]], () => tryMove(each)));
  return [
    heading(`Find a better move for ${SIDES[move.side]}`, practicePlace()),
    make("p", {}, `${marked(move)} was ${NAMED[move.judgement]}. Make your move on the board.`),
    practice.remark && make("p", { "data-judgement": "mistake" }, practice.remark),
    promotions.length
      ? make("div", { class: "actions" }, promotions)
      : make("form", { class: "actions", onsubmit }, box, make("button", { class: "button" }, "Play")),
  ];
}

function aboutTry(tried) {
  const label = tried.line[0][0], best = view.game.opinions[practisedPly() - 1];
  let title = `${marked(tried)} is ${NAMED[tried.judgement]}`, detail = tried.reason && `${tried.reason}.`;
  if (coordinatesOf(tried) === bestCoordinates()) {
    title = `${practice.isAnswer ? "" : "Yes! "}${label} is the best move`;
  } else if (isGood(tried)) {
    title = `Yes! ${label} is good`;
    detail = `The engine's choice was ${sanOf(best.line[0])} (${best.score}).`;
  } else if (coordinatesOf(tried) === coordinatesOf(practisedMove())) {
    title = `${marked(tried)} is the move of the game`;
  } else if (!tried.judgement) {
    title = `${label} is not much better`;
  }
  const onChoose = (length) => stepInPractice(length - practice.length);
  return [
    heading(title, tried.score, isGood(tried) ? "good" : (tried.judgement ?? "inaccuracy")),
    detail && make("p", {}, detail),
    lineOf("It could go", tried.line, practice.length, onChoose),
  ];
}

function practiceActions() {
  const { tried, plies, index } = practice, isSolved = tried && isGood(tried);
  const isLast = index + 1 === plies.length, primary = { class: "button primary" };
  return make("div", { class: "actions" },
    tried && !isSolved && button("Try another", () => resetPractice(), primary),
    !tried && button("Hint", () => resetPractice({ picked: bestCoordinates().slice(0, 2) })),
    !isSolved && button("Show the answer", () => tryMove(triesFrom(bestCoordinates())[0], true)),
    (isSolved || !isLast) && button(isLast ? "Done" : isSolved ? "Next" : "Skip", nextPractice, isSolved ? primary : {}),
    !(isSolved && isLast) && button("Stop", () => stopPractice()));
}
