// Finding the page's own elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${id}`);
  return found;
}

export const stage = element("stage", HTMLElement);

/** Whether this is Safari's engine, which every browser on an iPhone has. */
export const isWebkit = navigator.vendor.startsWith("Apple");
