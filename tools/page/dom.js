// Makes elements. Strings only ever become text nodes or plain attributes, never markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const node = html("button", { type: "button" }, label);
  node.addEventListener("click", act);
  return node;
}

/**
 * A name that breaks after its dots and commas, rather than anywhere.
 * @param {string} name
 */
export function breakable(name) {
  return name.split(/(?<=[.,:<])(?=\w)/).flatMap((part) => [part, html("wbr")]);
}

/**
 * Shows lines beside the pointer while it moves over a figure. A figure that is drawn anew under a
 * resting pointer gets none, since the reader did not point at what is there now.
 * @param {HTMLElement} node
 * @param {(event: PointerEvent) => Child[]} describe
 */
export function tipAtPointer(node, describe) {
  const GAP = 14;
  const tip = html("div", { class: "tip", role: "tooltip", hidden: "" });
  const hide = () => (tip.hidden = true);
  node.addEventListener("pointermove", (event) => {
    tip.replaceChildren(...describe(event));
    tip.hidden = !tip.firstChild;
    const { clientWidth, clientHeight } = document.documentElement;
    const fitsBelow = event.clientY + GAP + tip.offsetHeight < clientHeight;
    const left = Math.min(event.clientX + GAP, clientWidth - tip.offsetWidth - 4);
    tip.style.left = `${Math.max(left, 0)}px`;
    tip.style.top = `${event.clientY + (fitsBelow ? GAP : -GAP - tip.offsetHeight)}px`;
  });
  for (const type of ["pointerleave", "click", "keydown"]) node.addEventListener(type, hide);
  addEventListener("scroll", hide, { capture: true, passive: true });
  return tip;
}

/** @param {number} share from 0 to 1 */
export function bar(share) {
  const filled = html("span");
  if (share > 0) filled.style.width = `max(1px, ${100 * share}%)`;
  return html("span", { class: "bar" }, filled);
}

/**
 * A key to the colours of a figure.
 * @param {string} style the class that gives the colour
 * @param {Child[]} label
 */
export function legend(style, ...label) {
  return html("span", { class: "legend" }, html("i", { class: style }), ...label);
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, () => void>} actions by the name of the key
 */
export function onKeys(node, actions) {
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/**
 * Draws again whenever the node's width changes.
 * @param {HTMLElement} node
 * @param {() => void} draw
 */
export function onWidth(node, draw) {
  let width = 0;
  new ResizeObserver(() => {
    if (width && node.clientWidth !== width) requestAnimationFrame(draw);
    width = node.clientWidth;
  }).observe(node);
}
