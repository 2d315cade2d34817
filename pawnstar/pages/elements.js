const byId = (id) => document.getElementById(id);
const pageData = [...document.querySelectorAll("script[type='application/json']")]
  .map((element) => JSON.parse(element.textContent));

// Strings become text, never markup. A child or attribute that is false or null is left out.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child !== false && child != null));
  return element;
}

const make = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const FIELDS = "input:not([type=checkbox]), textarea, select";

// Calls the action named by a key, unless the key is meant for the browser or for a text box.
// The box for a move, while it is empty, has no use for the arrows.
function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.metaKey || event.ctrlKey;
    const field = document.activeElement, isIdle = field.id === "typed" && !field.value && event.key.length > 1;
    if (isTaken || (field.matches(FIELDS) && !isIdle && event.key !== "Escape")) return;
    const action = actions()[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
