// Where the vertices and edges of Hackenbush are drawn. A unit is the height of an edge, and y counts down.

import type { Scene } from "./protocol.js";

export interface Point {
  x: number;
  y: number;
}

export interface BushLayout {
  width: number;
  height: number;
  vertices: Map<string, Point>;
  /** The ends of a loop are the same. */
  edges: Map<string, [Point, Point]>;
}

const headroom = 0.8;

/** A vertex stands as high as it is far from the ground, over the middle of those that were reached from it. */
export function layOutBush({ cells, ground }: Scene): BushLayout {
  const ends = cells.map(({ name }) => name.split("-") as [string, string]);
  const levels = new Map(ground.map((vertex) => [vertex, 0]));
  const children = new Map<string, string[]>();
  for (const [vertex, level] of levels) {
    const reached = ends.flatMap(([a, b]) => (a === vertex ? [b] : b === vertex ? [a] : []));
    children.set(vertex, reached.filter((other) => !levels.has(other)));
    for (const other of children.get(vertex) ?? []) levels.set(other, level + 1);
  }
  const height = Math.max(...levels.values()) + headroom;
  const vertices = new Map<string, Point>();
  let width = 0;
  const place = (vertex: string): number => {
    const xs = (children.get(vertex) ?? []).map(place);
    // Siblings stand on an arch, so that an edge between two of them passes through no other.
    for (const [at, child] of (children.get(vertex) ?? []).entries()) {
      const point = vertices.get(child);
      if (point) point.y -= 0.4 * Math.sin((Math.PI * at) / Math.max(xs.length - 1, 1));
    }
    const x = xs.length > 0 ? (Math.min(...xs) + Math.max(...xs)) / 2 : ++width - 0.5;
    vertices.set(vertex, { x, y: height - (levels.get(vertex) ?? 0) });
    return x;
  };
  for (const vertex of ground) (children.get(vertex) ?? []).forEach(place);
  const edges = new Map<string, [Point, Point]>();
  for (const [a, b] of ends) {
    const standing = vertices.get(a) ?? vertices.get(b);
    const foot = { x: standing?.x ?? ++width - 0.5, y: height };
    edges.set(`${a}-${b}`, [vertices.get(a) ?? foot, vertices.get(b) ?? foot]);
  }
  return { width: Math.max(width, 1), height, vertices, edges };
}
