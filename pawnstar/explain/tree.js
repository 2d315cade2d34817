// Each kind of reason, with its tone and its meaning. The tags at the top come in this order.
const KINDS = {
  "cut": ["saving", "A move reached beta, so the rest were not tried."],
  "table": ["saving", "The transposition table already had the answer."],
  "repetition": ["saving", "A repetition was in hand, and a draw was good enough."],
  "mate-distance": ["saving", "No mate from here could be quicker than one already found."],
  "null-move": ["gamble", "Even a pass reached beta, so no move was tried."],
  "futility": ["gamble", "The evaluation was so far above beta that no move was tried."],
  "razoring": ["gamble", "The evaluation was so far below alpha that only captures were tried."],
  "probcut": ["gamble", "In a shallow search, a capture was far above beta."],
  "multi-cut": ["gamble", "Both the table's move and another reached beta."],
  "move-futility": ["gamble", "A move was skipped, as it could not gain enough to beat alpha."],
  "history-pruning": ["gamble", "A move was skipped, as it has failed again and again."],
  "see-pruning": ["gamble", "A move was skipped, as it loses material."],
  "late-moves": ["gamble", "The last quiet moves in the order were skipped."],
  "losing-captures": ["gamble", "Captures that lose material were skipped."],
  "reduced": ["gamble", "Searched less deeply, as unlikely to matter."],
  "extended": ["effort", "Searched more deeply, as for a check."],
  "singular": ["effort", "The table's move was the only good one, and got more depth."],
  "aspiration": ["effort", "The root's window, around the last score. Outside it, the search is repeated."],
  "re-search": ["effort", "A scouted or reduced move did well, and was searched again."],
  "exact": ["result", "The score is inside the window: the best so far, if not in the end."],
  "game-over": ["result", "A mate or a draw."],
  "scout": ["routine", "A null window, which asks only if the move beats the best so far."],
  "singular-search": ["routine", "A search without the table's move, to see if that one is singular."],
  "probcut-search": ["routine", "A shallow search of the captures, to see if one is far above beta."],
  "verification": ["routine", "A real move has to confirm what a pass found."],
  "correction": ["routine", "The evaluation was amended by what searches found in like positions."],
  "fail-low": ["routine", "No move beat alpha."],
  "pass": ["routine", "A null move: the opponent moves twice running."],
  "pass-failed": ["routine", "A pass was tried, and did not reach beta."],
  "stand-pat": ["routine", "Past the horizon, the evaluation stood."],
  "quiescence": ["routine", "Past the horizon, a capture or a check carried the line on."],
  "horizon": ["routine", "Evaluated as it stood."],
};
const { summary, notes, root } = pageData[0];
const everyNode = [];
let chosen = root, soughtKind = "cut", deepestDrawn = 2;

const toneOf = (kind) => KINDS[kind]?.[0] ?? "routine";
const kindsOf = (node) => [...new Set(node.reasons.map(([kind]) => kind))];
const ancestry = (node) => (node.parent ? [...ancestry(node.parent), node] : [node]);
const isVisible = (node) => !node.parent || (node.parent.isOpen && isVisible(node.parent));
const tag = (kind) => make("span", { class: "tag", "data-tone": toneOf(kind) }, kind);

function link(node, parent) {
  Object.assign(node, { parent, ply: parent ? parent.ply + 1 : 0, isOpen: false });
  everyNode.push(node);
  for (const child of node.children) link(child, node);
}

// Rows are made when they are first unfolded, so that a large tree opens at once.
function draw(node) {
  const fold = make("span", { class: "fold" });
  const indent = make("span", { class: "indent", style: `--ply: ${node.ply}` });
  deepestDrawn = Math.max(deepestDrawn, node.ply);
  document.body.style.setProperty("--deepest", deepestDrawn);
  const share = `--share: ${(100 * node.nodes) / root.nodes}%`;
  node.row = make(
    "div",
    { class: node.isBest ? "row best" : "row", role: "treeitem", tabindex: -1, "aria-level": node.ply + 1 },
    make("span", {}, indent, fold, make("span", { class: "label" }, node.label)),
    make("span", {}, node.depth),
    make("span", {}, node.window),
    make("span", {}, node.score),
    make("span", { class: "share", style: share }, node.nodes.toLocaleString("en")),
    make("span", {}, kindsOf(node).map(tag)),
  );
  node.group = make("div", { role: "group" });
  node.row.onclick = (event) => {
    setOpen(node, event.target === fold || node === chosen ? !node.isOpen : true);
    choose(node);
  };
  setOpen(node, false);
  return [node.row, node.group];
}

