// The game under way: picks, the engine's replies, and the buttons beside the board.

import { writeAddress } from "./address.js";
import { Board } from "./board.js";
import { byId, sentence } from "./dom.js";
import { Refused } from "./engine.js";
import type { Match } from "./match.js";
import { click, moveOf } from "./picks.js";
import type { Move } from "./protocol.js";
import { Turn } from "./turn.js";
import { showWhy } from "./why.js";

const enginePause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 650;

const view = byId("play", HTMLElement);
const stage = byId("stage", HTMLElement);
const workingField = byId("working", HTMLInputElement);
const status = byId("status", HTMLElement);

interface Table {
  turn: Turn;
  board: Board;
  picks: string[];
  wantsHint: boolean;
  /** The next turn is on its way. */
  isMoving: boolean;
  /** Said of the last click, or of the last move. */
  remark: string;
}

let table: Table | undefined;

export const matchUnderWay = (): Match | undefined => table?.turn.match;
const mayMove = ({ turn, isMoving }: Table): boolean => turn.match.isYourTurn && !turn.match.isOver && !isMoving;
const hinted = ({ turn, wantsHint }: Table): Move | undefined => (wantsHint ? turn.winningMoves[0] : undefined);

function hintText(current: Table): string {
  const { choice, setback } = current.turn;
  const move = hinted(current);
  if (move) return `Hint: ${move.description}.`;
  if (choice) return "Every move loses against best play.";
  return setback ? `There is no hint: ${setback}.` : "Looking for a hint…";
}

function prompt(current: Table): string {
  const { match } = current.turn;
  if (current.picks.length > 0) {
    return moveOf(match.scene.moves, current.picks) ? "Pick another too, or press Move." : "Pick another, or Cancel.";
  }
  if (current.wantsHint) return hintText(current);
  const last = match.played.at(-1);
  const told = last ? `${last.by === "you" ? "You" : "Engine"}: ${last.move.description}. ` : "";
  if (match.isOver) return `${told}No move is left. ${match.youHaveWon ? "You win!" : "The engine wins."}`;
  return told + (match.isYourTurn ? "Your move." : "The engine is thinking…");
}

function draw(): void {
  if (!table) return;
  const current = table;
  const { turn, board, picks, remark } = current;
  const { match } = turn;
  const isSearching = turn.progress !== undefined;
  const showsWorking = workingField.checked;
  const winning = showsWorking && mayMove(current) && turn.solution ? turn.winningMoves : [];
  board.draw({ match, picks, mayMove: mayMove(current), showsWorking, winning });
  board.highlight("hinted", hinted(current)?.clicks ?? []);
  const text = `${remark && `${sentence(remark)} `}${prompt(current)}`;
  // To write the same text again would have a screen reader repeat it.
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("over", match.isOver);
  view.ariaBusy = String(isSearching || current.isMoving);
  view.dataset.position = match.scene.position;
  const enabled = {
    confirm: picks.length > 0 && moveOf(match.scene.moves, picks),
    "cancel-pick": picks.length > 0 || isSearching,
    hint: mayMove(current),
    undo: match.youHaveMoved,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id, HTMLElement).ariaDisabled = String(!isEnabled);
  byId("confirm", HTMLElement).classList.toggle("marked", picks.length > 0 && moveOf(winning, picks) !== undefined);
  byId("marks", HTMLElement).hidden = !showsWorking;
  showWhy(turn, showsWorking, {
    highlight: (cells) => {
      board.highlight("preview", cells);
    },
    play: (move) => {
      board.bringIntoView();
      if (mayMove(current)) void play(current, move);
    },
    retry: () => void turn.search(true),
  });
}

async function play(current: Table, move: Move, remark = ""): Promise<void> {
  current.isMoving = true;
  draw();
  try {
    const next = await current.turn.match.after(move);
    if (table === current) showMatch(next, { remark });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { match } = current.turn;
    // The engine must not be left to move.
    if (table === current && !match.isYourTurn && match.youHaveMoved) showMatch(match.undone(), { remark: error.message });
    else update(current, { isMoving: false, picks: [], remark: error.message });
  }
}

async function reply(current: Table): Promise<void> {
  const { turn } = current;
  current.isMoving = true;
  await Promise.all([turn.search(false), new Promise((resume) => setTimeout(resume, enginePause))]);
  const move = turn.match.described(turn.choice?.description) ?? turn.match.scene.moves[0];
  if (table === current && move) await play(current, move, turn.choice ? "" : `${turn.setback}, so the engine guessed`);
}

function update(current: Table, changes: Partial<Table>): void {
  Object.assign(current, changes);
  draw();
}

async function pick(name: string): Promise<void> {
  const current = table;
  if (!current || !mayMove(current)) return;
  const { match } = current.turn;
  const { picks } = current;
  const result = click(match.scene.moves, picks, name);
  if ("plays" in result) {
    await play(current, result.plays);
  } else if ("picks" in result) {
    update(current, { picks: result.picks, remark: "" });
  } else {
    const reason = await match.refusal(result.refused);
    if (current.picks === picks) update(current, { remark: `that is no move: ${reason}` });
  }
}

function point(name: string | undefined): void {
  const move = table && name !== undefined && mayMove(table) && moveOf(table.turn.match.scene.moves, [name]);
  table?.board.highlight("preview", move ? move.cells : []);
}

/** Makes it the game under way. With `step`, Back returns to the one before. */
export function showMatch(match: Match, { remark = "", step = false } = {}): void {
  const keepsBoard = table?.turn.match.first === match.first && match.setup.look.style !== "list";
  const board = table && keepsBoard ? table.board : new Board(stage, match, { pick: (name) => void pick(name), point });
  table?.turn.end();
  table = { turn: new Turn(match, draw), board, picks: [], wantsHint: false, isMoving: false, remark };
  board.highlight("preview", []);
  writeAddress("play", match.fields, step);
  if (match.isYourTurn) void table.turn.search(workingField.checked);
  else if (!match.isOver) void reply(table);
  draw();
  tellIfBoardScrolls();
}

export function remark(text: string): void {
  if (table) update(table, { remark: text });
}

function cancelPicks(): void {
  if (table && table.picks.length > 0) update(table, { picks: [], remark: "" });
}

function tellIfBoardScrolls(): void {
  byId("scrolls", HTMLElement).hidden = stage.scrollWidth <= stage.clientWidth;
}

addEventListener("resize", tellIfBoardScrolls);

workingField.onchange = () => {
  if (table && mayMove(table) && workingField.checked) void table.turn.search(true);
  draw();
};

byId("confirm", HTMLElement).onclick = () => {
  const move = table && mayMove(table) && table.picks.length > 0 && moveOf(table.turn.match.scene.moves, table.picks);
  if (table && move) void play(table, move);
};

byId("cancel-pick", HTMLElement).onclick = () => {
  if (table?.picks.length === 0) table.turn.cancel();
  cancelPicks();
};

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !view.hidden) cancelPicks();
});

byId("hint", HTMLElement).onclick = () => {
  if (!table || !mayMove(table)) return;
  if (!table.turn.choice) void table.turn.search(workingField.checked);
  update(table, { picks: [], wantsHint: true, remark: "" });
};

byId("undo", HTMLElement).onclick = () => {
  if (table?.turn.match.youHaveMoved) showMatch(table.turn.match.undone());
};
