// Making a move on the board: a man is dragged, or tapped and then its square.

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

// `at` is where the `picked` man is being dragged. The page gives the rest to `listenToBoard`.
const hand = { picked: null, at: null, legal: () => [], play: null, redraw: null };

// Castling is also the king's way to its square, or onto its rook.
const waysOf = (step, origin) => [step[1], ...step.slice(3)].filter((way) => way.startsWith(origin));
const waysFrom = (origin) => hand.legal().filter((step) => step[1].startsWith(origin)).flatMap((step) => waysOf(step, origin));

function stepsBy(way) {
  const exact = hand.legal().filter((step) => step[1].startsWith(way));
  return exact.length ? exact : hand.legal().filter((step) => waysOf(step, way.slice(0, 2)).includes(way));
}

function marksOfHand() {
  const { picked } = hand, targets = picked ? waysFrom(picked).map((way) => way.slice(2, 4)) : [];
  return { tints: picked ? [[picked, "picked"]] : [], dots: [...new Set(targets)] };
}

function emptyHand() {
  hand.picked = hand.at = null;
  byId("promotion").hidden = true;
}

function touchSquare(square) {
  const choices = hand.picked ? stepsBy(hand.picked + square) : [];
  emptyHand();
  if (choices.length === 1) return hand.play(choices[0]);
  if (choices.length) offerPromotions(choices);
  else if (waysFrom(square).length) hand.picked = square;
  hand.redraw();
}

function offerPromotions(choices) {
  const choice = (letter) => {
    const step = choices.find((each) => each[1][4] === letter);
    const man = drawMan(isBlacks(step) ? letter : letter.toUpperCase(), "", { x: 0, y: 0 });
    man.removeAttribute("data-man");
    return button([shape("svg", { class: "board", viewBox: "0 0 100 100" }, man), PROMOTIONS[letter]], () => {
      emptyHand();
      hand.play(step);
    });
  };
  fill(byId("promotion"), Object.keys(PROMOTIONS).map(choice)).hidden = false;
}

function carryMan() {
  const man = hand.at && byId("board").querySelector(`[data-man$=${hand.picked}]`);
  if (!man) return;
  man.setAttribute("transform", `translate(${hand.at})`);
  byId("board").append(man);
}

// `onSwipe` hears where a finger came down and went up, as shares of the board's width.
function listenToBoard(legal, play, redraw, onSwipe = () => {}) {
  Object.assign(hand, { legal, play, redraw });
  const board = byId("board");
  const shares = (event) => {
    const box = board.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  let start = null;
  board.onpointerdown = (event) => {
    if (event.button) return;
    start = { across: shares(event)[0], square: squareUnder(event, stage.isFlipped) };
    // The man under the finger is about to be redrawn, and must not take the gesture with it.
    if (event.isTrusted) board.setPointerCapture(event.pointerId);
    if (legal().length && start.square) touchSquare(start.square);
  };
  board.onpointermove = (event) => {
    if (!start?.square || hand.picked !== start.square) return;
    hand.at = shares(event).map((share) => 800 * share - 50);
    carryMan();
  };
  board.onpointerup = board.onpointercancel = (event) => {
    const began = start, isLifted = event.type === "pointerup";
    start = null;
    if (began?.square && hand.picked === began.square) {
      touchSquare((isLifted && squareUnder(event, stage.isFlipped)) || began.square);
    } else if (began && isLifted) {
      onSwipe(began.across, shares(event)[0]);
    }
  };
}

// A letter typed anywhere goes to the box for a move, and never to a shortcut.
function sendLettersTo(findBox) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.metaKey || event.ctrlKey || event.target.matches?.(FIELDS);
    if (!isTaken && /^[a-hkno-rA-HKNO-R0-9]$/.test(event.key)) findBox()?.focus({ preventScroll: true });
  }, { capture: true });
}
