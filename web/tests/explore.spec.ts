import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, click, field, namesOf, native, open, settled, test } from "./harness.js";

const half = "lua:for k = 1, n // 2 do move(n - k) end";

test("downloads equal the native program's lists", async ({ page }) => {
  for (const [game, to, label, format] of [
    ["0.161", "200000", "CSV", "csv"],
    ["0.106", "200000", "b-file", "bfile"],
    ["0.364", "50000", "b-file", "bfile"],
    ["0.007", "50000", "b-file", "bfile"],
    ["sub:squares", "100000", "b-file", "bfile"],
    ["0.3F", "500", "CSV", "csv"],
    [half, "500", "b-file", "bfile"],
    ["queen", "30", "CSV", "csv"],
  ] as const) {
    await open(page, "explore", { game, to });
    const download = page.waitForEvent("download");
    await button(page, `Download ${label}`).click();
    const saved = readFileSync(await (await download).path(), "utf8");
    expect(saved === native("values", game, "--to", to, "--format", format), game).toBe(true);
  }
});

test("a period is called proved or observed, and lost heaps stand out", async ({ page }) => {
  await open(page, "explore", {});
  await expect(page.locator("#summary")).toContainText(native("period", "kayles").trim());
  await page.getByLabel("Game", { exact: true }).last().fill("lua:if n > 0 then move(n - 1) end");
  await page.keyboard.press("Enter");
  await expect(page.locator("#summary")).toContainText("Period 2, preperiod 0: observed up to heap 150");
  await expect(page.locator("#first-values .lost")).toHaveCount(20);
  expect(field(page, "game")).toBe("lua:if n > 0 then move(n - 1) end");
  await expect(page.locator("#plot")).toHaveJSProperty("naturalWidth", await page.locator("#output").evaluate((box) => box.clientWidth));
});

test("long work shows progress, leaves the page alive, and can be cancelled", async ({ page }) => {
  await page.goto("./#explore?game=0.007&to=1e7");
  await expect(page.locator("#progress-text")).toContainText("heaps");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("#summary")).toHaveText("Cancelled.");
  await page.getByRole("button", { name: "A million of 0.161" }).click();
  await settled(page);
  const { zeros, max } = JSON.parse(native("scan", "0.161", "--to", "1e6", "--json")) as { zeros: number; max: number };
  await expect(page.locator("#summary")).toContainText(`${zeros} are lost, and the largest value is ${max}.`);
});

test("a rule from a link runs under the budgets, and errors stay text beside their field", async ({ page }) => {
  for (const [game, to, place, message] of [
    ["lua:while true do pcall(function() while true do end end) end move()", "5", "#game-error", /limit/],
    ["lua:local t = {} for i = 1, 1e9 do t[i] = {i} end move()", "5", "#game-error", /limit|memory/],
    ["lua:local function f() return 1 + select(2, pcall(f)) end error(f()) move()", "5", "#game-error", /heap 0/],
    ["lua:error('<b>bold</b>') move()", "5", "#game-error", /<b>bold<\/b>/],
    ["dag:edges.txt", "5", "#game-error", /edges\.txt/],
    ["0.9x", "5", "#game-error", /column/],
    ["kayles", "lots", "#to-error", /'lots'/],
    ["kayles", "1e12", "#to-error", /goes up to/],
  ] as const) {
    await open(page, "explore", { game, to });
    await expect(page.locator(place)).toHaveText(message);
    await expect(page.locator("#explore b")).toHaveCount(0);
  }
});

test("Back returns to the previous plot, and a typed rule is kept", async ({ page }) => {
  await open(page, "explore", { game: "sub:1,4", to: "30" });
  const unsent = "lua:move(n // 3";
  await page.locator("#game").fill(unsent);
  await button(page, "Take 2, 5 or 7").click();
  await expect(page.locator("#summary")).toContainText("Period 22");
  await page.goBack();
  await expect(page.locator("#summary")).toContainText("Period 5");
  await page.reload();
  await page.getByText("What you have typed").click();
  await button(page, unsent).click();
  await expect(page.locator("#game")).toHaveValue(unsent);
});

