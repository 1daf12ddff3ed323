// Runs the WebAssembly module for the page, one job at a time. src/lib.rs is the other half of this file.

/** @import { Job, Message } from "../page/js/site/messages.js" */

/** In the order of `Message` in src/lib.rs. */
const KINDS = /** @type {const} */ (["report", "reply", "refusal", "file"]);
const REPORT_INTERVAL_MS = 100;
/** A look for a stop goes through another process, so a search that has run for long looks less often. */
const STOP_CHECK_INTERVAL_MS = { first: 40, longest: 160 };
const STOP_CHECK_SHARE_OF_AGE = 0.2;

/** @type {Job} */
let job;
/** @type {WebAssembly.Exports} */
let module;
/** The latest report, while it waits for its turn. */
let heldReport = "";
let reportDue = 0;
let started = 0;
let stopCheckDue = 0;
let isStopped = false;

/** @type {(message: Message) => void} */
const tell = postMessage.bind(self);

/**
 * @param {number} pointer
 * @param {number} length
 */
function bytesAt(pointer, length) {
  return new Uint8Array(/** @type {WebAssembly.Memory} */ (module.memory).buffer, pointer >>> 0, length);
}

/** @param {number} now */
function passReport(now) {
  if (!heldReport || now < reportDue) return;
  tell({ kind: "report", text: heldReport });
  [heldReport, reportDue] = ["", now + REPORT_INTERVAL_MS];
}

/**
 * A worker that is busy gets no messages, and shared memory needs special headers. But it can see whether
 * the page has revoked a blob's address. Ending the worker would lose its hash table, and is not prompt.
 * @param {string} stopUrl
 */
function isRevoked(stopUrl) {
  const request = new XMLHttpRequest();
  request.open("GET", stopUrl, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {Job} job */
function addressOf({ address }) {
  return new TextEncoder().encode(address);
}

const imports = {
  // What engine/src/platform/wasm.rs needs.
  platform: {
    milliseconds: () => performance.now(),
    random: Math.random,
    is_interrupted() {
      const now = performance.now();
      passReport(now);
      if (job.stopUrl && !isStopped && now >= stopCheckDue) {
        isStopped = isRevoked(job.stopUrl);
        const { first, longest } = STOP_CHECK_INTERVAL_MS;
        stopCheckDue =
          performance.now() + Math.min(Math.max(STOP_CHECK_SHARE_OF_AGE * (now - started), first), longest);
      }
      return isStopped;
    },
  },
  worker: {
    /** @type {(address: number, body: number) => void} */
    receive(address, body) {
      const name = addressOf(job);
      const bytes = new Uint8Array(
        job.body instanceof Blob ? new FileReaderSync().readAsArrayBuffer(job.body) : job.body,
      );
      bytesAt(address, name.length).set(name);
      bytesAt(body, bytes.length).set(bytes);
    },
    /** @type {(message: 0 | 1 | 2 | 3, pointer: number, length: number) => void} */
    send(message, pointer, length) {
      const kind = KINDS[message];
      if (kind === "file") return tell({ kind, bytes: bytesAt(pointer, length).slice().buffer });
      const text = new TextDecoder().decode(bytesAt(pointer, length));
      if (kind !== "report") return tell({ kind: isStopped ? "stopped" : kind, text });
      heldReport = text;
      passReport(performance.now());
    },
  },
};

/** @param {MessageEvent<WebAssembly.Module | Job>} event */
self.onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    module = new WebAssembly.Instance(data, imports).exports;
    return;
  }
  [job, heldReport, reportDue, started, isStopped] = [data, "", 0, performance.now(), false];
  stopCheckDue = started + STOP_CHECK_INTERVAL_MS.first;
  const size = job.body instanceof Blob ? job.body.size : job.body.byteLength;
  /** @type {Function} */ (module.serve)(addressOf(job).length, size);
};
