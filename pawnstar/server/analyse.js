// The analysis board: its tree of moves, the engine's lines, and the settings.

const step = (to) => () => act("step", { to });
const linesHere = () => (parts.lines?.fen === parts.place.fen && parts.settings.values.running ? parts.lines.lines : []);

const analyse = {
  legal: () => parts.place.legal,
  move: (move) => act("move", { move }),
  keys: () => ({
    ArrowLeft: step("back"), ArrowRight: step("forward"), Home: step("start"), End: step("end"),
    ArrowUp: step("up"), ArrowDown: step("down"), Delete: () => act("delete"),
  }),
  draw() {
    const best = linesHere()[0]?.line[0];
    showPosition(parts.place.before, parts.place.steps, { arrows: best ? [[drawnOf(best), "good"]] : [] });
  },
  show(news) {
    byId("sheet").hidden = byId("typing").hidden = false;
    if (news.moves || news.mode) drawTree();
    if (news.settings || news.mode) drawSettings();
    if (news.entries || news.mode) drawEntries();
    if (news.place || news.moves || news.mode) {
      emptyHand();
      markMove(parts.place.node);
      byId("fen").value = parts.place.fen;
    }
    if (["place", "lines", "settings", "mode"].some((name) => name in news)) showLines();
  },
};

function drawTree() {
  const { tags, items } = parts.moves, players = SIDES.map((side) => known(tags[side]));
  fill(byId("heading"), players.some(Boolean) && players.map((name) => name ?? "?").join(" – "));
  let depth = 0;
  fill(byId("moves"), items.map((item, index) => {
    if (typeof item === "string") {
      depth += item === "(" ? 1 : -1;
      return make("span", { class: "variation" }, item);
    }
    const [node, label, comment] = item, before = items[index - 1], follows = before?.[1] && !before[2];
    const move = label && moveButton(node, follows && isBlacks([label]) ? sanOf([label]) : label, () => act("go", { node }));
    move?.classList.toggle("variation", depth > 0);
    return [move, comment ? make("i", {}, comment) : null];
  }));
}

// The rows stay and only their text changes, or a click could be lost between two lines.
function showLines() {
  const lines = linesHere(), { depth, nodes, seconds } = parts.lines ?? {}, [best] = lines;
  const speed = seconds > 0.5 ? `, ${Math.round(nodes / seconds / 1000).toLocaleString("en")}k nodes/s` : "";
  fill(byId("score"), best?.score ?? "…");
  fill(byId("effort"), parts.place.outcome ?? (best && `depth ${depth}${speed}`));
  [...byId("lines").children].forEach((row, index) => {
    const { score = "", line = [] } = lines[index] ?? {};
    row.firstChild.textContent = line.length ? score : "";
    row.lastChild.data = written(line);
    row.onclick = () => line.length && analyse.move(line[0][1]);
  });
  if (best || !parts.settings.values.running) showChances(best?.chances);
  analyse.draw();
}

function drawSettings() {
  const { values, most, hasTables } = parts.settings, fields = byId("settings").elements;
  for (const [name, value] of Object.entries(values)) fields[name][name in most ? "value" : "checked"] = value;
  for (const [name, max] of Object.entries(most)) fields[name].max = max;
  fields.tables.disabled = !hasTables;
  byId("no-tables").hidden = hasTables;
  fill(byId("lines"), Array.from({ length: values.lines }, () => button([make("strong"), ""], null, { class: "move" })));
}

function drawEntries() {
  const { titles = [], chosen } = parts.entries ?? {};
  fill(byId("entries"), titles.map((title, index) => make("option", {}, `${index + 1}. ${title}`))).selectedIndex = chosen;
  byId("entries").hidden = titles.length < 2;
}

async function changeSettings() {
  const values = [...byId("settings").elements].map((each) => [each.name, each.max ? Number(each.value) : each.checked]);
  if (!await act("settings", Object.fromEntries(values))) drawSettings();
}

for (const field of byId("settings").elements) field.onchange = changeSettings;
byId("entries").onchange = () => act("choose", { entry: byId("entries").selectedIndex });
byId("fen").onfocus = () => byId("fen").select();

onSubmit("loading", async () => {
  if (await act("paste", { text: byId("pasted").value })) byId("pasted").value = "";
});

document.addEventListener("paste", (event) => {
  if (!event.target.matches?.(FIELDS)) act("paste", { text: event.clipboardData.getData("text") });
});

byId("play-from-here").onclick = async () => {
  const { start, side } = byId("choices").elements;
  start.value = "analysis";
  side.value = parts.place.fen.includes(" w ") ? "white" : "black";
  await act("mode", { to: "play" });
  byId("new-game").open = true;
  byId("choices").querySelector("button").focus();
};
