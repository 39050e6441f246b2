// What the page asks of the library, and its answers. engine/requests.cpp is the other side.

export interface Cell {
  name: string;
  row: number;
  column: number;
  occupied: boolean;
  /** The index of its component. */
  piece?: number;
  value?: number;
  /** Where moves are listed, a cell is one option: a heap, and what is left of it. */
  heap?: string;
  left?: string;
}

export interface Move {
  /** It tells the move from all others of its position. */
  description: string;
  result: string;
  /** The cells that it changes. */
  cells: string[];
  /** The cells that a player picks to make it. */
  clicks: string[];
}

export interface Scene {
  position: string;
  rule: string;
  isRow: boolean;
  /** In Hackenbush, whose cells are edges with names like 0-1: the vertices on the ground. */
  ground: string[];
  cells: Cell[];
  moves: Move[];
}

export type Outcome = "WIN" | "LOSE";

/** The outcome, and a winning move if there is one, or else a small one. */
export interface Choice {
  outcome: Outcome;
  description: string;
}

export interface Option {
  parts: string;
  values: number[];
  value: number;
  wins: boolean;
  witness: boolean;
  move?: { description: string };
}

export interface Working {
  label: string;
  count: number;
  value: number;
  options: Option[];
  option_count: number;
  all_options_seen: boolean;
  option_values: number[];
}

export interface HeapOutcome {
  heap: number;
  outcome: Outcome;
  options: string[];
}

export interface NormalExplanation {
  components: Working[];
  omitted: number;
  omitted_value: number;
  laws?: string[];
  table?: HeapOutcome[];
}

export interface MisereExplanation {
  components: { label: string; count: number; element: string }[];
  product: string;
  lost: string[];
  monoid: string;
  in_words?: string;
  table?: HeapOutcome[];
}

export interface TreeNode {
  depth: number;
  move: string;
  position: string;
  outcome: Outcome;
  repeat: boolean;
}

/** As `nimber solve --all --explain --tree --json` prints it. */
export interface Solution {
  outcome: Outcome;
  value?: number;
  moves: { description: string }[];
  explanation?: NormalExplanation | MisereExplanation;
  tree?: TreeNode[];
}

export interface Question {
  game: string;
  position: string;
  misere: boolean;
}

export interface Plot {
  svg: string;
  summary: string;
  first: number[];
}

export interface Calls {
  scene: { request: Question & { listed: boolean }; answer: Scene };
  refusal: { request: Question & { picks: string[] }; answer: { reason: string } };
  choice: { request: Question; answer: Choice };
  why: { request: Question; answer: Solution };
  plot: { request: { game: string; to: string; width: number }; answer: Plot };
  list: { request: { game: string; to: string; format: "csv" | "bfile" }; answer: { text: string } };
}

export interface Refusal {
  error: string;
  /** The field of the request that caused it. */
  field: string;
}

export interface Progress {
  /** From 0 to 1, or negative when the end is not known. */
  share: number;
  text: string;
}

export type WorkerMessage = { progress: Progress } | { answer: object } | { failure: "load" | "run" };
