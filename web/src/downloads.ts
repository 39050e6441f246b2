// The buttons that save a plot or its values. Each list has a worker of its own, so nothing else stops it.

import { byId, make, sentence } from "./dom.js";
import { Cancelled, Engine, Refused } from "./engine.js";

export interface Asked {
  game: string;
  to: string;
}

function save({ game }: Asked, address: string, extension: string): void {
  const link = make("a");
  link.href = address;
  link.download = `${game.replace(/[^\w.]+/g, "-").slice(0, 40)}-values.${extension}`;
  link.click();
}

async function saveList(asked: Asked, format: "csv" | "bfile"): Promise<void> {
  const engine = new Engine();
  const text = make("span", "note", "Computing…");
  const cancel = make("button", "link", "Cancel");
  cancel.onclick = () => {
    engine.close();
  };
  const line = byId(`save-${format}-progress`, HTMLElement).appendChild(make("p", "", text, " ", cancel));
  try {
    const list = await engine.call("list", { ...asked, format }, (progress) => (text.textContent = progress.text));
    const address = URL.createObjectURL(new Blob([list.text], { type: "text/plain" }));
    save(asked, address, format === "csv" ? "csv" : "txt");
    setTimeout(() => {
      URL.revokeObjectURL(address);
    }, 60_000);
    line.remove();
  } catch (error) {
    if (error instanceof Refused) line.replaceChildren(make("span", "error", sentence(error.message)));
    else if (error instanceof Cancelled) line.remove();
    else throw error;
  }
  engine.close();
}

/** `shown` tells what the picture is of. */
export function offerDownloads(picture: HTMLImageElement, shown: () => Asked): void {
  for (const format of ["csv", "bfile"] as const) {
    let busyWith: Asked | undefined;
    byId(`save-${format}`, HTMLElement).onclick = async () => {
      if (busyWith === shown()) return;
      busyWith = shown();
      await saveList(busyWith, format);
      busyWith = undefined;
    };
  }
  byId("save-svg", HTMLElement).onclick = () => {
    save(shown(), picture.src, "svg");
  };
}
