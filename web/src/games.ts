// How each playable game looks and is worded. Its rules are the library's.

import type { Cell } from "./protocol.js";

export interface Look {
  /** As the command line spells it. */
  game: string;
  title: string;
  /** The class that draws its board. */
  style: "lane" | "heaps" | "chess" | "rack" | "cram" | "bar" | "coins" | "bush" | "list";
  start: string;
  /** If it is empty, the library words the rule. */
  rule: string;
  /** What the board's own signs mean. */
  legend: string;
  /** What is said of a cell that play has emptied. In some games such a cell can be picked. */
  gone?: string;
  positionHelp: string;
  /** For a screen reader. */
  name(cell: Cell): string;
}

const pinName = (cell: Cell): string => `Pin ${cell.name}${cell.occupied ? "" : ", down"}`;

export const bowling: Look = {
  game: "kayles",
  title: "Bowling Pins",
  style: "lane",
  start: "IIIIIXIIIIII",
  rule: "Knock down one pin, or two that stand side by side.",
  legend: "A shadow is a fallen pin.",
  gone: "that pin is already down",
  positionHelp: "I is a standing pin and X a fallen one.",
  name: pinName,
};

const squareLegend =
  "A square is x,y: across, then up. Those in reach have a blue frame. The number on a square is its value, and a red 0 is lost for whoever must move from it.";

/** For any other game on heaps. */
export function listLook(game: string): Look {
  return {
    game,
    title: "Your game",
    style: "list",
    start: "12",
    rule: "",
    legend: "Each button is what a move can leave of that heap. In a game of coins, a heap of 6 is a head at place 6.",
    positionHelp: "The sizes of the heaps, like 12 7.",
    name: (cell) => `Heap ${cell.name}`,
  };
}

export const looks: Look[] = [
  bowling,
  {
    game: "nim",
    title: "Nim",
    style: "heaps",
    start: "3 5 7",
    rule: "Take any number of tokens from one heap: pick a token, and it goes with all to its right.",
    legend: "A row is a heap, with its size at the left.",
    gone: "that token is already taken",
    positionHelp: "The sizes of the heaps, like 3 5 7.",
    name: (cell) => `Heap ${cell.row + 1}, token ${cell.column + 1}${cell.occupied ? "" : ", taken"}`,
  },
  {
    game: "king",
    title: "King",
    style: "chess",
    start: "7,6",
    rule: "Move the king one step left, down or diagonally toward the corner.",
    legend: squareLegend,
    positionHelp: "The king’s square as x,y, counted from 0.",
    name: (cell) => `Square ${cell.name}${cell.occupied ? ", king" : ""}`,
  },
  {
    game: "queen",
    title: "Wythoff’s queen",
    style: "chess",
    start: "7,5",
    rule: "Slide the queen any distance left, down or diagonally toward the corner.",
    legend: squareLegend,
    positionHelp: "The queen’s square as x,y, counted from 0.",
    name: (cell) => `Square ${cell.name}${cell.occupied ? ", queen" : ""}`,
  },
  {
    game: "coins:turtles",
    title: "Coins",
    style: "coins",
    start: "THHTTHTTHT",
    rule: "Turn one coin or any two. The rightmost that you turn must go from heads to tails.",
    legend: "H is heads, and T tails.",
    positionHelp: "A row of H and T, like THHT.",
    name: (cell) => `Coin ${cell.name}, ${cell.occupied ? "heads" : "tails"}`,
  },
  {
    game: "hackenbush",
    title: "Hackenbush",
    style: "bush",
    start: "0-1 1-2 1-3 3-4 0-5 5-6 5-7 6-7 0-8 8-9",
    rule: "Cut one edge. Whatever then has no path to the ground falls.",
    legend: "The numbers name the vertices. A dotted edge has just fallen.",
    gone: "that edge is already gone",
    positionHelp: "Edges like 0-1 1-2, where 0 is the ground.",
    name: (cell) => `Edge ${cell.name}${cell.occupied ? "" : ", gone"}`,
  },
  {
    game: "graph-kayles",
    title: "Ten-pin rack",
    style: "rack",
    start: "triangle:4",
    rule: "Knock down one pin, or two neighbours in any direction.",
    legend: "A shadow is a fallen pin.",
    gone: "that pin is already down",
    positionHelp: "Like triangle:5, or triangle:4 without 1 5.",
    name: pinName,
  },
  {
    game: "cram",
    title: "Cram",
    style: "cram",
    start: "4x5",
    rule: "Place a domino: pick two free cells that share a side.",
    legend: "A cell is row,column. Your dominoes are white, and the engine’s black.",
    gone: "that cell is already covered",
    positionHelp: "A size like 4x5, or rows of . and # joined by /.",
    name: (cell) => `Cell ${cell.name}${cell.occupied ? "" : ", covered"}`,
  },
  {
    game: "chomp",
    title: "Chomp",
    style: "bar",
    start: "4x7",
    rule: "Eat a square with all below it and to its right. The poisoned corner is never eaten.",
    legend: "A square is row,column. The green one is poisoned.",
    gone: "that square is already eaten",
    positionHelp: "A size like 4x7, or the lengths of the rows.",
    name: (cell) => `Square ${cell.name}${cell.name === "0,0" ? ", poisoned" : cell.occupied ? "" : ", eaten"}`,
  },
];
