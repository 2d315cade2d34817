// The list of games, and what the keys, the buttons and a finger do. The address ends in #N for
// game N, so that the browser's Back returns to the list.

const games = pageData;
const SWIPE = 0.1; // of the board's width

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
  byId("list-title").textContent = `${games.length.toLocaleString("en")} game${games.length === 1 ? "" : "s"}`;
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
  leavePractice();
  const game = (view.game = chosen?.error ? null : chosen);
  byId("list").hidden = Boolean(game);
  byId("review").hidden = !game;
  document.title = game ? titleOf(game) : "Game review";
  if (!game) return;
  byId("title").textContent = titleOf(game);
  byId("subtitle").textContent = subtitleOf(game);
  byId("to-list").hidden = games.length === 1;
  for (const draw of [drawSummary, drawMoments, drawMoves]) draw(game);
  drawGraph(game, goTo);
  const place = remembered(), isSame = place.signature === signatureOf(game);
  stage.isFlipped = isSame ? place.isFlipped : readerIsBlack(game);
  if (isSame) goTo(place.ply, place.detour);
  else goTo(0);
  if (isSame && place.practice) startPractice(...place.practice);
  scrollTo(0, 0);
}

// The file may have been written anew, with other games or other verdicts.
const signatureOf = (game) => game.opinions.map(({ score, line }) => score + line.length).join();

function rememberPlace() {
  const { game, ply, detour } = view, { isFlipped } = stage;
  const task = practice && [practice.plies, practice.index, practice.solved];
  remember({ signature: signatureOf(game), ply, detour, isFlipped, practice: task });
}

function flip() {
  stage.isFlipped = !stage.isFlipped;
  (practice ? showPractice : showGame)();
}

function actions() {
  if (!view.game) return {};
  if (practice) {
    const [ArrowLeft, ArrowRight, End] = [-1, 1, Infinity].map((steps) => () => stepInPractice(steps));
    const Home = () => resetPractice();
    return { ArrowLeft, ArrowRight, Home, End, t: Home, Escape: () => stopPractice() };
  }
  return {
    ArrowLeft: () => stepBy(-1),
    ArrowRight: () => stepBy(1),
    Home: () => stepBy(-Infinity),
    End: () => stepBy(Infinity),
    n: () => goToError(1),
    p: () => goToError(-1),
    b: () => takeDetour("better"),
    r: () => takeDetour("reply"),
    v: takeNextVariation,
    t: () => view.game.moves[view.ply - 1]?.judgement && startPractice([view.ply]),
    f: flip,
    Escape: () => goTo(view.ply),
  };
}

// Outside practice, a tap on either half of the board steps, and so does a swipe.
function onSwipe(from, to) {
  if (!practice) stepBy(Math.abs(to - from) > SWIPE ? Math.sign(from - to) : to < 0.5 ? -1 : 1);
}

function boxForMove() {
  if (practice?.tried) resetPractice();
  return practice && byId("typed");
}

byId("waiting")?.remove();
drawList();
drawControls(actions,
  button("Next error", () => (practice ? nextPractice() : goToError(1)), { class: "button wide" }), button("Flip", flip));
listenToBoard(() => (practice && !practice.tried ? practisedSteps() : []), tryMove, drawPractice, onSwipe);
sendLettersTo(boxForMove);
onKeys(actions);
addEventListener("hashchange", route);
route();
