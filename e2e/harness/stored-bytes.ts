function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (value instanceof Blob) return value.size;
  if (value instanceof ArrayBuffer) return value.byteLength;
  // A view is stored with the whole of its buffer.
  if (ArrayBuffer.isView(value)) return value.buffer.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return parts.reduce((sum: number, part) => sum + sizeOf(part), 0);
}

/** The size of all that this origin keeps in IndexedDB, found with no knowledge of the client's format. */
export async function storedBytes(): Promise<number> {
  let bytes = 0;
  for (const { name = '' } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      bytes += sizeOf(await result(database.transaction(store).objectStore(store).getAll()));
    }
    database.close();
  }
  return bytes;
}
