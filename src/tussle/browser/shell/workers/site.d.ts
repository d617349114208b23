/** The build puts this at the top of the service worker: the version's folder, and its files' sizes. */
declare const SITE: { version: string; files: Record<string, number> };

/** Only some browsers say how much memory the device has, in gigabytes. */
interface WorkerNavigator {
  deviceMemory?: number;
}

/** A file's path within the folder of fights, its content, and its time in milliseconds. */
type StoredFile = [string, Uint8Array, number];

/** A request, as the service worker passes it to the table. */
interface Asked {
  kind: "request";
  id: string;
  method: string;
  url: string;
  headers: [string, string][];
  body: ArrayBuffer;
}

/** Python's bytes, as JavaScript is given them. */
interface PythonBytes {
  toJs(): Uint8Array;
  destroy(): void;
}
