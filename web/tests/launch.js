// Starts the programs that the tests need: a browser, and a host for the page. That is either the binary that
// $DILARAM names, or a plain file server with the site that $DILARAM_SITE names.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH`);
  return path;
}

/** The headless shell opens a page in far less time than the whole browser, and every test opens one. */
export function browserOptions() {
  return { executablePath: onPath("chromium-headless-shell", "chromium"), args: ["--disable-gpu", "--disable-quic"] };
}

/** Playwright drives a stock Firefox by WebDriver BiDi. From 1.65 it needs a command that ESR 153 lacks. */
export function firefoxOptions() {
  return { channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox") };
}

/** @param {"DILARAM" | "DILARAM_SITE"} name */
export function named(name) {
  const path = process.env[name];
  if (!path) throw new Error(`set ${name} to a built ${name === "DILARAM" ? "dilaram" : "site"}`);
  return path;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "dilaram-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Waits until a server has printed its address.
 * @param {import("node:child_process").ChildProcess & { stdout: NodeJS.ReadableStream }} child
 */
async function started(child) {
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill("SIGKILL");
    await exit;
  };
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/[\d.:]+/)?.[0];
    if (url) return { url, stop, child };
  }
  throw new Error(`${child.spawnfile} printed no address`);
}

/** @param {string | null} port Null leaves the choice to the server. */
export function serve(port = "0") {
  const args = ["serve", ...(port ? ["--port", port] : []), "--no-open", "--threads", "1"];
  const env = { ...process.env, XDG_CACHE_HOME: scratchFolder() };
  return started(spawn(named("DILARAM"), args, { env, stdio: ["ignore", "pipe", "inherit"] }));
}

/** A copy of the site under a sub-path, on a server that knows nothing of it and compresses nothing. */
export async function hostSite() {
  const [root, path] = [scratchFolder(), "/some/where"];
  cpSync(named("DILARAM_SITE"), root + path, { recursive: true });
  /** @type {string[]} The files that have been sent, by their paths within the site. */
  const sent = [];

  /** @param {string} port */
  function listen(port) {
    const child = spawn("python3", ["-um", "http.server", "--bind", "127.0.0.1", "--directory", root, port]);
    createInterface({ input: child.stderr }).on("line", (line) => {
      const file = line.match(`"GET ${path}/(\\S*) \\S+" 200`)?.[1];
      if (file !== undefined) sent.push(file || "index.html");
    });
    return started(child);
  }

  let server = await listen("0");
  const restart = async () => {
    server = await listen(new URL(server.url).port);
  };
  return { url: server.url + path, folder: root + path, sent, stop: () => server.stop(), restart };
}

export const HOSTS = { serve, site: hostSite };
