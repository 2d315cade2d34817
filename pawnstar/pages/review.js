// The list of games, and what the keys, the buttons and a finger do. The address ends in #N for
// game N, so that the browser's Back returns to the list.

const games = pageData;
const ICONS = {
  "First move": "M3 3h2v14H3zM17 3v14L6 10z",
  "Back": "M15 3v14L4 10z",
  "Forward": "M5 3v14l11-7z",
  "Last move": "M15 3h2v14h-2zM3 3v14l11-7z",
};
const SWIPE = 40;

function titleOf(game) {
  const rated = (side) => {
    const rating = known(game.tags[`${SIDES[side]}Elo`]), name = playerOf(game, side);
    return rating && !name.includes(rating) ? `${name} (${rating})` : name;
  };
  return [`${rated(0)} – ${rated(1)}`, known(game.tags.Result)].filter(Boolean).join(", ");
}

const subtitleOf = ({ tags }) =>
  [tags.Opening, tags.Event, tags.Date?.replaceAll(".??", "")].map(known).filter(Boolean).join(" · ");

// The reader is whoever is not the engine, or else the player who is in most of the games.
function readerIsBlack(game) {
  const weight = (side) => {
    const name = playerOf(game, side);
    if (name.startsWith("Pawnstar ")) return 0;
    return games.filter(({ tags }) => tags?.White === name || tags?.Black === name).length || 1;
  };
  return weight(1) > weight(0);
}

function drawList() {
  byId("list-title").textContent = `${games.length.toLocaleString("en")} games`;
  fill(byId("games"), games.map((game) => {
    const number = make("span", { class: "faint" }, game.number);
    if (game.error) {
      return make("li", {}, make("div", { class: "card faint" }, number, `Not reviewed: ${game.error}`));
    }
    return make("li", {}, make("a", { class: "card", href: `#${game.number}` }, number,
      make("span", { class: "about" },
        make("strong", {}, titleOf(game)), make("div", { class: "faint" }, subtitleOf(game))),
      make("span", { class: "figures", title: "Accuracy" },
        [0, 1].map((side) => make("div", {}, stone(side), accuracyOf(game, side))))));
  }));
}

function route() {
  const chosen = games.length === 1 ? games[0] : games.find((game) => `#${game.number}` === location.hash);
  if (practice) stopPractice();
  const game = (view.game = chosen?.error ? null : chosen);
  byId("list").hidden = Boolean(game);
  byId("review").hidden = !game;
  document.title = game ? titleOf(game) : "Game review";
  if (!game) return;
  byId("title").textContent = titleOf(game);
  byId("subtitle").textContent = subtitleOf(game);
  byId("to-list").hidden = games.length === 1;
  view.isFlipped = readerIsBlack(game);
  for (const draw of [drawSummary, drawMoments, drawMoves]) draw(game);
  drawGraph(game, goTo);
  goTo(0);
  scrollTo(0, 0);
}

function flip() {
  view.isFlipped = !view.isFlipped;
  (practice ? showPractice : showGame)();
}

function actions() {
  if (!view.game) return {};
  if (practice) {
    const [ArrowLeft, ArrowRight, End] = [-1, 1, Infinity].map((steps) => () => stepInPractice(steps));
    const Home = () => resetPractice();
    return { ArrowLeft, ArrowRight, Home, End, n: nextPractice, t: Home, f: flip, Escape: () => stopPractice() };
  }
  return {
    ArrowLeft: () => stepBy(-1),
    ArrowRight: () => stepBy(1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    n: () => goToError(1),
    p: () => goToError(-1),
    b: () => takeDetour(view.ply - 1),
    r: () => takeDetour(view.ply),
    t: () => view.game.moves[view.ply - 1]?.judgement && startPractice([view.ply]),
    f: flip,
    Escape: () => goTo(view.ply),
  };
}

function drawControls() {
  const press = (key) => () => actions()[key]?.();
  const icon = (name, key) => button(
    shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: ICONS[name] })),
    press(key), { "aria-label": name, title: name });
  fill(byId("controls"),
    icon("First move", "Home"), icon("Back", "ArrowLeft"), icon("Forward", "ArrowRight"), icon("Last move", "End"),
    button("Next error", press("n"), { class: "button wide" }), button("Flip", flip));
}

// In practice a man is dragged, or tapped and then its square. Otherwise a tap or a swipe steps.
function listenToBoard() {
  const board = byId("board");
  let start = null;
  board.onpointerdown = (event) => {
    if (event.button) return;
    start = { x: event.clientX, square: squareUnder(event, view.isFlipped) };
    // The man under the finger is about to be redrawn, and must not take the gesture with it.
    if (event.isTrusted) board.setPointerCapture(event.pointerId);
    if (practice && start.square) touchSquare(start.square);
  };
  board.onpointermove = (event) => {
    if (!start?.square || practice?.picked !== start.square) return;
    const box = board.getBoundingClientRect(), man = board.querySelector(`[data-man$=${start.square}]`);
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((pixels) => (800 * pixels) / box.width - 50);
    man.setAttribute("transform", `translate(${x} ${y})`);
    board.append(man);
  };
  board.onpointerup = (event) => {
    const began = start, square = squareUnder(event, view.isFlipped), box = board.getBoundingClientRect();
    start = null;
    if (!began) return;
    if (!practice) {
      const swipe = event.clientX - began.x;
      stepBy(Math.abs(swipe) > SWIPE ? -Math.sign(swipe) : event.clientX < box.left + box.width / 2 ? -1 : 1);
    } else if (practice.picked === began.square) {
      touchSquare(square ?? began.square);
    }
  };
  board.onpointercancel = () => (start = null);
}

drawList();
drawControls();
listenToBoard();
onKeys(actions);
addEventListener("hashchange", route);
route();
