// Starts the two programs that the tests need: the binary that $DILARAM names, and Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

export function browserOptions() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

export async function serve(port = "0") {
  if (!process.env.DILARAM) throw new Error("set DILARAM to the path of a built dilaram");
  const args = ["serve", "--port", port, "--no-open", "--threads", "1"];
  const child = spawn(process.env.DILARAM, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const stop = async () => {
    child.kill("SIGKILL");
    await exit;
  };
  for await (const url of createInterface({ input: child.stdout })) return { url, stop, child };
  throw new Error("dilaram serve printed no address");
}
