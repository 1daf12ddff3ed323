/** The name of the release's folder. */
declare const RELEASE: string;
/** The paths of all files in it. */
declare const FILES: string[];
