// Talking to the server, and saying so when that fails.

import { all, findAround, on, one } from "./dom.js";

/** @import { ElementFor } from "../types/page.js" */
/** @import { Place } from "../types/scenarios.js" */

export const base = document.documentElement.dataset.base;

export class Refusal extends Error {
  /**
   * @param {number} status the HTTP status, or 0 if no reply came
   * @param {{detail: string, place?: Place, kind?: string, values?: Record<string, string>}} reply
   */
  constructor(status, { detail, place = [], kind = "", values = {} }) {
    super(detail);
    this.status = status;
    this.place = place;
    this.kind = kind;
    this.values = values;
  }
}

/**
 * A caught error as the refusal that it is. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function refusalIn(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

const UNREACHABLE = "The table cannot be reached. Check that Tussle is still running.";
const TOO_SLOW = "The table did not answer in time. Try again.";
const PATIENCE = 60_000; // milliseconds

/**
 * Fetch a path of this server. A `body` is posted: as a form if it is one, or else as JSON. If no
 * reply comes within `patience` milliseconds, this throws a Refusal whose status is 0.
 * @param {string} path
 * @param {object} [body]
 * @param {string} method
 * @param {number} patience
 */
export async function request(
  path,
  body,
  method = body === undefined ? "GET" : "POST",
  patience = PATIENCE,
) {
  const limit = new AbortController();
  /** @type {RequestInit} */
  const options = { method, signal: limit.signal };
  if (body instanceof FormData) {
    options.body = body;
  } else if (body !== undefined) {
    options.body = JSON.stringify(body);
    options.headers = { "content-type": "application/json" };
  }
  const timer = setTimeout(() => limit.abort(), patience);
  let response;
  try {
    response = await fetch(base + path, options);
    await response.clone().arrayBuffer(); // a connection can stall in mid-reply too
  } catch {
    throw new Refusal(0, { detail: limit.signal.aborted ? TOO_SLOW : UNREACHABLE });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return response;
  const detail = `The server failed (${response.status}). Its terminal says why.`;
  throw new Refusal(response.status, await response.json().catch(() => ({ detail })));
}

/**
 * Make a request whose reply is a page, or a part of one.
 * @param {Parameters<typeof request>} what
 */
export const htmlFrom = async (...what) =>
  new DOMParser().parseFromString(await (await request(...what)).text(), "text/html");

/** @param {Parameters<typeof request>} what */
export const jsonFrom = async (...what) => (await request(...what)).json();

/**
 * Call a route of the JSON API, such as "/fights". Gives null if the reply has no content.
 * @param {Parameters<typeof request>} what
 */
export async function api(...[path, ...more]) {
  const reply = await request(`/api/v1${path}`, ...more);
  return reply.status === 204 ? null : reply.json();
}

/**
 * Handle the submitting of a form. If the server refuses it, the field at fault is marked: the one
 * whose name, key or place in a scenario ends the refusal's place.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {(form: ElementFor<Selector>, submitter: string | undefined) => unknown} handler
 */
export function onSubmit(selector, handler) {
  on("submit", selector, async (form, event) => {
    event.preventDefault();
    const fields = all("input, select, textarea", form);
    for (const field of fields) field.ariaInvalid = null;
    try {
      await handler(form, findAround("button", event.submitter)?.value);
    } catch (error) {
      const { place } = refusalIn(error);
      const faulty = place
        .flatMap((_, at) => [place.slice(at).join("/"), place[at]])
        .map((end) =>
          fields.find(({ name, dataset }) => (dataset.place ?? dataset.key ?? name) === end),
        )
        .find(Boolean);
      if (faulty) Object.assign(faulty, { ariaInvalid: "true" }).focus();
      throw error;
    }
  });
}

/** @param {string} id */
export const fightPath = (id) => `/fights/${encodeURIComponent(id)}`;

/**
 * Leave for a fight's table, or for another of its pages, such as "/lab".
 * @param {string} id
 */
export function goToFight(id, page = "") {
  location.href = base + fightPath(id) + page;
}

let starting = false;
addEventListener("pageshow", () => (starting = false));

/**
 * Start one fight from an example, a scenario or another fight, and go to one of its pages.
 * @param {object} from
 * @param {(id: string) => unknown} onceSaved is awaited before the page is left
 */
export async function startFight(from, page = "", route = "/fights", onceSaved = () => {}) {
  if (starting) return;
  starting = true;
  try {
    const { id } = await api(route, from);
    await onceSaved(id);
    goToFight(id, page);
  } catch (refusal) {
    starting = false;
    throw refusal;
  }
}

/** @type {number | undefined} */
let toastTimer;

/** @param {string} message */
export function toast(message) {
  const box = one("#toast");
  box.textContent = message;
  hideToast(); // shown afresh, it rises above an open dialog
  box.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, 3000 + 50 * message.length);
}

export const hideToast = () => one("#toast").togglePopover(false);

/**
 * Have the next page show a message.
 * @param {string} message
 */
export const toastOnArrival = (message) => sessionStorage.setItem("said", message);
if (sessionStorage.said) toast(sessionStorage.said);
delete sessionStorage.said;

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
