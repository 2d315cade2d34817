// The board with its bar and its buttons. A step is a move as steps.py gives it.

const SIDES = ["White", "Black"];
const ICONS = {
  "First move": "M3 3h2v14H3zM17 3v14L6 10z",
  "Back": "M15 3v14L4 10z",
  "Forward": "M5 3v14l11-7z",
  "Last move": "M15 3h2v14h-2zM3 3v14l11-7z",
};
const stage = { isFlipped: false };

const sanOf = ([label]) => label.split(" ")[1];
const isBlacks = ([label]) => label.includes("...");
const drawnOf = (step) => step[3] ?? step[1];
const labelIn = (steps, index) => (index && isBlacks(steps[index]) ? sanOf(steps[index]) : steps[index][0]);
const known = (tag) => (tag && !/^[?.\-*\s]*$/.test(tag) ? tag : null);
const stone = (side) => make("span", { class: "stone", "data-side": side });
const button = (label, onclick, attributes = {}) =>
  make("button", { type: "button", class: "button", onclick, ...attributes }, label);

function menAfter(fen, steps) {
  const men = menOf(fen);
  for (const [, square, letter] of steps.flatMap((step) => [...step[2].matchAll(/(..)(.)/g)])) {
    if (letter === ".") delete men[square];
    else men[square] = letter;
  }
  return men;
}

function showPosition(fen, steps, marks = {}) {
  const men = menAfter(fen, steps), last = steps.at(-1), { tints, dots } = marksOfHand();
  if (last && /[+#]$/.test(last[0])) {
    const king = isBlacks(last) ? "K" : "k";
    tints.push([SQUARES.find((square) => men[square] === king), "check"]);
  }
  drawBoard(men, { ...marks, tints, dots, move: last && drawnOf(last), isFlipped: stage.isFlipped });
  carryMan();
  byId("board").setAttribute("aria-label", last ? `The position after ${last[0]}` : "The first position");
  byId("bar").classList.toggle("flipped", stage.isFlipped);
}

function showChances(chances = 0.5) {
  byId("share").style.height = `${100 * chances}%`;
}

// The buttons do what the keys do.
function drawControls(actions, ...more) {
  const icon = (name, key) => button(
    shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: ICONS[name] })),
    () => actions()[key]?.(), { "aria-label": name, title: name });
  fill(byId("controls"),
    icon("First move", "Home"), icon("Back", "ArrowLeft"), icon("Forward", "ArrowRight"), icon("Last move", "End"), more);
}

// Not scrollIntoView, which on a phone would take the board off the screen.
function scrollToCurrent(sheet) {
  sheet.scrollTop = (sheet.querySelector("[aria-current]")?.offsetTop ?? 0) - sheet.clientHeight / 2;
}

// What a reload is to bring back. A browser that blocks storage has to do without.
function remember(data) {
  try {
    sessionStorage.setItem(location.href, JSON.stringify(data));
  } catch {}
}

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem(location.href)) ?? {};
  } catch {
    return {};
  }
}

// For a page that `pawnstar board` serves. A refusal is thrown, with the server's own words.
async function post(address, data) {
  const answer = await fetch(address, { method: "POST", body: JSON.stringify(data) }).catch(() => null);
  if (!answer || answer.status === 403) throw new Error("The board has stopped. Run pawnstar board again.");
  if (answer.ok) return answer.json();
  const text = await answer.text();
  throw new Error(`${/^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text}.`);
}
