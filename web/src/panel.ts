// What the parts of the Why panel share.

import { make } from "./dom.js";
import type { Move, Outcome } from "./protocol.js";

export interface WhyEvents {
  highlight(cells: string[]): void;
  play(move: Move): void;
  retry(): void;
}

export const note = (text: string): HTMLElement => make("p", "note", text);
export const badge = (outcome: Outcome): HTMLElement => make("strong", `badge ${outcome.toLowerCase()}`, outcome);

export function table(headings: string[], rows: HTMLTableRowElement[], total?: HTMLTableRowElement): HTMLTableElement {
  const head = make("thead", "", make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  return make("table", "", head, make("tbody", "", ...rows), ...(total ? [make("tfoot", "", total)] : []));
}

export function row(label: Node | string, ...cells: (Node | string)[]): HTMLTableRowElement {
  const heading = make("th", "", label);
  heading.scope = "row";
  return make("tr", "", heading, ...cells.map((cell) => make("td", "", cell)));
}

/** What it holds is made when it is first opened. */
export function folded(summary: (Node | string)[], content: () => Node[]): HTMLElement {
  const details = make("details", "", make("summary", "", ...summary));
  const fill = (): void => {
    details.append(...content());
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

export function highlights(element: HTMLElement, cells: string[], events: WhyEvents): HTMLElement {
  element.onpointerenter = element.onfocus = () => {
    events.highlight(cells);
  };
  element.onpointerleave = element.onblur = () => {
    events.highlight([]);
  };
  return element;
}
