// A board, drawn in the <svg id="board">. A square is 100 wide. The men are an object that gives
// the letter, as in a FEN, for the name of each occupied square.

const FOOT = "M24 88h52v-7q0-6-6-6H30q-6 0-6 6z";
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
// The outlines of each man, from the back to the front, and last the details drawn on them.
const MEN = {
  p: ["M44 50q-1 17-12 27h36q-11-10-12-27z", ball(50, 33, 12), "M40 44h20l3 8H37z",
    "M28 88h44v-5q0-6-6-6H34q-6 0-6 6z", ""],
  n: ["M32 75C33 62 46 58 48 45C43 49 38 50 34 51L28 57Q23 59 19 54Q16 51 18 47L31 28Q34 23 38 21" +
    "L39 11L48 19C68 19 78 42 72 75z", FOOT, "M37 33l2-2M55 28C65 35 67 50 65 66"],
  b: ["M41 64h18q2 8 8 11H33q6-3 8-11z", "M50 19C37 28 32 38 33 46q1 9 8 13h18q7-4 8-13C68 38 63 28 50 19z",
    ball(50, 14, 5), "M37 59h26v6H37z", FOOT, "M56 33l-8 12"],
  r: ["M27 17h11v9h7v-9h10v9h7v-9h11v17l-8 7v25l6 9H29l6-9V41l-8-7z", FOOT, "M38 41h24M38 66h24"],
  q: ["M30 75L16 33L33 52L32 22L44 48L50 17L56 48L68 22L67 52L84 33L70 75z",
    ball(15, 30, 5) + ball(31, 19, 5) + ball(50, 14, 5) + ball(69, 19, 5) + ball(85, 30, 5), FOOT,
    "M32 65q18-6 36 0"],
  k: ["M47 6h6v7h7v6h-7v12h-6V19h-7v-6h7z",
    "M31 75L20 52C14 36 33 29 42 41C40 33 44 28 50 28C56 28 60 33 58 41C67 29 86 36 80 52L69 75z", FOOT,
    "M32 66q18-6 36 0M43 44l5 13M57 44l-5 13"],
};
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

function menOf(fen) {
  const letters = fen.split(" ")[0].replace(/\d/g, (gap) => ".".repeat(gap)).replaceAll("/", "");
  return Object.fromEntries(SQUARES.map((square, index) => [square, letters[index]])
    .filter(([, letter]) => letter !== "."));
}

function corner(square, isFlipped) {
  const index = isFlipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
  return { x: 100 * (index % 8), y: 100 * (index >> 3) };
}

function squareUnder(event, isFlipped) {
  const box = byId("board").getBoundingClientRect();
  const file = Math.floor((8 * (event.clientX - box.left)) / box.width);
  const row = Math.floor((8 * (event.clientY - box.top)) / box.height);
  if (Math.min(file, row) < 0 || Math.max(file, row) > 7) return null;
  return SQUARES[isFlipped ? 63 - 8 * row - file : 8 * row + file];
}

function drawMan(letter, square, { x, y }) {
  const outlines = MEN[letter.toLowerCase()], look = letter < "a" ? "man white" : "man black";
  return shape("g", { class: look, "data-man": letter + square, transform: `translate(${x} ${y})` },
    outlines.map((d, index) => shape("path", { d, class: index === outlines.length - 1 && "detail" })));
}

function drawArrow([move, paint], isFlipped) {
  const from = corner(move.slice(0, 2), isFlipped), to = corner(move.slice(2, 4), isFlipped);
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 12, neck = tip - 36;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return shape("path", {
    class: "arrow", "data-paint": paint, "data-arrow": move,
    d: `M20-8H${neck}V-23L${tip} 0L${neck} 23V8H20z`,
    transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})`,
  });
}

function drawBadge([square, sign, paint], isFlipped) {
  const { x, y } = corner(square, isFlipped), cx = Math.min(x + 88, 777), cy = Math.max(y + 12, 23);
  return shape("g", { "data-paint": paint },
    shape("circle", { class: "badge", cx, cy, r: 21 }), shape("text", { x: cx, y: cy + 9 }, sign));
}

// `tints` are [square, class], `arrows` [move, paint] and `badges` [square, sign, paint].
function drawBoard(men, { isFlipped = false, move, tints = [], dots = [], arrows = [], badges = [] } = {}) {
  const tile = (square, look) =>
    shape("rect", { ...corner(square, isFlipped), width: 100, height: 100, class: look });
  const squares = SQUARES.map((square, index) => tile(square, (index + (index >> 3)) % 2 ? "dark" : "light"));
  const moved = move ? [move.slice(0, 2), move.slice(2, 4)].filter((square) => SQUARES.includes(square)) : [];
  const edges = SQUARES.map((square) => {
    const { x, y } = corner(square, isFlipped);
    return [
      x === 0 && shape("text", { class: "edge", x: 3, y: y + 19 }, square[1]),
      y === 700 && shape("text", { class: "edge", x: x + 85, y: 795 }, square[0]),
    ];
  });
  fill(byId("board"),
    shape("g", { "shape-rendering": "crispEdges" }, squares,
      moved.map((square) => tile(square, "moved")), tints.map(([square, look]) => tile(square, look))),
    edges,
    Object.entries(men).map(([square, letter]) => drawMan(letter, square, corner(square, isFlipped))),
    dots.map((square) => {
      const { x, y } = corner(square, isFlipped), look = men[square] ? { class: "ring", r: 45 } : { class: "dot", r: 14 };
      return shape("circle", { ...look, cx: x + 50, cy: y + 50 });
    }),
    arrows.map((arrow) => drawArrow(arrow, isFlipped)),
    badges.map((badge) => drawBadge(badge, isFlipped)));
}
