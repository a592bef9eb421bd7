// Elements are built, never parsed, so that no word can become markup.

/** @type {(id: string) => any} */
const byId = id => document.getElementById(id);

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, any>} attributes a function listens for the event of its name
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes?: Record<string, any>, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, any>, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Replaces a node's children, and hands the keyboard's focus to the one with the same data-key.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  parent.replaceChildren(...children);
  if (key) /** @type {HTMLElement?} */ (parent.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus({preventScroll: true});
}

/** @type {(n: number) => string} */
const whole = new Intl.NumberFormat('en', {maximumFractionDigits: 0}).format;

/** @type {(n: number?, digits?: number) => string} */
const fixed = (n, digits = 2) => n?.toFixed(digits) ?? '';
