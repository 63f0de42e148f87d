// What can be done to jobs. Only what the job's state and the caller's role allow is offered.
import { apiUrl, call, explain, read } from "../core/api.js";
import { counted } from "../core/format.js";
import { div, input, li, option, p, select, span, ul } from "../core/html.js";
import { refreshAll } from "../core/live.js";
import { go, href, place } from "../core/router.js";
import { can, mayControl } from "../core/session.js";
import { field, pushButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { together } from "../ui/parts.js";
import { tell, tellIfFails } from "../ui/toasts.js";
import { failedStep, stateBadge } from "./status.js";

const MOST_LISTED = 6;
const HIGHEST_PRIORITY = 15;
const AT_ONCE = 4;

/** @param {JobRef[]} jobs */
const named = (jobs) =>
  jobs.length === 1 && jobs[0] ? `${jobs[0].jobname} (${jobs[0].jobid})` : counted(jobs.length, "job");

/**
 * Changes every job that can be changed, and tells of those that could not.
 * @param {JobRef[]} jobs @param {string} done @param {(job: JobRef) => Promise<unknown>} change
 */
async function changeEach(jobs, done, change) {
  const left = [...jobs];
  const changed = /** @type {JobRef[]} */ ([]);
  const refusals = /** @type {string[]} */ ([]);
  async function work() {
    for (let job = left.shift(); job; job = left.shift()) {
      try {
        await change(job);
        changed.push(job);
      } catch (error) {
        refusals.push(`${named([job])}: ${explain(error)}`);
      }
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  refreshAll();
  const count = jobs.length > 1 ? [`${counted(refusals.length, "job")} could not be changed.`] : [];
  const report = [...count, ...refusals.slice(0, MOST_LISTED)].join("\n");
  if (!changed.length) throw new Error(report);
  tell("good", `${done} ${named(changed)}`);
  if (refusals.length) tell("bad", report);
}

/** @param {string} verb @param {Query} [query] @returns {(job: JobRef) => Promise<unknown>} */
const post = (verb, query) => (job) => call("POST", apiUrl(["jobs", job.jobid, verb], query));

/** @param {JobRef[]} jobs */
function listed(jobs) {
  if (jobs.length === 1) return null;
  const rows = jobs
    .slice(0, MOST_LISTED)
    .map((job) => li("", span("job-name", job.jobname), span("job-id", job.jobid), stateBadge(job)));
  return ul(
    "job-roll",
    rows,
    jobs.length > MOST_LISTED && li("muted", `and ${counted(jobs.length - MOST_LISTED, "other")}`),
  );
}

/** Only a click on one job needs no second look: a stray key must not start a held job. @param {string} verb @param {string} done @returns {Action["start"]} */
const gently = (verb, done) => (jobs, byKey) => {
  const run = () => changeEach(jobs, done, post(verb.toLowerCase()));
  if (jobs.length === 1 && !byKey) return run();
  return ask({
    title: `${verb} ${named(jobs)}?`,
    body: listed(jobs),
    dismissal: "Leave as is",
    action: { text: verb, isUsual: true, run },
  });
};

/** @param {JobRef[]} jobs */
function cancel(jobs) {
  const effect = jobs.some((job) => job.state === "RUNNING")
    ? "A running step ends with abend S222 and its abnormal dispositions, and no later step runs."
    : "No further step will run.";
  ask({
    title: `Cancel ${named(jobs)}?`,
    body: together(p("", `${effect} Data sets are freed for the jobs that wait for them.`), listed(jobs)),
    dismissal: "Leave as is",
    action: {
      text: jobs.length === 1 ? "Cancel job" : "Cancel jobs",
      destroys: true,
      run: () => changeEach(jobs, "Cancelled", post("cancel")),
    },
  });
}

/** @param {JobRef[]} jobs */
function purge(jobs) {
  const from = place.value.path[1] ?? null;
  async function run() {
    await changeEach(jobs, "Purged", (job) => call("DELETE", apiUrl(["jobs", job.jobid])));
    if (place.value.path[0] === "jobs" && place.value.path[1] === from) go(href(["jobs"]), { replace: true });
  }
  ask({
    title: `Purge ${named(jobs)}?`,
    body: together(
      p("", "Purging removes a job with its JCL and all its output. This cannot be undone."),
      listed(jobs),
    ),
    dismissal: "Leave as is",
    action: { text: jobs.length === 1 ? "Purge job" : "Purge jobs", destroys: true, run },
  });
}

/** @param {Job} job @param {string | undefined} chosen */
function stepChoice(job, chosen) {
  const steps = job.steps.map(({ name, program, completion }) =>
    option({ value: name, selected: name === chosen }, [name, program, completion].filter(Boolean).join(" · ")),
  );
  const hint = "Earlier steps do not run again. Temporary data sets are gone, and relative generations count afresh.";
  return field("Start from", select({ name: "step" }, option({ value: "" }, "Where it started before"), steps), hint);
}

/** @param {JobRef[]} jobs @param {string} [step] by default the one that failed */
export async function restart(jobs, step) {
  const only = jobs.length === 1 && jobs[0]?.state === "ENDED" ? await read.job(jobs[0].jobid) : undefined;
  const effect = jobs.every((job) => job.state === "INTERRUPTED")
    ? "The interrupted step runs again. It changed no data set, but whatever else it did may be done twice."
    : "An ended job runs again from where it started before, and an interrupted one from its interrupted step.";
  ask({
    title: `Restart ${named(jobs)}?`,
    body: only ? stepChoice(only, step ?? failedStep(only)?.name) : together(p("", effect), listed(jobs)),
    dismissal: "Leave as is",
    action: {
      text: "Restart",
      run: (answers) => changeEach(jobs, "Restarted", post("restart", { step: String(answers.get("step") ?? "") })),
    },
  });
}

/** @param {(JobRef & {class?: string, priority?: number})[]} jobs */
function reclassify(jobs) {
  const only = jobs.length === 1 ? jobs[0] : undefined;
  /** @param {FormData} answers */
  async function run(answers) {
    const wanted = { class: String(answers.get("class")), priority: String(answers.get("priority")) };
    if (!wanted.class && !wanted.priority) throw new Error("give a class, a priority or both");
    await changeEach(jobs, "Changed", post("change", wanted));
  }
  const fields = div(
    "field-pair",
    field(
      "Class",
      input({
        name: "class",
        placeholder: only?.class,
        pattern: "[A-Za-z0-9$#@]{1,8}",
        title: "1 to 8 letters or digits",
        autocomplete: "off",
      }),
    ),
    field(
      "Priority",
      input({
        name: "priority",
        type: "number",
        min: 0,
        max: can("OPERATE") ? HIGHEST_PRIORITY : (only?.priority ?? HIGHEST_PRIORITY),
        placeholder: only?.priority?.toString(),
      }),
    ),
  );
  const body = together(
    p(
      "",
      "What you leave empty stays as it is. A higher priority is selected first",
      can("OPERATE") ? "." : ", and only an operator may raise one.",
    ),
    fields,
    listed(jobs),
  );
  ask({ title: `Change ${named(jobs)}`, body, dismissal: "Leave as is", action: { text: "Change", run } });
}

/**
 * @typedef {object} Action
 * @property {string} text
 * @property {import("../ui/icons.js").IconName} icon
 * @property {string} key SDSF's action character, where it has one
 * @property {JobState[]} states
 * @property {(jobs: JobRef[], byKey: boolean) => unknown} start
 */

/** @type {Action[]} */
const ACTIONS = [
  {
    text: "Release",
    icon: "play",
    key: "a",
    states: ["HELD"],
    start: gently("Release", "Released"),
  },
  {
    text: "Hold",
    icon: "pause",
    key: "h",
    states: ["QUEUED", "WAITING"],
    start: gently("Hold", "Held"),
  },
  { text: "Restart", icon: "restart", key: "e", states: ["INTERRUPTED", "ENDED"], start: (jobs) => restart(jobs) },
  { text: "Change", icon: "tune", key: "m", states: ["QUEUED", "HELD", "WAITING"], start: reclassify },
  {
    text: "Cancel",
    icon: "stopped",
    key: "c",
    states: ["QUEUED", "HELD", "WAITING", "RUNNING", "INTERRUPTED"],
    start: cancel,
  },
  { text: "Purge", icon: "trash", key: "p", states: ["QUEUED", "HELD", "ENDED"], start: purge },
];

/** The actions that apply to some of the jobs, each bound to those. @param {JobRef[]} jobs */
export function actionsFor(jobs) {
  return ACTIONS.flatMap((action) => {
    const fit = jobs.filter((job) => job.state && action.states.includes(job.state) && mayControl(job.owner));
    if (!fit.length) return [];
    const run = (byKey = false) => tellIfFails(Promise.resolve(action.start(fit, byKey)));
    return [{ ...action, count: fit.length, run }];
  });
}

/** @param {JobRef[]} jobs @returns {import("../core/keys.js").Bindings} */
export const actionKeys = (jobs) => Object.fromEntries(actionsFor(jobs).map(({ key, run }) => [key, () => run(true)]));

/** @param {JobRef} job @param {import("../ui/controls.js").Look & {only?: string[]}} [look] */
export function actionButtons(job, look = {}) {
  const offered = actionsFor([job]).filter(({ text }) => look.only?.includes(text) ?? true);
  return offered.map(({ text, icon, run }) => pushButton(text, run, { icon, about: job.jobname, ...look }));
}
