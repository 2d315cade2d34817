// White's chances through the game, with a dot for each error. Click or drag to go to a move.

const acrossGraph = (game, ply) => (100 * ply) / Math.max(1, game.moves.length);
const downGraph = (opinion) => 96 - 92 * opinion.chances;

function drawGraph(game, onChoose) {
  const points = game.opinions.map((opinion, ply) => `${10 * acrossGraph(game, ply)} ${downGraph(opinion)}`);
  fill(byId("graph"),
    shape("path", { class: "area", d: `M0 100L${[...points, "1000 100"].join("L")}z` }),
    shape("path", { class: "level", d: "M0 50H1000" }),
    shape("path", { class: "cursor", id: "cursor" }));
  const spacing = 10 * Math.ceil(game.moves.length / 160);
  fill(byId("marks"), game.moves.map((move, index) => {
    const left = `left: ${acrossGraph(game, index + 1)}%`, number = parseInt(move.line[0][0]);
    const hasNumber = move.side === 0 && number % spacing === 0 && acrossGraph(game, index + 1) < 97;
    const style = `${left}; top: ${downGraph(game.opinions[index + 1])}%`;
    return [
      hasNumber && make("span", { class: "number", style: left }, number),
      move.judgement && make("span", { "data-judgement": move.judgement, style }),
    ];
  }));
  const chart = byId("chart");
  chart.onpointerdown = chart.onpointermove = (event) => {
    if (event.type === "pointermove" && event.buttons !== 1) return;
    const box = chart.getBoundingClientRect(), plyWidth = box.width / Math.max(1, game.moves.length);
    const place = (event.clientX - box.left) / plyWidth;
    // A finger is wider than a move, so a nearby error is what it meant.
    const near = errorsOf(game).filter((ply) => Math.abs(ply - place) * plyWidth < 6);
    near.sort((one, other) => Math.abs(one - place) - Math.abs(other - place));
    onChoose(event.type === "pointerdown" && near.length ? near[0] : Math.round(place));
  };
}

function moveCursor(game, ply) {
  byId("cursor").setAttribute("d", `M${10 * acrossGraph(game, ply)} 0V100`);
}
