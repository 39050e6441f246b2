import type { Fields } from "./address.js";
import { Engine, Refused } from "./engine.js";
import type { Look } from "./games.js";
import type { Move, Question, Scene } from "./protocol.js";

export interface Setup {
  look: Look;
  start: string;
  misere: boolean;
  engineFirst: boolean;
}

export interface Played {
  move: Move;
  by: "you" | "engine";
  after: Scene;
}

/** It never searches, so a move is drawn at once. */
const referee = new Engine();

/** A move in an address. */
const spelling = ({ clicks }: Move): string => clicks.join(" ");

function sceneAt({ look, misere }: Setup, position: string): Promise<Scene> {
  return referee.call("scene", { game: look.game, position, misere, listed: look.style === "list" });
}

/** One game so far. It never changes: a move or an undo gives another. */
export class Match {
  private constructor(
    readonly setup: Setup,
    readonly first: Scene,
    readonly played: Played[],
  ) {}

  /** Replays `moves`, as `spelledMoves` gave them. */
  static async open(setup: Setup, moves: string[]): Promise<Match> {
    const first = await sceneAt(setup, setup.start);
    const { style, start } = setup.look;
    if (first.isRow !== (style === "lane" || style === "coins")) throw new Refused(`type it like ${start}`, "position");
    let match = new Match(setup, first, []);
    for (const spelled of moves) {
      const move = match.scene.moves.find((each) => spelling(each) === spelled);
      if (!move) throw new Refused(`move ${match.played.length + 1} of the link is not legal`, "position");
      match = await match.after(move);
    }
    return match;
  }

  get scene(): Scene {
    return this.played.at(-1)?.after ?? this.first;
  }

  get question(): Question {
    return { game: this.setup.look.game, position: this.scene.position, misere: this.setup.misere };
  }

  get isOver(): boolean {
    return this.scene.moves.length === 0;
  }

  get isYourTurn(): boolean {
    return (this.played.length % 2 === 1) === this.setup.engineFirst;
  }

  get youHaveWon(): boolean {
    return this.isOver && this.isYourTurn === this.setup.misere;
  }

  get youHaveMoved(): boolean {
    return this.played.some(({ by }) => by === "you");
  }

  get spelledMoves(): string[] {
    return this.played.map(({ move }) => spelling(move));
  }

  get fields(): Fields {
    const { look, start, misere, engineFirst } = this.setup;
    const moves = this.spelledMoves.map((move): Fields[number] => ["move", move]);
    return [
      ["game", look.game],
      ["position", start],
      ["listed", look.style === "list" ? "1" : ""],
      ["misere", misere ? "1" : ""],
      ["turn", engineFirst ? "engine" : ""],
      ...moves,
    ];
  }

  described(description: string | undefined): Move | undefined {
    return this.scene.moves.find((move) => move.description === description);
  }

  async after(move: Move): Promise<Match> {
    const played: Played = { move, by: this.isYourTurn ? "you" : "engine", after: await sceneAt(this.setup, move.result) };
    return new Match(this.setup, this.first, [...this.played, played]);
  }

  /** As it was before your last move. */
  undone(): Match {
    return new Match(this.setup, this.first, this.played.slice(0, this.played.map(({ by }) => by).lastIndexOf("you")));
  }

  /** Why no move starts with these cells, of which the last is new. */
  async refusal(picks: string[]): Promise<string> {
    const { gone } = this.setup.look;
    if (gone && !this.scene.cells.some(({ name, occupied }) => occupied && name === picks.at(-1))) return gone;
    return (await referee.call("refusal", { ...this.question, picks })).reason;
  }
}
