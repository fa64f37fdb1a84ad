// Saves the page as a file that opens on the view at hand.
import { viewWith } from "./address.js";
import { html } from "./dom.js";

/** The innermost element with an id that is at the top of the window. */
function placeInSight() {
  const top = (document.querySelector("nav")?.offsetHeight ?? 0) + 40;
  const places = [...document.querySelectorAll("main [id]")];
  return places.findLast((place) => place.getBoundingClientRect().top <= top)?.id ?? null;
}

/** The page as it was written, with its policy. What the script has drawn is left out. */
function copyOfPage() {
  const root = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  root.querySelector("#page")?.remove();
  root.dataset.view = String(viewWith({ at: placeInSight() }));
  // A browser empties these attributes if the page came from a server with a policy of its own.
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[nonce]")))
    node.setAttribute("nonce", node.nonce ?? "");
  // eslint-disable-next-line no-restricted-properties -- it is read, and nothing is parsed
  return `<!DOCTYPE html>\n${root.outerHTML}\n`;
}

/** @param {string} logName */
export function saveCopy(logName) {
  const address = URL.createObjectURL(new Blob([copyOfPage()], { type: "text/html" }));
  const name = `${logName.replace(/\.mlpd(\.\w+)?$/, "")}-view.html`;
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
