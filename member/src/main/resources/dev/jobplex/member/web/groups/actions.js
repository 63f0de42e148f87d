// What can be done to a group, through its logging job.
import { apiUrl, call } from "../core/api.js";
import { p } from "../core/html.js";
import { go, href, place } from "../core/router.js";
import { mayControl } from "../core/session.js";
import { pushButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { tell } from "../ui/toasts.js";

/**
 * @typedef {object} Action
 * @property {string} text
 * @property {string} done
 * @property {import("../ui/icons.js").IconName} icon
 * @property {string} key
 * @property {GroupState[]} states
 * @property {string} effect
 * @property {boolean} [destroys]
 */

/** @type {Action[]} */
const ACTIONS = [
  {
    text: "Release",
    done: "Released",
    icon: "play",
    key: "a",
    states: ["HELD"],
    effect: "The jobs whose parents have ended will start.",
  },
  {
    text: "Hold",
    done: "Held",
    icon: "pause",
    key: "h",
    states: ["PENDING", "ACTIVE", "SUSPENDING"],
    effect: "Jobs that run go on to their end, and no other starts until the group is released.",
  },
  {
    text: "Restart",
    done: "Restarted",
    icon: "restart",
    key: "e",
    states: ["SUSPENDING", "SUSPENDED", "FAILED", "CANCELLED"],
    effect:
      "The jobs that failed or were cancelled run again, and so does whatever was flushed because of them. The others do not.",
  },
  {
    text: "Cancel",
    done: "Cancelled",
    icon: "stopped",
    key: "c",
    states: ["PENDING", "ACTIVE", "HELD", "SUSPENDING", "SUSPENDED"],
    effect: "Jobs that run end with abend S222, and those that have not started never will.",
    destroys: true,
  },
  {
    text: "Purge",
    done: "Purged",
    icon: "trash",
    key: "p",
    states: ["SUSPENDED", "FAILED", "CANCELLED", "COMPLETE"],
    effect:
      "Purging removes the group and its owner's jobs in it, with their JCL and all their output. This cannot be undone.",
    destroys: true,
  },
];

/** @param {Group} group @param {Action} action */
function start({ jobid, name }, { text, done, effect, destroys }) {
  async function run() {
    const purges = text === "Purge";
    await (purges
      ? call("DELETE", apiUrl(["jobs", jobid]))
      : call("POST", apiUrl(["jobs", jobid, text.toLowerCase()])));
    tell("good", `${done} the group ${name} (${jobid})`);
    if (purges && place.value.path[0] === "groups") go(href(["groups"]), { replace: true });
  }
  ask({
    title: `${text} the group ${name} (${jobid})?`,
    body: p("", effect),
    dismissal: "Leave as is",
    action: { text: `${text} group`, destroys, isUsual: !destroys, run },
  });
}

/** @param {Group} group */
function offered(group) {
  const mine = mayControl(group.owner);
  return ACTIONS.filter(({ states }) => mine && states.includes(group.state));
}

/** @param {Group} group @returns {import("../core/keys.js").Bindings} */
export const groupKeys = (group) =>
  Object.fromEntries(offered(group).map((action) => [action.key, () => start(group, action)]));

/** @param {Group} group @param {import("../ui/controls.js").Look & {only?: string[]}} [look] */
export const groupButtons = (group, look = {}) =>
  offered(group)
    .filter(({ text }) => look.only?.includes(text) ?? true)
    .map((action) =>
      pushButton(action.text, () => start(group, action), { icon: action.icon, about: group.name, ...look }),
    );
