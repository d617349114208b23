// The memory that a lab's worker shares with the table and with its helpers. Python gives a worker
// no time to read messages, so a request to stop, each batch and each answer all come this way.

const BOX_BYTES = 16 << 20; // the most that a batch or its answer may take
// A helper has a second box, so that it has work in hand while the lab's worker is busy fighting.
const BOXES_EACH = 2;

// The signals that all the workers share. NEWS counts the answers, and OFFERS the batches.
const [STOPPED, NEWS, OFFERS] = [0, 1, 2];
// The signals of one box, and the states that it goes through after its helper has started.
const [STATE, LENGTH, WITHDRAWN] = [0, 1, 2];
const [FREE, ASKED, ANSWERED] = [1, 2, 3];

const signals = () => new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));

/** @param {number} count of helpers */
export const sharedMemory = (count) => ({
  signals: signals(),
  boxes: Array.from({ length: count * BOXES_EACH }, () => ({
    signals: signals(),
    bytes: new Uint8Array(new SharedArrayBuffer(BOX_BYTES)),
  })),
});

/** @typedef {ReturnType<typeof sharedMemory>} Memory */

/** The fields and methods that Python uses are named and described in pool.py. */
export class Helpers {
  #newsSeen = 0;
  #boxInHand = 0;
  start_up = performance.now() / 1000;

  /** @param {Memory} memory */
  constructor(memory) {
    this.signals = memory.signals;
    this.boxes = memory.boxes;
    this.box_count = memory.boxes.length;
    this.size = this.box_count / BOXES_EACH;
  }

  /** @param {boolean} stopped */
  setStopped(stopped) {
    Atomics.store(this.signals, STOPPED, Number(stopped));
  }

  is_stopped() {
    return Atomics.load(this.signals, STOPPED) === 1;
  }

  start() {
    postMessage({ startHelpers: true });
  }

  /**
   * @param {number} box
   * @param {PythonBytes} batch
   */
  offer(box, batch) {
    if (this.#stateOf(box) !== FREE) return false;
    Atomics.store(this.boxes[box].signals, WITHDRAWN, 0);
    this.#put(box, batch.toJs(), ASKED);
    this.#count(OFFERS);
    return true;
  }

  /** @param {number} box */
  collect(box) {
    if (this.#stateOf(box) !== ANSWERED) return undefined;
    const answer = this.#take(box);
    Atomics.store(this.boxes[box].signals, STATE, FREE);
    return answer;
  }

  /** @param {number} box */
  withdraw(box) {
    Atomics.store(this.boxes[box].signals, WITHDRAWN, 1);
  }

  /** @param {number} seconds */
  wait(seconds) {
    Atomics.wait(this.signals, NEWS, this.#newsSeen, seconds * 1000);
    this.#newsSeen = Atomics.load(this.signals, NEWS);
  }

  is_withdrawn() {
    return Atomics.load(this.boxes[this.#boxInHand].signals, WITHDRAWN) === 1;
  }

  /**
   * In a helper: answer each batch as it comes, for ever.
   * @param {number} helper
   * @param {(batch: Uint8Array) => Uint8Array} work
   */
  help(helper, work) {
    const own = [...this.boxes.keys()].filter((box) => box % this.size === helper);
    for (const box of own) this.#put(box, new Uint8Array(), FREE);
    for (;;) {
      const offers = Atomics.load(this.signals, OFFERS);
      for (const box of own) {
        if (this.#stateOf(box) !== ASKED) continue;
        this.#boxInHand = box;
        this.#put(box, work(this.#take(box)), ANSWERED);
        this.#count(NEWS);
      }
      Atomics.wait(this.signals, OFFERS, offers);
    }
  }

  /** @param {number} signal a count, which is raised to wake whoever waits on it */
  #count(signal) {
    Atomics.add(this.signals, signal, 1);
    Atomics.notify(this.signals, signal);
  }

  /** @param {number} box */
  #stateOf(box) {
    return Atomics.load(this.boxes[box].signals, STATE);
  }

  /** @param {number} box */
  #take(box) {
    const { bytes, signals } = this.boxes[box];
    return bytes.slice(0, Atomics.load(signals, LENGTH));
  }

  /**
   * @param {number} box
   * @param {Uint8Array} content
   * @param {number} state
   */
  #put(box, content, state) {
    const { bytes, signals } = this.boxes[box];
    bytes.set(content);
    Atomics.store(signals, LENGTH, content.length);
    Atomics.store(signals, STATE, state);
  }
}
