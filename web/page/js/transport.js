// How requests reach `dilaram serve`, and whether they do. The static site has site/transport.js instead.

import { pause, setOutage } from "./outage.js";

const OUTAGE = "Dilaram does not answer. Start 'dilaram serve' again, and the page will carry on.";
const HEARTBEAT_MS = 2000;
/** A suspended server accepts connections, but never answers. */
const TIMEOUT_MS = 8000;

let isDown = false;

/** @param {boolean} down */
function setDown(down) {
  isDown = down;
  setOutage("server", down ? OUTAGE : "");
}

function noAnswer() {
  setDown(true);
  return new Error(OUTAGE);
}

/** @type {(game: string) => void} The site fetches the game's network. The server has every network already. */
export const setCurrentGame = () => {};

/** Notices when the server goes and when it comes back, even if nothing is being asked of it. */
export async function monitor() {
  for (;;) {
    await pause(HEARTBEAT_MS);
    await fetch("/icon.svg", { method: "HEAD", signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
      () => setDown(false),
      () => setDown(true),
    );
  }
}

/**
 * @param {string} path
 * @param {Blob | object} [body] A file goes as it is, and anything else as JSON.
 * @returns {Promise<string>}
 */
export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const payload = body instanceof Blob ? { body } : { headers, body: JSON.stringify(body) };
  let response;
  let text;
  try {
    response = await fetch(path, body && { method: "POST", ...payload });
    text = await response.text();
  } catch {
    throw noAnswer();
  }
  setDown(false);
  if (!response.ok) throw new Error(text);
  return text;
}

/**
 * Asks for a series of reports, and returns the last. The server stops when `signal` aborts.
 * A WebSocket does not count against the six connections that a browser allows all of its tabs together.
 * @template {{ isOver: boolean }} Report
 * @param {string} path
 * @param {{ line?: { variant: string }, goal?: { kind: string, bookSeed?: number }, kind?: string }} body
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} onReport
 * @returns {Promise<Report>}
 */
export async function stream(path, body, signal, onReport) {
  signal.throwIfAborted();
  // Browsers delay new sockets after failed ones.
  if (isDown) throw noAnswer();
  const socket = new WebSocket(`ws://${location.host}${path}`);
  const done = new AbortController();
  const whileWanted = { signal: done.signal };
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), whileWanted);
      socket.addEventListener("open", () => socket.send(JSON.stringify(body)), whileWanted);
      socket.addEventListener("close", () => reject(noAnswer()), whileWanted);
      /** @param {MessageEvent} event */
      const hear = ({ data }) => {
        const report = JSON.parse(data);
        if (report.refusal) return reject(new Error(report.refusal));
        onReport(report);
        if (report.isOver) resolve(report);
      };
      socket.addEventListener("message", hear, whileWanted);
    });
  } finally {
    done.abort();
    // A browser counts a socket that is closed before it opens as a failed one.
    if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", () => socket.close());
    else socket.close();
  }
}
