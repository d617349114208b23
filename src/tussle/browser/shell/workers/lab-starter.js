// The table's end of a lab's worker. The table starts the helpers too, since a worker that is busy
// cannot start another.

import { Helpers, sharedMemory } from "./shared-memory.js";

// The lab's worker and its helpers. Each has a Python of its own, which takes over 100 MB, so a
// device gets one for each spare core but no more than one for each gigabyte.
const { hardwareConcurrency: cores, deviceMemory: gigabytes = 8 } = navigator;
const HELPERS = Math.max(Math.min(cores - 1, Math.floor(gigabytes), 8), 2) - 1;

/** @typedef {{copy(): PythonFunction, destroy(): void} & ((bytes?: unknown) => void)} PythonFunction */

/**
 * The function that runner.py knows as `StartLab`.
 * @param {PythonFunction[]} lent Pyodide frees these when the call returns
 */
export function startLab(...lent) {
  const [onProgress, onOutcome, onFailure] = lent.map((each) => each.copy());
  const memory = sharedMemory(HELPERS);
  const helpers = new Helpers(memory);
  /** @type {Worker[]} */
  const workers = [];

  /** @param {number} [helper] */
  function startWorker(helper) {
    const worker = new Worker(new URL("lab.js", import.meta.url), { type: "module" });
    worker.postMessage({ memory, helper });
    workers.push(worker);
    return worker;
  }

  const lab = startWorker();
  lab.onerror = (event) => {
    event.preventDefault();
    console.error(event.message);
    onFailure();
  };
  lab.onmessage = ({ data: { startHelpers, progress, outcome } }) => {
    if (startHelpers) {
      while (workers.length <= HELPERS) startWorker(workers.length - 1);
      return;
    }
    if (progress) onProgress(progress);
    else onOutcome(outcome);
  };
  return {
    /** @param {PythonBytes} packed */
    start(packed) {
      helpers.setStopped(false);
      lab.postMessage({ packed: packed.toJs() });
    },
    stop: () => helpers.setStopped(true),
    end() {
      lab.onmessage = lab.onerror = null;
      for (const worker of workers) worker.terminate();
    },
  };
}
