const { fen, verdict, chief, remark, unit, worth, terms } = pageData[0];
const NAMES = { q: "Queens", r: "Rooks", b: "Bishops", n: "Knights", p: "Pawns" };
const men = menOf(fen);

function plate([square, pawns]) {
  const { x, y } = corner(square, false), look = Number(pawns) < 0 ? "plate harmful" : "plate";
  return [
    shape("rect", { class: look, x: x + 17, y: y + 70, width: 66, height: 27, rx: 8 }),
    shape("text", { class: "worth", "data-square": square, x: x + 50, y: y + 92 }, pawns),
    square === chief && shape("text", { class: "chief", x: x + 86, y: y + 26 }, "★"),
  ];
}

function meanWorth(letter) {
  const values = Object.keys(worth).filter((square) => men[square] === letter).map((square) => Number(worth[square]));
  return values.length ? (values.reduce((sum, value) => sum + value) / values.length).toFixed(1) : "–";
}

const row = (name, ...cells) => make("tr", {}, make("th", {}, name), cells.map((cell) => make("td", {}, cell)));

drawBoard(men);
byId("board").append(...Object.entries(worth).flatMap(plate).filter(Boolean));
byId("title").textContent = verdict;
byId("unit").textContent = `${remark} ${unit}`;
for (const id of ["men", "terms", "method"]) byId(id).hidden = !Object.keys(terms).length;
byId("fen").textContent = fen;
fill(byId("men"), make("caption", {}, "The mean of each kind"), row("", "White", "Black"),
  Object.entries(NAMES).map(([letter, name]) => row(name, meanWorth(letter.toUpperCase()), meanWorth(letter))));
fill(byId("terms"), make("caption", {}, "The classical terms, for White"),
  Object.entries(terms).map(([name, lead]) => row(name, lead)));
