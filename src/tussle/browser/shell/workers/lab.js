// A lab's worker, or one of its helpers. Its first message says which, and later ones are tasks.

import { startPython, takeBytes } from "./python.js";
import { Helpers } from "./shared-memory.js";

/** @import { Memory } from "./shared-memory.js" */

/**
 * @param {Memory} memory
 * @param {number} helper
 */
async function help(memory, helper) {
  const python = await startPython();
  python.pyimport("tussle.lab.simulation"); // or the run would wait for this, in the first batch
  const helpers = new Helpers(memory);
  const { run_batch: runBatch } = python.pyimport("tussle.browser.pool");
  helpers.help(helper, (batch) => takeBytes(runBatch(batch, helpers)));
}

/**
 * Gives the function that carries out a task.
 * @param {Memory} memory
 */
async function lead(memory) {
  const python = await startPython();
  python.pyimport("tussle.web.lab.jobs"); // now, while no question is waiting
  const helpers = new Helpers(memory);
  const { run_task: runTask } = python.pyimport("tussle.browser.runner");
  /** @param {PythonBytes} progress */
  const report = (progress) => postMessage({ progress: progress.toJs() });
  return (/** @type {Uint8Array} */ packed) =>
    postMessage({ outcome: takeBytes(runTask(packed, report, helpers)) });
}

/** @type {ReturnType<typeof lead>} */
let ready;

self.onmessage = ({ data: { memory, helper, packed } }) => {
  if (packed) ready.then((runTask) => runTask(packed)).catch(reportError);
  else if (helper === undefined) ready = lead(memory);
  else help(memory, helper).catch(console.error); // the lab goes on without this helper
};
