// What the list of schedules and a schedule's page share.
import { apiUrl, call, newRequestKey } from "../core/api.js";
import { div, input, p, span } from "../core/html.js";
import { mayControl } from "../core/session.js";
import { statusOfCode } from "../jobs/status.js";
import { field, pushButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { badge, together, when } from "../ui/parts.js";
import { attempt, tell } from "../ui/toasts.js";

/** @typedef {import("../jobs/status.js").Status} Status */

/** @type {Record<Firing["outcome"], Status>} */
const OUTCOMES = {
  WAITING: ["waiting", "waiting", "Waiting"],
  SUBMITTED: ["running", "running", "Under way"],
  SKIPPED: ["waiting", "skipped", "Skipped"],
  MISSED: ["bad", "warning", "Missed"],
  FAILED: ["bad", "bad", "Not submitted"],
};

/** @type {Record<NonNullable<Firing["deadline-state"]>, Status>} */
const DEADLINES = {
  PENDING: ["quiet", "queued", "Ahead"],
  AT_RISK: ["waiting", "warning", "At risk"],
  MET: ["good", "good", "Met"],
  MISSED: ["bad", "warning", "Missed"],
};

/** @param {Schedule} schedule */
export function scheduleBadge({ paused, problem }) {
  if (paused) return badge("held", "held", "Paused");
  return problem ? badge("waiting", "warning", "Warning") : badge("good", "good", "On");
}

/** @param {Firing} firing */
export function result({ outcome, retcode, ended }) {
  if (outcome === "SUBMITTED" && retcode) return badge(...statusOfCode(retcode));
  return outcome === "SUBMITTED" && ended ? badge("quiet", "good", "Ended") : badge(...OUTCOMES[outcome]);
}

/** @param {Firing} firing */
export function deadline(firing) {
  const state = firing["deadline-state"];
  return state && span("", badge(...DEADLINES[state]), " ", when(firing.deadline));
}

/** @param {Schedule} schedule */
function runNow({ name, submits, user }) {
  // One key for the dialog, so that a second try after a lost answer submits nothing twice.
  const key = newRequestKey();
  /** @param {FormData} answers */
  async function run(answers) {
    const set = String(answers.get("symbols")).split(/\s+/).filter(Boolean);
    const query = { "business-date": String(answers.get("date")), "request-key": key, set };
    /** @type {Firing} */
    const firing = await call("POST", apiUrl(["schedules", name, "run"], query));
    if (firing.outcome === "SUBMITTED") tell("good", `${name} has submitted ${firing.jobids.slice(0, 3).join(", ")}`);
    else tell("bad", `${name} has submitted nothing: ${firing.reason}`);
  }
  const body = together(
    p("", `This submits ${submits} with the rights of ${user}.`),
    div(
      "field-pair",
      field("Business date", input({ name: "date", type: "date" }), "Empty is today's."),
      field("Symbols", input({ name: "symbols", autocomplete: "off" }), "NAME=VALUE, with blanks between."),
    ),
  );
  ask({ title: `Run ${name} now?`, body, dismissal: "Leave as is", action: { text: "Run", run } });
}

/** @param {Schedule} schedule @param {import("../ui/controls.js").Look} [look] */
export function scheduleButtons(schedule, look = {}) {
  const { name, user, paused } = schedule;
  if (!mayControl(user)) return null;
  const toggle = () =>
    attempt(
      () => call("POST", apiUrl(["schedules", name, paused ? "resume" : "pause"])),
      `${paused ? "Resumed" : "Paused"} ${name}`,
    );
  return [
    pushButton(paused ? "Resume" : "Pause", toggle, { icon: paused ? "play" : "pause", about: name, ...look }),
    pushButton("Run now", () => runNow(schedule), { icon: "submit", about: name, ...look }),
  ];
}
