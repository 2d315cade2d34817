// "Try again": the position before each error, where the reader makes a move and is told if it is
// good. In a file every legal move there has been judged beforehand. A served page asks the engine.

const FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟0–—×", PLAIN_SIGNS = "KQRBNPKQRBNPO--x";

// `plies` are the errors to go through. `tried` is the reader's move, of whose line `length` steps
// are shown.
let practice = null;

const practisedPly = () => practice.plies[practice.index];
const practisedMove = () => view.game.moves[practisedPly() - 1];
const coordinatesOf = (attempt) => attempt.line[0][1];
const bestStep = () => lineFrom(practisedPly() - 1)[0];
const practisedSteps = () => practisedMove().tries.map((each) => each.line[0]);
const isJudged = (attempt) => "score" in attempt;
// A move that is barely better than the error has not mended it.
const isGood = (attempt) => isJudged(attempt) && !attempt.judgement && attempt.loss <= practisedMove().loss * 0.75;

function startPractice(plies, index = 0, solved = []) {
  practice = { plies, index, solved };
  stage.isFlipped = practisedMove().side === 1;
  byId("review").classList.add("practising");
  resetPractice();
  byId("coach").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function leavePractice() {
  practice = null;
  emptyHand();
  byId("review").classList.remove("practising");
}

function stopPractice(report) {
  const ply = practisedPly();
  leavePractice();
  goTo(ply);
  if (report) byId("coach").prepend(make("p", { "data-judgement": "good" }, make("strong", {}, report)));
}

function resetPractice(changes = {}) {
  Object.assign(practice, { tried: null, remark: null, isAnswer: false }, changes);
  emptyHand();
  showPractice();
}

function nextPractice() {
  const { plies, solved, index } = practice;
  if (index + 1 < plies.length) resetPractice({ index: index + 1 });
  else stopPractice(plies.length > 1 && `You found a good move in ${new Set(solved).size} of ${plies.length} positions.`);
}

async function tryMove([, coordinates], isAnswer = false) {
  const attempt = practisedMove().tries.find((each) => coordinatesOf(each) === coordinates);
  if (!isJudged(attempt)) {
    resetPractice({ tried: attempt, length: 1 });
    const asked = post(location.pathname, { ply: practisedPly() - 1, move: coordinates });
    const remark = await asked.then((verdict) => void Object.assign(attempt, verdict), (error) => error.message);
    if (practice?.tried !== attempt) return;
    if (remark) return resetPractice({ remark });
  }
  if (isAnswer) practice.answered = practice.index;
  else if (isGood(attempt) && practice.answered !== practice.index) practice.solved.push(practice.index);
  resetPractice({ tried: attempt, length: 1, isAnswer });
  byId("coach").querySelector(".primary").focus({ preventScroll: true });
}

function stepInPractice(steps) {
  if (!practice.tried) return;
  practice.length = Math.min(practice.length + steps, practice.tried.line.length);
  if (practice.length) showPractice();
  else resetPractice();
}

// The ways to write a move, as notation/san.py reads them.
function spellingsOf(step) {
  const san = sanOf(step), [file, rank] = step[1], target = step[1].slice(2, 4), promotion = step[1][4];
  if (san[0] === "O") {
    const ways = waysOf(step, file + rank).map((way) => `K?${file}${rank}[-x:]?${way.slice(2)}`);
    return [san.replace(/[+#]/, "").replaceAll("-", "-?").replaceAll("O", "[Oo]"), ...ways].join("|");
  }
  const mover = /[NBRQK]/.test(san[0]) ? `${san[0]}${file}?${rank}?[-x:]?`
    : san.includes("x") ? `P?(${file}${rank}?[-x:]?|x)` : "P?-?";
  const becomes = promotion ? `([=/(]?[${promotion}${promotion.toUpperCase()}]\\)?)?` : "";
  return `(${mover}|P?${file}${rank}[-x:]?)${target}${becomes}`;
}

function typeMove(text) {
  const bare = [...text.replace(/^\d*\s*[.…]+/, "")].map((sign) => PLAIN_SIGNS[FIGURINES.indexOf(sign)] ?? sign)
    .join("").replace(/[\s\ufe0e\ufe0f]/g, "").replace(/([+#!?]|e\.?p\.?)+$/i, ""), small = bare.toLowerCase();
  // The case as typed comes first, because only it tells the b-pawn from a bishop.
  const fitting = [bare, small, small.replace(/./, (letter) => letter.toUpperCase())]
    .map((spelling) => practisedSteps().filter((step) => new RegExp(`^(${spellingsOf(step)})$`).test(spelling)))
    .find((steps) => steps.length) ?? [];
  const plain = fitting.length > 1 ? fitting.filter((step) => sanOf(step)[0] !== "O") : fitting;
  if (plain.length === 1) return tryMove(plain[0]);
  const fault = plain.length ? `could be ${plain.map(sanOf).join(" or ")}` : "is not a legal move here";
  resetPractice({ remark: `“${text}” ${fault}.` });
  byId("typed").focus();
}

const paintOf = (attempt) => (isGood(attempt) ? "good" : (attempt.judgement ?? "inaccuracy"));

function drawPractice() {
  const { tried, length } = practice, { game } = view, steps = stepsTo(game, practisedPly() - 1);
  if (tried) {
    const paint = paintOf(tried), next = tried.line[length], square = drawnOf(tried.line[0]).slice(2, 4);
    showPosition(game.fen, [...steps, ...tried.line.slice(0, length)], {
      badges: length === 1 && isJudged(tried) ? [[square, SIGNS[paint] ?? "✓", paint]] : [],
      arrows: next && paint !== "good" ? [[drawnOf(next), "plain"]] : [],
    });
  } else {
    const move = practisedMove();
    showPosition(game.fen, steps, { arrows: hand.picked ? [] : [[drawnOf(move.line[0]), move.judgement]] });
  }
}

function showPractice() {
  const { tried } = practice;
  drawPractice();
  if (tried && !isJudged(tried)) say(heading(`Looking at ${tried.line[0][0]}…`));
  else say(tried ? aboutTry(tried) : aboutTask(), practiceActions());
  rememberPlace();
}

const practicePlace = () => practice.plies.length > 1 && `${practice.index + 1} of ${practice.plies.length}`;

function aboutTask() {
  const move = practisedMove();
  const box = make("input", {
    id: "typed", "aria-label": "Your move", placeholder: "or type it: Nf3", maxlength: 40,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) typeMove(box.value.trim());
  };
  return [
    heading(`Find a better move for ${SIDES[move.side]}`, practicePlace()),
    make("p", {}, `${marked(move)} was ${NAMED[move.judgement]}. Make your move on the board.`),
    practice.remark && make("p", { "data-judgement": "mistake" }, practice.remark),
    make("form", { class: "actions", onsubmit }, box, make("button", { class: "button" }, "Play")),
  ];
}

function aboutTry(tried) {
  const label = tried.line[0][0], best = view.game.opinions[practisedPly() - 1];
  let title = `${marked(tried)} is ${NAMED[tried.judgement]}`, detail = tried.reason && `${tried.reason}.`;
  if (coordinatesOf(tried) === bestStep()[1]) {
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
    heading(title, tried.score, paintOf(tried)),
    detail && make("p", {}, detail),
    lineOf({ title: "It could go", line: tried.line }, practice.length, onChoose),
  ];
}

function showHint() {
  resetPractice();
  hand.picked = bestStep()[1].slice(0, 2);
  drawPractice();
}

function practiceActions() {
  const { tried, plies, index } = practice, isSolved = tried && isGood(tried);
  const isLast = index + 1 === plies.length, primary = { class: "button primary" };
  return make("div", { class: "actions" },
    tried && !isSolved && button("Try another", () => resetPractice(), primary),
    !tried && button("Hint", showHint),
    !isSolved && button("Show the answer", () => tryMove(bestStep(), true)),
    (isSolved || !isLast) && button(isLast ? "Done" : isSolved ? "Next" : "Skip", nextPractice, isSolved ? primary : {}),
    !(isSolved && isLast) && button("Stop", () => stopPractice()));
}
