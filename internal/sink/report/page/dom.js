// Elements are built, never parsed, so that no word can become markup.

/** @typedef {Node | string} Child */

/** @type {(id: string) => any} */
const byId = id => document.getElementById(id);

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, any>} attributes onclick is a function
 * @param {Child[]} children
 */
function fill(node, {onclick = null, ...attributes}, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return Object.assign(node, {onclick});
}

/** @type {(tag: string, attributes?: Record<string, any>, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, any>, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(...children: Child[]) => HTMLElement} */
const note = (...children) => html('p', {class: 'note'}, ...children);

/** @type {(node: any) => string} */
const identity = node => `${node.nodeName} ${node.dataset?.key ?? ''}`;

/**
 * Gives a node these children, but keeps each that it has of the same tag and data-key.
 * So a click, the focus and selected text outlast a redrawing.
 * @param {Node} parent
 * @param {Child[]} children
 */
function patch(parent, children) {
  const focused = /** @type {HTMLElement} */ (document.activeElement), spare = Map.groupBy(parent.childNodes, identity);
  const nodes = children.map(child => {
    const wanted = typeof child === 'string' ? new Text(child) : child, old = spare.get(identity(wanted))?.shift();
    return old ? update(old, wanted) : wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
  if (focused !== document.activeElement) focused.focus({preventScroll: true});
}

/** @param {any} node @param {any} model */
function update(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const {name, value} of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  node.onclick = model.onclick;
  patch(node, [...model.childNodes]);
  return node;
}

/** @type {(id: string, ...children: Child[]) => void} */
const put = (id, ...children) => patch(byId(id), children);