test("two downloads run side by side, each with its progress", async ({ page }) => {
  await open(page, "explore", { game: "0.007", to: "20000" });
  const names: string[] = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  const progress = await page.evaluate(() =>
    ["csv", "bfile"].map((format) => {
      document.getElementById(`save-${format}`)?.click();
      return document.getElementById(`save-${format}`)?.nextElementSibling?.textContent;
    }),
  );
  expect(progress).toEqual(["Computing… Cancel", "Computing… Cancel"]);
  await expect.poll(() => names.sort()).toEqual(["0.007-values.csv", "0.007-values.txt"]);
});

test("switching views neither restarts a plot nor revives a cancelled one", async ({ page }) => {
  await page.goto("./#explore?game=0.007&to=1e7");
  await expect(page.locator("#progress-text")).toContainText("heaps");
  const [worker] = page.workers();
  const thereAndBack = async (): Promise<void> => {
    for (const name of ["Play", "Explore"]) await page.getByRole("link", { name, exact: true }).click();
    await expect(page.locator("#explore")).toBeVisible();
  };
  await thereAndBack();
  await expect(page.locator("#progress-text")).toContainText("heaps");
  expect(page.workers()).toContain(worker);
  await button(page, "Cancel").click();
  await thereAndBack();
  await settled(page);
  await expect(page.locator("#summary")).toHaveText("Cancelled.");
});

test("the plot follows the width, and a wide one has no stripes", async ({ page }) => {
  await page.setViewportSize({ width: 600, height: 800 });
  await open(page, "explore", { game: "sub:1", to: "1e5" });
  await page.setViewportSize({ width: 1400, height: 800 });
  const width = await page.locator("#output").evaluate((box) => box.clientWidth);
  expect(width).toBeGreaterThan(1000);
  await expect(page.locator("#plot")).toHaveJSProperty("naturalWidth", width);
  // The heaps of value 0 make a solid line, so the longest run of red pixels spans the plot.
  const longestRed = await page.locator("#plot").evaluate(async (picture: HTMLImageElement) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.naturalWidth, picture.naturalHeight).getContext("2d");
    canvas?.drawImage(picture, 0, 0);
    const pixels = canvas?.getImageData(0, 0, picture.naturalWidth, picture.naturalHeight).data ?? [];
    let [run, longest] = [0, 0];
    for (let at = 0; at < pixels.length; at += 4) {
      run = (pixels[at] ?? 0) > 2 * (pixels[at + 1] ?? 0) ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  });
  expect(longestRed).toBeGreaterThan(0.8 * width);
});

test("a rule that keeps a global is plotted", async ({ page }) => {
  const game = "lua:if n == 0 then assert(not started) started = true else move(n - 1) end";
  await open(page, "explore", { game, to: "50" });
  await expect(page.locator("#game-error")).toBeEmpty();
  await expect(page.locator("#first-values .lost")).toHaveCount(20);
});

test("an endless rule gets an error, and no error advises a flag or a sum", async ({ page }) => {
  for (const game of ["lua:move(n + 1)", "lua:move(n)", "lua:move(1 - n % 2)", "nosuchgame", "kayles nim", "cram", "geography", "digraph:x"]) {
    await open(page, "explore", { game, to: "20" });
    await expect(page.locator("#game-error"), game).not.toBeEmpty();
    await expect(page.locator("#game-error"), game).not.toHaveText(/--\w| \+ ?[.,]|with \+|nimber /);
  }
});

test("an engine that cannot load is told in plain words", async ({ context }) => {
  await context.route("**/*.wasm", (route) => route.fulfill({ contentType: "application/wasm", body: "not a module" }));
  const page = await context.newPage();
  await open(page, "explore", {});
  await expect(page.locator("#game-error")).toHaveText("The engine could not be loaded; reload the page, or try a newer browser.");
});

test("the game that was typed can be played", async ({ page }) => {
  await open(page, "explore", { game: half, to: "30" });
  await page.getByRole("link", { name: "Play this game" }).click();
  await expect(page.locator("#title")).toHaveText("Your game");
  while ((await page.locator("#status.over").count()) === 0) {
    await settled(page);
    await click(page, ...(await namesOf(page.locator(".cell.wins"))));
  }
  await expect(page.locator("#status")).toContainText("You win!");
});
