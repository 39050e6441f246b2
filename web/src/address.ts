// The address is `#play?game=…` or `#explore?game=…`. A fragment needs no server, and is never sent to one.

export interface Address {
  view: "play" | "explore";
  fields: URLSearchParams;
}

export function readAddress(): Address {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view: view === "explore" ? "explore" : "play", fields: new URLSearchParams(query.join("?")) };
}

export type Fields = [name: string, value: string][];

/** Leaves out empty fields. */
export function addressOf(view: Address["view"], fields: Fields): string {
  const query = new URLSearchParams(fields.filter(([, value]) => value !== ""));
  return `#${view}?${query.toString().replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}

/** The view's tab then leads back to this state. After a `step`, so does Back to the one before. */
export function writeAddress(view: Address["view"], fields: Fields, step = false): void {
  const hash = addressOf(view, fields);
  document.getElementById(`${view}-tab`)?.setAttribute("href", hash);
  if (readAddress().view !== view || hash === location.hash) return;
  if (step) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}
