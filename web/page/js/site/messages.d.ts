// What passes between the page and web/wasm/worker.js, after the compiled module.

export type Job = {
  address: string;
  body: Blob | ArrayBuffer;
  /** A blob's address. A search stops when it is revoked. */
  stopUrl?: string;
};

/** Any but a report ends the job. */
export type Message = { kind: "report" | "reply" | "refusal" | "stopped"; text: string } | { kind: "file"; bytes: ArrayBuffer };

/** The slices of the endgame table that a search can use, in the order in which they are built. */
export type TablePlan = {
  slices: string[];
  /** Whether the search goes on without the table while that is built, or waits for it. */
  build: "never" | "meanwhile" | "first";
  /** The longest wait. */
  seconds?: number;
};
