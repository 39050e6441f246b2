// Puts a board's buttons in their places, with its axes. boards.css does the rest.

import { layOutBush } from "./bush.js";
import { make, setVariables } from "./dom.js";
import type { Look } from "./games.js";
import { gripOf } from "./segments.js";
import type { Cell, Scene } from "./protocol.js";

export type Placed = [cell: Cell, button: HTMLElement][];

function label(className: string, text: string, variables: Record<string, number>): HTMLElement {
  const made = make("span", className, text);
  made.ariaHidden = "true";
  setVariables(made, variables);
  return made;
}

/** The first column of the grid holds the axis, and so does its first row, or on a chessboard its last. */
function inGrid(root: HTMLElement, style: Look["style"], placed: Placed): void {
  const rows = Math.max(0, ...placed.map(([cell]) => cell.row)) + 1;
  const columns = Math.max(0, ...placed.map(([cell]) => cell.column)) + 1;
  const line = (row: number): number => (style === "chess" ? rows - row : row + 2);
  setVariables(root, { columns });
  for (const [cell, button] of placed) {
    button.classList.toggle("odd", (cell.row + cell.column) % 2 === 1);
    setVariables(button, { row: line(cell.row), column: cell.column + 2 });
    root.append(button);
  }
  if (style === "rack") return;
  for (let row = 0; row < rows; ++row) root.append(label("axis side", String(row), { row: line(row), column: 1 }));
  for (let column = 0; column < columns && style !== "heaps"; ++column) {
    root.append(label("axis", String(column), { row: line(-1), column: column + 2 }));
  }
}

/** A line may break only after a fallen pin, so that a run always looks like one. */
function inRuns(root: HTMLElement, placed: Placed): void {
  let run: HTMLElement | undefined;
  for (const [cell, button] of placed) {
    (run ??= root.appendChild(make("div", "run"))).append(button);
    if (!cell.occupied) run = undefined;
  }
  const longest = Math.max(...[...root.children].map((each) => each.childElementCount));
  setVariables(root, { columns: placed.length, longest });
}

function byHeap(root: HTMLElement, scene: Scene, placed: Placed): void {
  const mostTokens = 60;
  root.append(make("p", "position", `Heaps: ${scene.position}`));
  for (const heap of new Set(placed.map(([cell]) => cell.heap ?? ""))) {
    const tokens = label("tokens", Number(heap) <= mostTokens ? "●".repeat(Number(heap)) : "", {});
    const buttons = placed.filter(([cell]) => cell.heap === heap).map(([, button]) => button);
    root.append(make("div", "heap", make("p", "", `Of a heap of ${heap}, leave:`, tokens), ...buttons));
  }
}

function asBush(root: HTMLElement, scene: Scene, placed: Placed): void {
  const { width, height, vertices, edges } = layOutBush(scene);
  setVariables(root, { width, height });
  for (const [cell, button] of placed) {
    const edge = edges.get(cell.name);
    if (!edge) continue;
    setVariables(button, gripOf(edge, [...edges.values()]));
    button.classList.toggle("loop", edge.isLoop);
    root.append(button);
  }
  for (const [name, { x, y }] of vertices) root.append(label("vertex", name, { x, y }));
  root.append(label("ground", `ground: ${scene.ground.join(" ")}`, {}));
}

export function layOut(root: HTMLElement, style: Look["style"], scene: Scene, placed: Placed): void {
  if (style === "lane") inRuns(root, placed);
  else if (style === "coins") root.append(...placed.map(([, button]) => button));
  else if (style === "list") byHeap(root, scene, placed);
  else if (style === "bush") asBush(root, scene, placed);
  else inGrid(root, style, placed);
}
