// The rules that the user has typed. They last as long as the tab.

const key = "nimber typed rules 1";

function load(): string[] {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "[]") as string[];
  } catch {
    // A browser may forbid storage.
    return [];
  }
}

export const typedRules = load();

export function keepRule(rule: string): void {
  if (rule === "" || typedRules.includes(rule)) return;
  typedRules.unshift(rule);
  try {
    sessionStorage.setItem(key, JSON.stringify(typedRules));
  } catch {
    // It then lasts until the page is loaded again.
  }
}
