import { ApiError, apiUrl, call, explain, noteSignIn, refusals, request } from "./api.js";
import { ofThisTab } from "./memory.js";
import { go } from "./router.js";
import { Store } from "./store.js";

/** @typedef {{kind: "unknown"} | {kind: "in", caller: Caller} | {kind: "out", notice: string}} Session */

const SESSION = apiUrl(["session"]);

export const session = new Store(/** @type {Session} */ ({ kind: "unknown" }));

refusals.follow(() => {
  if (session.value.kind === "in") {
    session.set({ kind: "out", notice: "Your sign-in has ended. Sign in again to go on where you were." });
  }
});

/** @param {Caller} caller */
function enter(caller) {
  noteSignIn();
  if (ofThisTab.get("user") !== caller.user) forgetWork();
  ofThisTab.set("user", caller.user);
  session.set({ kind: "in", caller });
}

function forgetWork() {
  for (const key of ["draft", "symbols", "commands"]) ofThisTab.set(key, null);
}

/** @param {{user: string, password: string} | {token: string} | {code: string}} credential */
export async function signIn(credential) {
  enter(await call("POST", SESSION, credential));
}

export async function signOut() {
  await request("DELETE", SESSION);
  forgetWork();
  session.set({ kind: "out", notice: "You have signed out." });
}

/** Uses the code of a link from `jobplex web`, or else the cookie. */
export async function resumeSession() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  let notice = "";
  if (code !== null) {
    go("#/", { replace: true });
    try {
      return await signIn({ code });
    } catch (error) {
      notice = `The link did not sign you in. ${explain(error)}`;
    }
  }
  try {
    enter(await call("GET", SESSION));
  } catch (error) {
    const expected = error instanceof ApiError && error.status === 401;
    session.set({ kind: "out", notice: notice || (expected ? "" : explain(error)) });
  }
}

/** @param {Ability} ability */
export const can = (ability) => session.value.kind === "in" && session.value.caller.abilities.includes(ability);

/** @param {string | null | undefined} owner of a job, a group or a schedule */
export function mayControl(owner) {
  const mine = session.value.kind === "in" && owner === session.value.caller.user;
  return can("OPERATE") || (can("SUBMIT") && mine);
}
