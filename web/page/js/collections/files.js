// Keeps the files of collections in IndexedDB, because a file can be larger than all of local storage.

/** @import { Format } from "../types.js" */

/**
 * @typedef {object} StoredFile Optional fields may be added. Any other change takes a new database.
 * @property {string} id
 * @property {string} name
 * @property {ArrayBuffer} bytes
 * @property {Format} format
 * @property {string} encoding
 * @property {string} variant For records that name no game.
 * @property {number} opened In milliseconds since 1970.
 */

const DATABASE = "dilaram.v1";
const STORE = "collections";

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>} Once the transaction has been committed. It fails if the storage is full or turned off.
 */
function transact(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORE, mode);
        const request = use(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (problem) {
        reject(problem);
      }
      opening.result.close();
    };
  });
}

/** @returns {Promise<StoredFile[]>} The newest first. */
export async function storedFiles() {
  const files = await transact("readonly", (store) => store.getAll()).catch(() => []);
  return files.sort((a, b) => b.opened - a.opened);
}

/**
 * @param {string} id
 * @returns {Promise<StoredFile | undefined>}
 */
export function storedFile(id) {
  return transact("readonly", (store) => store.get(id)).catch(() => {});
}

/**
 * @param {StoredFile} file
 * @returns {Promise<boolean>} Whether there was room.
 */
export function storeFile(file) {
  return transact("readwrite", (store) => store.put(file)).then(
    () => true,
    () => false,
  );
}

/** @param {string} id */
export function removeFile(id) {
  return transact("readwrite", (store) => store.delete(id));
}

/**
 * The stored file that has these contents, if there is one.
 * @param {ArrayBuffer} bytes
 */
export async function storedCopyOf(bytes) {
  return (await storedFiles()).find((file) => indexedDB.cmp(file.bytes, bytes) === 0);
}
