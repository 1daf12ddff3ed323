// What passes between the page and web/wasm/worker.js, after the compiled module.

export type Job = {
  address: string;
  body: Blob | ArrayBuffer;
  /** A blob's address. A search stops when it is revoked. */
  stopUrl?: string;
};

/** Any but a report ends the job. */
export type Message = { kind: "report" | "reply" | "refusal" | "stopped"; text: string };
