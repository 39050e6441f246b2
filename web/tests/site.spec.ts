import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { open, test } from "./harness.js";

test("the whole site is under 1.5 MB compressed", () => {
  const site = new URL("../../build-web/site/", import.meta.url);
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(new URL(name, site))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]] as const) {
  test(`every view fits ${width} pixels and passes axe in ${colorScheme}`, async ({ page }, info) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const game of ["kayles", "nim", "king", "queen", "coins:turtles", "hackenbush", "graph-kayles", "cram", "chomp", "0.137", "0.77"]) {
      await open(page, game === "0.77" ? "explore" : "play", game === "0.77" ? {} : { game, turn: "engine" });
      await page.screenshot({ path: info.outputPath(`${game.replace(":", "-")}.png`), fullPage: true });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), game).toBe(width);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${game}: ${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
    }
  });
}
