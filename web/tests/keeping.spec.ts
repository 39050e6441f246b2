// A game under way survives slips, switches, reloads and slow searches.

import { expect } from "@playwright/test";
import { button, cell, click, movesPlayed, open, position, settled, test } from "./harness.js";

test("a typo, Misère and a reload each keep the game, with its start and its Undo", async ({ page }) => {
  await open(page, "play", { game: "kayles", position: "IIXIIII" });
  await click(page, "5", "6");
  const reached = await position(page);
  expect(reached).toBe("XXXIXXI");
  await page.getByLabel("Starting position").fill("IIQ");
  await button(page, "New game").click();
  await expect(page.locator("#position-error")).toContainText("Q");
  await expect(page.locator(".cell.occupied")).toHaveCount(2);
  await page.getByLabel("Misère").check();
  await expect(page.locator(".verdict .badge")).toHaveText("WIN");
  expect(await position(page)).toBe(reached);
  await page.reload();
  await settled(page);
  expect(await position(page)).toBe(reached);
  await expect(page.getByLabel("Starting position")).toHaveValue("IIXIIII");
  await button(page, "Undo").click();
  expect(await position(page)).toBe("IIXIIII");
});

test("after a win and a reload, New game starts from the first row", async ({ page }) => {
  await open(page, "play", { game: "kayles", position: "II" });
  await click(page, "1", "2");
  await page.reload();
  await expect(page.locator("#status")).toContainText("You win!");
  await expect(page.locator("#why")).toContainText("You have won.");
  await expect(page.locator("#why table")).toHaveCount(0);
  await button(page, "New game").click();
  await expect(page.locator("#status")).toHaveText("Your move.");
  expect(await position(page)).toBe("II");
});

test("Back returns to a game that another replaced", async ({ page }) => {
  await open(page, "play", { game: "kayles", position: "IIXIIII" });
  await click(page, "5", "6");
  await button(page, "Nim").click();
  await expect(page.locator("#title")).toHaveText("Nim");
  await page.goBack();
  await expect(page.locator("#play")).toHaveAttribute("data-position", "XXXIXXI");
});

for (const [size, outcome] of [["5x7", "WIN"], ["6x6", "LOSE"], ["5x6", "WIN"]] as const) {
  test(`Cram on ${size} is solved, and a move is answered`, async ({ page }) => {
    await page.goto(`./#play?game=cram&position=${size}`);
    await expect(page.locator(".verdict .badge")).toHaveText(outcome);
    for (const name of ["0,0", "0,1"]) await cell(page, name).click();
    await expect(page.locator("#status")).toHaveText(/^Engine: .* Your move\.$/);
  });
}

test("a move is drawn before the reply is found, and Cancel makes the engine guess", async ({ page }) => {
  await page.goto("./#play?game=cram&position=9x9");
  for (const name of ["0,0", "0,1"]) await cell(page, name).click();
  await expect(page.locator('.cell[data-by="you"]')).toHaveCount(2);
  await expect(page.locator("#status")).toContainText("thinking");
  await button(page, "Cancel").click();
  await expect(page.locator("#status")).toHaveText(/cancelled, so the engine guessed.*Your move\.$/);
  expect(movesPlayed(page)).toHaveLength(2);
});

test("at its limit the engine guesses, and says so", async ({ page }) => {
  await page.goto("./#play?game=cram&position=9x9&turn=engine");
  await expect(page.locator("#status")).toHaveText(/too hard for the page, so the engine guessed.*Your move\.$/, { timeout: 60_000 });
});
