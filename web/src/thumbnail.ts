// A small picture of a move, on the board that it is made on.

import { layOutBush } from "./bush.js";
import type { Match } from "./match.js";
import type { Move } from "./protocol.js";

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

export function thumbnail(match: Match, move: Move): SVGElement {
  const { style } = match.setup.look;
  const present = new Set(match.scene.cells.filter(({ occupied }) => occupied).map(({ name }) => name));
  const stateOf = (name: string): string => (move.cells.includes(name) ? "taken" : present.has(name) ? "stays" : "gone");
  const shapes: SVGElement[] = [];
  let [width, height] = [0, 0];
  if (style === "bush") {
    const bush = layOutBush(match.first);
    ({ width, height } = bush);
    for (const [name, { from, to, isLoop }] of bush.edges) {
      const [start, end] = [`${from.x} ${from.y}`, `${to.x} ${to.y}`];
      const line = isLoop ? `A1 1 0 0 1 ${end}A1 1 0 0 1 ${start}` : `L${end}`;
      shapes.push(shape("path", { class: stateOf(name), d: `M${start}${line}` }));
    }
  } else {
    for (const { name, row, column } of match.first.cells) {
      const x = style === "rack" ? column / 2 : column;
      const corner = style === "rack" ? 0.5 : 0;
      shapes.push(shape("rect", { class: stateOf(name), x, y: row, width: 0.88, height: 0.88, rx: corner }));
      [width, height] = [Math.max(width, x + 1), Math.max(height, row + 1)];
    }
  }
  const unit = Math.min(14, 120 / width);
  const picture = shape("svg", {
    class: "thumbnail",
    viewBox: `0 0 ${width} ${height}`,
    width: width * unit,
    height: height * unit,
    role: "img",
    "aria-label": move.description,
  });
  picture.append(...shapes);
  return picture;
}
