import { expect } from "@playwright/test";
import { open, test } from "./harness.js";

test("the winning option and a witness of each smaller value are shown, and the whole list opens", async ({ page }) => {
  await open(page, "play", { game: "kayles", position: "I".repeat(27) });
  const options = page.locator(".options");
  await expect(options.locator(".mex")).toHaveText(/= 8$/);
  expect((await options.locator(".witness").allTextContents()).map((text) => text.at(-1)).sort().join("")).toBe("01234567");
  await expect(options.locator("tr.winning")).toHaveText([/wins$/]);
  await options.getByText("All 27 options").click();
  await expect(options.locator("details tbody tr")).toHaveCount(27);
});

test("one heap gets a table from 0 upward, no XOR, and its game tree", async ({ page }) => {
  await open(page, "play", { game: "sub:1,3,4", position: "7" });
  await expect(page.locator(".steps .badge")).toHaveText(["LOSE", "WIN", "LOSE", "WIN", "WIN", "WIN", "WIN", "LOSE"]);
  await expect(page.locator("#why")).not.toContainText("XOR");
  await page.getByText("The game tree").click();
  await expect(page.locator(".tree .badge")).toHaveText(["WIN", "WIN", "WIN"]);
  await page.locator(".tree .badge").first().click();
  await expect(page.locator(".tree .badge.lose")).toHaveCount(1);
});

test("options of a board are pictures, and the board has axes and a legend", async ({ page }) => {
  await open(page, "play", { game: "cram", position: "4x5" });
  await expect(page.locator("#why")).not.toContainText("cells from");
  await expect(page.locator(".options tbody tr").first().locator(".thumbnail .taken")).toHaveCount(2);
  await expect(page.locator(".axis")).toHaveText(["0", "1", "2", "3", "0", "1", "2", "3", "4"]);
  await expect(page.getByText("These two win together.")).toBeVisible();
});

test("misère Nim is explained without a monoid", async ({ page }) => {
  await open(page, "play", { game: "nim", position: "1 1 3", misere: "1" });
  await expect(page.locator("#why")).toContainText("odd number");
  await expect(page.locator("#why")).not.toContainText(/monoid|element|product/i);
  await open(page, "play", { game: "sub:1,2", position: "4", misere: "1" });
  await expect(page.locator(".steps .badge")).toHaveText(["WIN", "LOSE", "WIN", "WIN", "LOSE"]);
});
