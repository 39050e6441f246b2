import { readAddress } from "./address.js";
import { byId } from "./dom.js";
import { openExplore } from "./explore.js";
import { openPlay } from "./setup.js";

function route(): void {
  const { view, fields } = readAddress();
  for (const name of ["play", "explore"]) {
    byId(name, HTMLElement).hidden = name !== view;
    byId(`${name}-tab`, HTMLElement).ariaCurrent = name === view ? "page" : null;
  }
  document.title = `nimber · ${view === "play" ? "Play" : "Explore"}`;
  (view === "play" ? openPlay : openExplore)(fields);
}

addEventListener("hashchange", route);
route();
