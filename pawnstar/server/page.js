// What playing and analysing share. Each has `legal`, `move`, `keys`, `draw` and `show`.

const mode = () => (parts.mode === "analyse" ? analyse : play);
const written = (steps) => steps.map((_, index) => labelIn(steps, index)).join(" ");

// The keys reach every move, so Tab need not.
const moveButton = (place, label, onclick) => button(label, onclick, { class: "move", "data-place": place, tabindex: -1 });

function markMove(place) {
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("moves").querySelector(`[data-place="${place}"]`)?.setAttribute("aria-current", "step");
  scrollToCurrent(byId("sheet"));
}

function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

function show(news) {
  if (news.levels) {
    drawLevels(news.levels);
    stage.isFlipped = remembered().isFlipped ?? parts.game?.human === 1;
  }
  if (news.mode) {
    byId("desk").className = parts.mode;
    byId("desk").hidden = false;
    for (const name of ["play", "analyse"]) byId(`tab-${name}`).ariaCurrent = name === parts.mode ? "page" : null;
  }
  mode().show(news);
  if (news.notice) tell(news.notice[1]);
}

function turnBoard(isFlipped) {
  stage.isFlipped = isFlipped;
  remember({ isFlipped, showsOpinion: byId("shows-opinion").checked, choices: choicesMade() });
  mode().show({});
  mode().draw();
}

for (const to of ["play", "analyse"]) byId(`tab-${to}`).onclick = () => act("mode", { to });
for (const each of document.querySelectorAll("[data-action]")) each.onclick = () => act(each.dataset.action);

// The box is emptied at once, so that the next move can be typed before the answer comes.
onSubmit("typing", () => {
  const text = byId("typed").value.trim();
  byId("typed").value = "";
  if (text) mode().move(text);
});

const keys = () => ({ ...mode().keys(), Escape: () => (emptyHand(), tell(null), mode().draw()) });
drawControls(keys, button("Flip", () => turnBoard(!stage.isFlipped)));
listenToBoard(() => mode().legal(), (step) => mode().move(step[1]).then(() => mode().draw()), () => mode().draw());
sendLettersTo(() => byId("typed"));
onKeys(keys);
listen();
