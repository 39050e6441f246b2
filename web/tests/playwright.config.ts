import { defineConfig } from "@playwright/test";
import { programPath } from "./harness.js";

const port = process.env.PORT ?? "8731";

export default defineConfig({
  outputDir: "../test-results",
  fullyParallel: true,
  workers: Number(process.env.JOBS ?? 2),
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/site/`,
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: programPath(process.env.CHROMIUM ?? "chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
  // From a folder below the server's root, as many file hosts serve it.
  webServer: {
    command: `python3 -m http.server ${port} --bind 127.0.0.1 --directory ../../build-web`,
    url: `http://127.0.0.1:${port}/site/`,
    stderr: "ignore",
  },
});
