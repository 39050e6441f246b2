import { make, setVariables } from "./dom.js";
import type { Look } from "./games.js";
import { layOut } from "./layout.js";
import type { Match, Played } from "./match.js";
import { movesWith } from "./picks.js";
import type { Cell, Move } from "./protocol.js";

export interface BoardState {
  match: Match;
  picks: string[];
  mayMove: boolean;
  showsWorking: boolean;
  /** The moves to mark. */
  winning: Move[];
}

const arrows: Partial<Record<string, [right: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A button for each cell that the game began with. One is in the tab order, and the arrow keys reach the others. */
export class Board {
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly root: HTMLElement;
  private readonly look: Look;
  private readonly cells: Cell[];
  private followed: HTMLElement | undefined;

  constructor(
    private readonly stage: HTMLElement,
    match: Match,
    events: { pick(name: string): void; point(name: string | undefined): void },
  ) {
    this.look = match.setup.look;
    const scene = this.look.style === "list" ? match.scene : match.first;
    this.cells = scene.cells;
    this.root = make("div", `board ${this.look.style}`);
    this.root.role = "group";
    this.root.ariaLabel = `${this.look.title} board. The arrow keys move, and Enter picks.`;
    const placed = this.cells.map((cell): [Cell, HTMLElement] => {
      const button = make("button", "cell", make("span", "shape"), make("span", "tag"), make("span", "pairs"));
      button.dataset.name = cell.name;
      button.tabIndex = -1;
      button.onclick = () => {
        events.pick(cell.name);
      };
      button.onpointerenter = () => {
        events.point(cell.name);
      };
      button.onfocus = () => {
        this.enterBy(button);
        events.point(cell.name);
      };
      button.onpointerleave = button.onblur = () => {
        events.point(undefined);
      };
      button.onkeydown = (event) => {
        this.step(button, event);
      };
      this.buttons.set(cell.name, button);
      return [cell, button];
    });
    layOut(this.root, this.look.style, scene, placed);
    const hadFocus = stage.contains(document.activeElement);
    stage.dataset.style = this.look.style;
    stage.dataset.game = this.look.game;
    stage.replaceChildren(this.root);
    // The stage keeps the focus while a list of moves is replaced.
    if (hadFocus) stage.focus({ preventScroll: true });
  }

  draw({ match, picks, mayMove, showsWorking, winning }: BoardState): void {
    const current = new Map(match.scene.cells.map((cell) => [cell.name, cell]));
    const clickable = new Set(movesWith(mayMove ? match.scene.moves : [], picks).flatMap((move) => move.clicks));
    // What is still to be picked of each winning move.
    const rests = movesWith(winning, picks).map(({ clicks }) => clicks.filter((name) => !picks.includes(name)));
    for (const first of this.cells) {
      const cell = current.get(first.name) ?? { ...first, occupied: false };
      const button = this.buttons.get(cell.name);
      if (!button) continue;
      const value = showsWorking ? cell.value : undefined;
      const own = rests.filter((rest) => rest.includes(cell.name));
      const wins = own.some((rest) => rest.length === 1);
      const partners = own.filter((rest) => rest.length === 2).flatMap((rest) => rest.filter((name) => name !== cell.name));
      const notes = [
        value === undefined ? "" : `value ${value}`,
        wins ? "wins" : "",
        partners.length > 0 ? `wins with ${partners.join(" or ")}` : "",
      ];
      button.ariaLabel = [this.look.name(cell), ...notes.filter(Boolean)].join(", ");
      button.ariaDisabled = String(!clickable.has(cell.name));
      button.ariaPressed = picks.includes(cell.name) ? "true" : null;
      button.classList.toggle("occupied", cell.occupied);
      button.classList.toggle("wins", wins);
      button.classList.toggle("lost", value === 0);
      const numbered = ["lane", "rack", "coins"].includes(this.look.style);
      button.children[1]?.replaceChildren(numbered ? cell.name : String(cell.left ?? value ?? ""));
      button.children[2]?.replaceChildren(...this.barsFrom(cell, partners));
      this.showHistory(button, cell, match.played);
    }
    if (this.look.style === "heaps") this.showSizes(match.scene.cells);
    if (this.look.style === "chess") this.followPiece();
    const buttons = [...this.buttons.values()];
    const entry = buttons.find((button) => button.ariaDisabled === "false") ?? buttons[0];
    if (entry && !this.root.contains(document.activeElement)) this.enterBy(entry);
  }

  highlight(kind: "preview" | "hinted", names: string[]): void {
    const first = this.buttons.get(names[0] ?? "");
    if (kind === "hinted" && !first?.classList.contains(kind)) first?.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const [name, button] of this.buttons) button.classList.toggle(kind, names.includes(name));
  }

  /** For a move that is made from elsewhere on the page. */
  bringIntoView(): void {
    this.root.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    this.stage.scrollIntoView({ block: "nearest" });
  }

  /** A bar to each later neighbour that wins together with this cell. Coins need not be neighbours, so theirs names the other. */
  private barsFrom(cell: Cell, partners: string[]): HTMLElement[] {
    const halves = this.look.style === "rack" ? 2 : 1;
    return this.cells.flatMap(({ name, row, column }) => {
      const [across, down] = [(column - cell.column) / halves, row - cell.row];
      if (!partners.includes(name) || (down || across) < 0) return [];
      const bar = make("span", "pair", this.look.style === "coins" ? `+${name}` : "");
      bar.dataset.with = name;
      setVariables(bar, { across, down, angle: Math.atan2(down, across) });
      return [bar];
    });
  }

  private showSizes(tokens: Cell[]): void {
    this.root.querySelectorAll(".side").forEach((size, heap) => {
      size.textContent = String(tokens.filter(({ row, occupied }) => occupied && row === heap).length);
    });
  }

  /** A large board scrolls sideways on a small screen. */
  private followPiece(): void {
    const piece = this.root.querySelector<HTMLElement>(".occupied");
    if (!piece || piece === this.followed) return;
    this.followed = piece;
    this.stage.scrollLeft += piece.getBoundingClientRect().right + piece.offsetWidth - this.stage.getBoundingClientRect().right;
  }

  private showHistory(button: HTMLElement, cell: Cell, played: Played[]): void {
    const taking = played.filter(({ move }) => move.cells.includes(cell.name)).at(-1);
    const partner = this.cells.find(({ name }) => name !== cell.name && taking?.move.cells.includes(name));
    button.dataset.by = taking?.by ?? "";
    button.dataset.joins = partner ? `${partner.column - cell.column},${partner.row - cell.row}` : "";
    button.classList.toggle("latest", taking !== undefined && taking === played.at(-1));
  }

  private enterBy(entry: HTMLElement): void {
    for (const button of this.buttons.values()) button.tabIndex = button === entry ? 0 : -1;
  }

  /** Goes by where the cells are drawn, as a long lane wraps and a rack is staggered. */
  private step(from: HTMLElement, event: KeyboardEvent): void {
    const direction = arrows[event.key];
    if (!direction) return;
    event.preventDefault();
    const [right, down] = direction;
    const middle = (button: HTMLElement): { x: number; y: number } => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const start = middle(from);
    const distance = (button: HTMLElement): number => {
      const { x, y } = middle(button);
      const ahead = (x - start.x) * right + (y - start.y) * down;
      return ahead > 1 ? ahead + 3 * Math.abs((x - start.x) * down + (y - start.y) * right) : Infinity;
    };
    const reachable = [...this.buttons.values()].filter((button) => distance(button) < Infinity);
    reachable.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  }
}
