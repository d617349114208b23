// Starting Python in a worker, with Tussle and its libraries.

export const home = new URL("..", import.meta.url).href;

const PACKAGES = "/packages";

/** @param {string} name */
const fetchBytes = async (name) => new Uint8Array(await (await fetch(home + name)).arrayBuffer());

/** Gives Pyodide. Tussle is unpacked, and the plain libraries are imported from their archive. */
export async function startPython() {
  const { loadPyodide } = await import(`${home}pyodide/pyodide.mjs`);
  const [python, libraries, tussle] = await Promise.all([
    loadPyodide({ env: { PYDANTIC_DISABLE_PLUGINS: "__all__" } }), // it has none to look for
    fetchBytes("libraries.zip"),
    fetchBytes("tussle.zip"),
  ]);
  python.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  python.unpackArchive(tussle, "zip", { extractDir: PACKAGES });
  python.runPython(`import sys; sys.path += ["${PACKAGES}", "/libraries.zip"]`);
  // Most objects are made by imports and last to the end, so cycles are seldom worth looking for.
  python.pyimport("gc").set_threshold(50_000);
  python.pyimport("tussle.browser.engine").use_engine_in(`${PACKAGES}/engine`);
  return python;
}

/**
 * What a Python function returned, as plain data. Python may then free its own copy.
 * @param {PythonBytes} bytes
 */
export function takeBytes(bytes) {
  const copy = bytes.toJs();
  bytes.destroy();
  return copy;
}
