// Picks are the cells that a player has clicked toward a move.

import type { Move } from "./protocol.js";

export const movesWith = (moves: Move[], picks: string[]): Move[] =>
  moves.filter(({ clicks }) => picks.every((name) => clicks.includes(name)));

export const moveOf = (moves: Move[], picks: string[]): Move | undefined =>
  movesWith(moves, picks).find(({ clicks }) => clicks.length === picks.length);

export type Click = { plays: Move } | { picks: string[] } | { refused: string[] };

/** A click adds its cell to the picks, takes it out, or is refused. It never stands for another move. */
export function click(moves: Move[], picks: string[], name: string): Click {
  if (picks.includes(name)) {
    const alone = picks.length === 1 && moveOf(moves, picks);
    return alone ? { plays: alone } : { picks: picks.filter((pick) => pick !== name) };
  }
  const more = [...picks, name];
  const possible = movesWith(moves, more);
  if (!possible[0]) return { refused: more };
  return possible.every(({ clicks }) => clicks.length === more.length) ? { plays: possible[0] } : { picks: more };
}
