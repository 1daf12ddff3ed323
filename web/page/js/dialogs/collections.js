// The stored collections, as Load lists them.

import { loadCollection, openCollection, openItem, setCollection } from "../collections/collection.js";
import { removeFile, storedFiles } from "../collections/files.js";
import { solvedProblems } from "../collections/solved.js";
import { part, setText } from "../dom.js";
import { ask } from "./ask.js";
import { rowOf, WHEN } from "./listing.js";

/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {HTMLDialogElement} dialog
 */
export async function offerCollections(session, dialog) {
  const rows = (await storedFiles()).map(({ id, name, bytes, opened }) => {
    async function open() {
      const collection = await loadCollection(session, id);
      if (!collection) throw new Error("Another tab has removed that collection.");
      const solved = solvedProblems();
      const first = collection.items.findIndex((item) => !item.error && !solved.has(item.id ?? ""));
      if (await openItem(session, collection, Math.max(first, 0))) dialog.close();
    }
    async function remove() {
      if (!(await ask(`Remove the browser's copy of “${name}”?`, "Keep it", ["Remove it"]))) return;
      await removeFile(id);
      if (openCollection()?.id === id) setCollection(session, null);
      await offerCollections(session, dialog);
    }
    return rowOf({
      title: name,
      remark: `${Math.ceil(bytes.byteLength / 1000)} kB · ${WHEN.format(opened)}`,
      open,
      remove,
    });
  });
  setText("collections-heading", rows.length > 0 ? "Collections" : "");
  part("load-collections").replaceChildren(...rows);
}
