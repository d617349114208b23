// The Lab page: asking a question, following the work, and showing what it found.

import { api, goToFight, jsonFrom, onSubmit, refusalIn, request } from "../common/api.js";
import {
  all,
  around,
  button,
  fieldsIn,
  find,
  make,
  on,
  one,
  pressing,
  say,
} from "../common/dom.js";
import { faultWords } from "../forms/words.js";
import { day } from "./day.js";
import { loadDials, varied } from "./dials.js";
import { keepQuestions } from "./keeping.js";

/** @import { Job, LabRequest, Varying } from "../types/lab.js" */

const { path } = one("#lab").dataset;
const PAUSE = 250; // milliseconds between two looks at a job

/** @type {Job | null} */
let running = null;

/** @param {Job} job */
const isOver = ({ state }) => state === "done" || state === "failed";
/** @param {LabRequest} request */
const tabOf = (request) => (request.worth ? "worth" : request.ask);

const fromStart = () => ({ afresh: Boolean(find("[name=afresh]:checked")) });

/** @param {string} name */
function openTab(name) {
  for (const tab of all("[role=tab]")) {
    const chosen = tab.dataset.tab === name;
    one(`#${tab.getAttribute("aria-controls")}`).hidden = !chosen;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
  }
  one("#day .later").hidden = !find(`#${name}[data-by-day]`);
  one("#day").hidden = one("#day .later").hidden && !find("[name=afresh]");
}

/** @param {unknown} error */
const showFault = (error) => say(one("#fault"), faultWords(refusalIn(error)));

/** Reload what can be varied, which depends on the fights that the question is about. */
function followDay() {
  for (const field of all(".rates-for")) field.hidden = Boolean(day().then);
  return loadDials({ ...fromStart(), ...day() }).then(() => say(one("#fault")), showFault);
}

/**
 * @param {HTMLFormElement} form
 * @returns {LabRequest}
 */
function requestFrom(form) {
  /** @type {LabRequest} */
  const request = { ask: form.id === "worth" ? "compare" : form.id, ...fromStart() };
  for (const input of all("input[name]:enabled, select[name]:enabled", form)) {
    if (!input.value) continue;
    request[input.name] = input.type === "number" ? Number.parseFloat(input.value) : input.value;
  }
  if ("byDay" in form.dataset) Object.assign(request, day());
  const { precision, measure, target, ...rest } = request;
  if (precision) return { ...rest, precision: Number(precision) };
  if (measure) return { ...rest, vary: varied(form)[0], [String(measure)]: Number(target) / 100 };
  return form.id === "compare" ? { ...rest, vary: varied(form) } : rest;
}

/** @param {Varying} varying */
const spell = (varying) =>
  typeof varying === "string"
    ? varying
    : [varying.who, varying.key, varying.values].filter(Boolean).join(" ");

/** @param {Job} job */
function describe({ request, result, state }) {
  const fights =
    request.ask === "simulate" &&
    result &&
    `${result.fights.toLocaleString()} ${request.then?.length ? "days" : "fights"}`;
  const changes = [request.vary ?? []].flat().map(spell);
  const about = [changes, request.worth, request.actor, request.fighter, request.foe, fights];
  const mark = state === "failed" ? "no result" : result?.partial && "partial";
  return [...about.flat(), mark].filter(Boolean).join(" · ");
}

async function listJobs() {
  /** @type {Required<Job>[]} */
  const jobs = await api(`${path}/jobs`);
  const items = jobs.filter(isOver).map((job) => {
    const name = make("b", {}, one(`#tab-${tabOf(job.request)}`).textContent);
    const about = make("span", { className: "clipped" }, describe(job));
    return make("li", {}, button([name, about], null, { dataset: { job: job.id } }));
  });
  one("#history ol").replaceChildren(...items);
  one("#history").hidden = !items.length;
  return jobs;
}

