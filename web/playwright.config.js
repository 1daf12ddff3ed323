import { defineConfig } from "@playwright/test";
import { browserOptions, firefoxOptions } from "./tests/launch.js";

// Every test runs against both hosts, unless it is tagged with the one that it is about.
const serve = { name: "serve", grep: /./, grepInvert: /@site/ };
const site = { name: "site", grep: /./, grepInvert: /@serve/ };
const hosts = process.env.DILARAM_SITE ? [serve, site] : [serve];

/** @param {typeof serve} host */
function inChromium(host) {
  return { ...host, metadata: { host: host.name }, use: { launchOptions: browserOptions() } };
}

/** @param {typeof serve} host */
function inFirefox(host) {
  const use = { browserName: /** @type {const} */ ("firefox"), launchOptions: firefoxOptions() };
  return { ...inChromium(host), name: `${host.name}-firefox`, grep: /@firefox/, use };
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" },
  projects: [...hosts.map(inChromium), ...(process.env.DILARAM_FIREFOX ? hosts.map(inFirefox) : [])],
});
