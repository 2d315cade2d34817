// The game against the engine. Looking back through it is the page's own affair.

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const USUAL_LEVEL = 6;

const play = {
  pliesBack: 0,
  legal: () => (parts.game && !play.pliesBack ? parts.game.legal : []),
  move: (move) => act("play", { move }),
  keys: () => ({
    ArrowLeft: () => lookBack(play.pliesBack + 1), ArrowRight: () => lookBack(play.pliesBack - 1),
    Home: () => lookBack(Infinity), End: () => lookBack(0),
  }),
  draw() {
    const { fen = START, steps = [], hint } = parts.game ?? {};
    const arrows = hint && !play.pliesBack ? [[drawnOf(hint), "good"]] : [];
    showPosition(fen, steps.slice(0, steps.length - play.pliesBack), { arrows });
  },
  show(news) {
    if (news.game || news.mode) showGame(news.game);
    showPlayers();
    const isShown = byId("shows-opinion").checked, { score, chances, line = [] } = parts.opinion ?? {};
    byId("desk").classList.toggle("opinion", isShown);
    fill(byId("opinion"), isShown && score && [make("strong", {}, `${score} `), written(line.slice(0, 8))]);
    showChances(chances);
  },
};

function lookBack(plies) {
  const steps = parts.game?.steps ?? [];
  play.pliesBack = Math.max(0, Math.min(plies, steps.length));
  emptyHand();
  play.draw();
  markMove(steps.length - play.pliesBack);
}

function showGame(isNews) {
  const { game } = parts, isOver = !game || game.mover === null;
  for (const id of ["game", "sheet", "typing"]) byId(id).hidden = !game;
  if (!game) byId("new-game").open = true;
  if (!game) return play.draw();
  const last = game.steps.at(-1), theirs = last && isBlacks(last) !== Boolean(game.human);
  fill(byId("status"), theirs && make("span", { class: "faint" }, `${last[0]} `), game.status);
  const enabled = { "take back": game.canTakeBack, hint: game.legal.length, draw: game.legal.length };
  for (const each of byId("game-actions").querySelectorAll("button")) {
    each.hidden = isOver && ["hint", "draw", "resign"].includes(each.dataset.action);
    // Not `disabled`, which would take the keyboard's place away after every move.
    each.setAttribute("aria-disabled", !(enabled[each.dataset.action] ?? true));
  }
  byId("review-game").hidden = !isOver || !last;
  fill(byId("heading"), game.opening);
  fill(byId("moves"), game.steps.map((_, index) =>
    moveButton(index + 1, labelIn(game.steps, index), () => lookBack(game.steps.length - index - 1))));
  const where = game.isUnsaved ? "The game is not being saved. " : game.file && `Saved in ${game.file}. `;
  fill(byId("saved"), where && [where, make("a", { href: "game.pgn", target: "_blank" }, "PGN")]);
  lookBack(isNews ? 0 : play.pliesBack);
}

function showPlayers() {
  ["bottom", "top"].forEach((id, place) => {
    const side = place ^ stage.isFlipped, look = parts.game?.mover === side ? "clock running" : "clock";
    fill(byId(id), parts.game && [
      stone(side), make("span", { class: "name" }, parts.game.names[side]),
      make("span", { class: look, role: "timer" }, parts.clocks?.[side]),
    ]);
  });
}

function drawLevels(ratings) {
  const top = ratings.length - 1, { level } = byId("choices").elements;
  const note = (elo, number) => (number === top ? ", full strength" : elo ? `, about ${50 * Math.round(elo / 50)}` : "");
  fill(level, ratings.map((elo, number) => make("option", { value: number }, number + note(elo, number))));
  level.value = USUAL_LEVEL;
  for (const [name, value] of Object.entries(remembered().choices ?? {})) byId("choices").elements[name].value = value;
}

const choicesMade = () => Object.fromEntries(new FormData(byId("choices")));

onSubmit("choices", async () => {
  const choices = choicesMade();
  if (!await act("new game", { ...choices, level: Number(choices.level) })) return;
  byId("new-game").open = false;
  turnBoard(parts.game.human === 1);
  scrollTo(0, 0);
});

byId("shows-opinion").checked = remembered().showsOpinion ?? false;
byId("shows-opinion").onchange = () => turnBoard(stage.isFlipped);