function setOpen(node, isOpen) {
  if (!node.children.length) return;
  if (isOpen && !node.group.firstChild) node.group.append(...node.children.flatMap(draw));
  node.isOpen = isOpen;
  node.group.hidden = !isOpen;
  node.row.setAttribute("aria-expanded", isOpen);
}

function reveal(node) {
  for (const ancestor of ancestry(node).slice(0, -1)) setOpen(ancestor, true);
}

function choose(node, takesFocus = true) {
  reveal(node);
  chosen.row.setAttribute("aria-selected", false);
  chosen.row.tabIndex = -1;
  chosen = node;
  node.row.setAttribute("aria-selected", true);
  node.row.tabIndex = 0;
  if (takesFocus) node.row.focus({ preventScroll: true });
  node.row.scrollIntoView({ block: "nearest" });
  describe(node);
  const next = node.isBest && node.children.find((child) => child.isBest);
  drawBoard(menOf(node.fen), { move: node.move, arrows: next ? [[next.move, "good"]] : [] });
}

function describe(node) {
  const side = node.fen.includes(" w ") ? "White" : "Black";
  const moves = ancestry(node).slice(1).map((each) => each.label);
  byId("path").textContent = moves.join(" ").replace(/ \d+\.\.\./g, "") || "The root";
  fill(byId("reasons"), node.reasons.map(([kind, text]) => make("li", { "data-tone": toneOf(kind) }, text)));
  fill(byId("facts"),
    `${side} to move, with depth ${node.depth} and the window ${node.window}. Score for ${side}: ${node.score}.`,
    node.order && ` Order: ${node.order}.`,
    node.hidden > 0 && ` Children searched but not shown: ${node.hidden}.`);
  byId("fen").textContent = node.fen;
}

// The next node that fits, or with a `direction` of -1 the one before; round and round.
function seek(fits, direction = 1, takesFocus = true) {
  const place = everyNode.indexOf(chosen), others = [...everyNode.slice(place + 1), ...everyNode.slice(0, place)];
  choose((direction > 0 ? others.find(fits) : others.findLast(fits)) ?? chosen, takesFocus);
  chosen.row.scrollIntoView({ block: "center" });
}

function seekKind(kind, direction, takesFocus) {
  soughtKind = kind;
  seek((node) => kindsOf(node).includes(kind), direction, takesFocus);
}

function stepRow(step) {
  const rows = everyNode.filter(isVisible);
  choose(rows[rows.indexOf(chosen) + step] ?? chosen);
}

function kindButton(kind) {
  const count = everyNode.filter((node) => kindsOf(node).includes(kind)).length;
  const attributes = { class: "tag", "data-tone": toneOf(kind), "data-kind": kind, title: KINDS[kind]?.[1] };
  // It keeps the focus, so that Enter goes on to the one after.
  return make("button", { ...attributes, onclick: () => seekKind(kind, 1, false) }, `${kind} ${count}`);
}

link(root, null);
const found = new Set(everyNode.flatMap(kindsOf));
const kinds = [...new Set([...Object.keys(KINDS), ...found])].filter((kind) => found.has(kind));
byId("title").textContent = summary[0];
byId("summary").textContent = [...notes, ...summary.slice(1)].join(" ");
fill(byId("kinds"), kinds.map(kindButton));
fill(byId("meanings"), kinds.map((kind) => [make("dt", {}, tag(kind)), make("dd", {}, KINDS[kind]?.[1])]));
fill(byId("tree"), draw(root));
onKeys(() => ({
  ArrowDown: () => stepRow(1),
  ArrowUp: () => stepRow(-1),
  ArrowRight: () => choose(chosen.children.find((child) => child.isBest) ?? chosen.children[0] ?? chosen),
  ArrowLeft: () => (chosen.isOpen ? setOpen(chosen, false) : choose(chosen.parent ?? chosen)),
  b: () => seek((node) => node.isBest),
  c: () => seekKind("cut", 1),
  n: () => seekKind(soughtKind, 1),
  p: () => seekKind(soughtKind, -1),
  Escape: () => (byId("legend").open = false),
}));

// Start at the first fork, which is the end of the line if one was asked for.
let start = root;
while (start.children.length && start.children.every((child) => child.move === start.children[0].move)) {
  start = start.children.at(-1);
}
everyNode.filter((node) => node.isBest).forEach(reveal);
choose(start);
setOpen(start, true);