/** @param {string} id */
async function showFinding(id) {
  one("#finding").innerHTML = await (await request(`${path}/jobs/${id}`)).text();
  const steps = find("#next-steps");
  if (steps) find("#finding .opening")?.after(steps);
  for (const retold of all("#finding .retold")) {
    const link = make(
      "a",
      { className: "button small watch", href: one("a[data-watch]").href },
      "Watch it on the board",
    );
    link.search = `number=${retold.dataset.fight}`;
    one("summary", retold).after(link);
  }
  one("#fault").hidden = true;
  for (const each of all("[data-job]")) each.ariaCurrent = String(each.dataset.job === id);
}

/** @param {Job | null} job */
function showWork(job) {
  running = job;
  one("#working").hidden = !job;
  one("#finding").inert = Boolean(job);
  for (const each of all(".asking button.primary")) each.disabled = Boolean(job);
  if (!job) return;
  const stopping = job.state === "stopping";
  const { question } = one(`#${tabOf(job.request)}`).dataset;
  one("#working p").textContent = stopping ? "Stopping…" : question;
  const rates = Object.entries(job.estimate ?? {}).map(
    ([side, rate]) => `${side} ${Math.round(100 * rate)}%`,
  );
  const soFar = rates.length ? `So far: ${rates.join(", ")}` : "";
  one("#estimate").textContent = job.practising ? "The sides are practising first…" : soFar;
  one("button[data-stop]").disabled = stopping;
  if (job.progress && !job.practising) one("#working progress").value = job.progress;
  else one("#working progress").removeAttribute("value");
}

/**
 * Follow a job to its end. A refusal stays on the page, where there is time to read it.
 * @param {Required<Job> | Promise<Required<Job>>} started
 */
async function follow(started) {
  one("#fault").hidden = true;
  try {
    let job = await started;
    while (!isOver(job)) {
      showWork(job);
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
      job = await api(`${path}/jobs/${job.id}`);
    }
    await listJobs();
    await showFinding(job.id);
  } catch (error) {
    showFault(error);
  } finally {
    showWork(null);
  }
}

/** Scroll to the answer, which on a phone is out of sight below the question. */
const lookAtAnswer = () => one("#answer").scrollIntoView({ behavior: "smooth" });

/**
 * Put a question to the lab.
 * @param {LabRequest} request
 */
function ask(request) {
  showWork({ request, state: "running" });
  return follow(api(`${path}/jobs`, request));
}

/**
 * Do something with a result that changes a fight or starts one, and go to that fight's table.
 * @param {HTMLButtonElement} pressed
 */
async function goToTable(pressed) {
  const { toTable = "", label } = pressed.dataset;
  try {
    await pressing(pressed, async () => goToFight((await jsonFrom(toTable, { label })).id));
  } catch (error) {
    showFault(error);
    lookAtAnswer();
  }
}

on("change", "#day", followDay);
on("click", "button[data-to-table]", goToTable);
on("click", "[data-ask]", ({ dataset }) => {
  lookAtAnswer();
  return running || ask(JSON.parse(dataset.ask ?? ""));
});
onSubmit(".asking form", (form) => {
  if (running || form.id === "day") return;
  const answered = ask(requestFrom(form));
  if (one("#answer").offsetTop > form.offsetTop || scrollY > 100) lookAtAnswer();
  return answered;
});
on("click", "[data-stop]", () => running?.id && api(`${path}/jobs/${running.id}/stop`, {}));
on("click", "[data-job]", ({ dataset }) => showFinding(dataset.job).then(lookAtAnswer));
on("click", "[role=tab]", (tab) => openTab(tab.dataset.tab));
on("keydown", "[role=tab]", (tab, { key }) => {
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
  if (!(next instanceof HTMLElement)) return;
  next.click();
  next.focus();
});
on("input", "select[name=precision]", (select) => {
  fieldsIn(around("form", select)).fights.disabled = Boolean(select.value);
});

openTab("simulate");
const [jobs] = await Promise.all([listJobs(), followDay()]);
const lastTab = keepQuestions();
const shown =
  jobs.find((job) => !isOver(job)) ??
  jobs.find(({ id }) => id === new URLSearchParams(location.search).get("job")) ??
  jobs[0];
const tab = lastTab ?? (shown && tabOf(shown.request));
// The GM may have gone to a tab, or asked a question, while the page was loading.
if (tab && !running && !one("#panel-simulate").hidden) openTab(tab);
if (shown && !running) await follow(shown);
