import { useNow } from "../core/clock.js";
import { duration, sum } from "../core/format.js";
import { a, span } from "../core/html.js";
import { href } from "../core/router.js";
import { mayControl } from "../core/session.js";
import { restart } from "../jobs/actions.js";
import { currentStep, STATES, statusOfCode } from "../jobs/status.js";
import { pushButton } from "../ui/controls.js";
import { badge, dataTable } from "../ui/parts.js";
import { tellIfFails } from "../ui/toasts.js";

/** @param {number | null} ms */
const timed = (ms) => (ms === null ? "" : duration(ms));

/** A member records a step's time at its end, so that of the running one is estimated. @param {Job} job @param {number} now */
function timedSteps(job, now) {
  const current = currentStep(job);
  const ended = sum(job.steps.map((step) => step["elapsed-ms"] ?? 0));
  const started = job["exec-started"];
  const soFar = job.state === "RUNNING" && started ? Math.max(0, now - Date.parse(started) - ended) : null;
  const whole = Math.max(1, ended + (soFar ?? 0));
  /** @type {import("../jobs/status.js").Status} */
  const notYet = job.state === "ENDED" ? statusOfCode("FLUSH") : ["quiet", "pending", "To come"];
  let before = 0;
  return job.steps.map((step, index) => {
    const ms = step === current ? soFar : step["elapsed-ms"];
    const place = { marginLeft: `${(99 * before) / whole}%`, width: `${(99 * (ms ?? 0)) / whole}%` };
    before += ms ?? 0;
    const status = step.completion ? statusOfCode(step.completion) : step === current ? STATES[job.state] : notYet;
    const estimate =
      step === current &&
      ms !== null &&
      span({ title: "The job's time, less that of its ended steps" }, `≈ ${timed(ms)}`);
    return {
      ...step,
      index,
      status,
      time: estimate || timed(ms),
      bar: ms !== null && span({ class: `step-bar ${status[0]}`, style: place }),
    };
  });
}

/** @param {{job: Job}} props */
export function Steps({ job }) {
  /** @param {Step} step */
  const again = ({ name }) =>
    pushButton("Restart here", () => tellIfFails(restart([job], name)), {
      icon: "restart",
      kind: "plain",
      small: true,
      about: `at ${name}`,
    });
  /** @param {Step} step */
  const link = ({ name }) =>
    a(
      { class: "job-name", "data-row": true, href: href(["jobs", job.jobid, "output"], { step: name }) },
      name || "(no name)",
    );
  return dataTable(timedSteps(job, useNow()), (step) => step.index, [
    { name: "#", look: "numeric tight muted", cell: (step) => step.index + 1 },
    { name: "Step", cell: link },
    { name: "Program", look: "mono optional", cell: (step) => step.program },
    { name: "Result", cell: (step) => badge(...step.status) },
    { name: "Elapsed", look: "numeric", cell: (step) => step.time },
    { name: "CPU", look: "numeric optional", cell: (step) => timed(step["cpu-ms"]) },
    { name: "Share of the run", unnamed: true, look: "stretch optional", cell: (step) => step.bar },
    {
      name: "Actions",
      unnamed: true,
      look: "actions",
      cell: (step) => job.state === "ENDED" && step.name && mayControl(job.owner) && again(step),
    },
  ]);
}
