import { sentence } from "./format.js";
import { Store } from "./store.js";

const PATIENCE_MS = 30_000;
const CALM_MS = 4000;
const GATEWAY_FAILURES = [502, 503, 504];

export class ApiError extends Error {
  /** @param {number} status 0 if no answer came @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get isOutage() {
    return this.status === 0 || GATEWAY_FAILURES.includes(this.status);
  }
}

/** Since when the member has not answered, and why. */
export const outage = new Store(/** @type {{since: number, reason: string} | null} */ (null));

let calmFrom = 0;

/** Counts the answers that said that the sign-in is over. */
export const refusals = new Store(0);

let signIns = 0;

/** The refusal of a request that was sent before now says nothing of the new sign-in. */
export function noteSignIn() {
  signIns++;
}

// Reading and scrolling make no request, so the next poll speaks for them.
let touched = true;
for (const event of ["keydown", "pointerdown", "wheel"]) {
  addEventListener(
    event,
    () => {
      touched = true;
    },
    { capture: true, passive: true },
  );
}

/** @param {Query} query */
export function queryString(query) {
  const pairs = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value].flat()) {
      if (each !== null && each !== undefined && each !== "" && each !== false) pairs.append(name, String(each));
    }
  }
  return pairs.size ? `?${pairs}` : "";
}

/** @param {string[]} segments @param {Query} [query] */
export const apiUrl = (segments, query = {}) =>
  `api/v1/${segments.map(encodeURIComponent).join("/")}${queryString(query)}`;

/**
 * @param {string} method
 * @param {string} url
 * @param {{body?: string | object, signal?: AbortSignal}} [options] with a signal there is no time limit
 */
export async function request(method, url, { body, signal } = {}) {
  const headers = new Headers({ "X-Requested-With": "jobplex" });
  if (method === "GET" && !touched) headers.set("X-Jobplex-Background", "true");
  touched = false;
  const signIn = signIns;
  if (typeof body === "object") headers.set("Content-Type", "application/json");
  const response = await fetch(url, {
    method,
    headers,
    body: typeof body === "object" ? JSON.stringify(body) : body,
    cache: "no-store",
    signal: signal ?? AbortSignal.timeout(PATIENCE_MS),
  }).catch((cause) => {
    if (signal?.aborted) throw cause;
    throw unanswered(method, "the member does not answer");
  });
  if (response.ok) {
    noteAnswer();
    return response;
  }
  const failure = await response.json().catch(() => null);
  if (response.status === 401 && signIn === signIns) refusals.set(refusals.value + 1);
  throw noted(new ApiError(response.status, failure?.message ?? `the answer had status ${response.status}`));
}

/** @param {string} method @param {string} what */
function unanswered(method, what) {
  const doubt = method === "GET" ? "" : ", so it is not known whether this took effect";
  return noted(new ApiError(0, what + doubt));
}

/** @param {ApiError} error */
function noted(error) {
  if (error.isOutage) {
    calmFrom = Date.now() + CALM_MS;
    outage.set({ since: outage.value?.since ?? Date.now(), reason: error.message });
  } else noteAnswer();
  return error;
}

/** A member that lacks one service still answers some requests, which must not make the warning flicker. */
function noteAnswer() {
  if (Date.now() >= calmFrom) outage.set(null);
}

/**
 * @template T
 * @param {string} method @param {string} url @param {string | object} [body]
 * @returns {Promise<T>}
 */
export async function call(method, url, body) {
  const response = await request(method, url, { body });
  return response.json().catch(() => {
    throw unanswered(method, "the answer broke off, or is not the member's");
  });
}

/** @param {string} url */
export async function textLines(url) {
  const lines = (await (await request("GET", url)).text()).split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** A member does the work of one key once, however often it is asked. */
export const newRequestKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

/** The requests that several pages make. */
export const read = {
  /** @returns {Promise<Summary>} */
  summary: () => call("GET", apiUrl(["summary"])),
  /** @returns {Promise<Waits>} */
  waits: () => call("GET", apiUrl(["waits"])),
  /** @returns {Promise<Member[]>} */
  members: () => call("GET", apiUrl(["members"])),
  /** @returns {Promise<Initiator[]>} */
  initiators: () => call("GET", apiUrl(["initiators"])),
  /** @param {Query} query @returns {Promise<JobPage>} */
  search: (query) => call("GET", apiUrl(["search"], query)),
  /** @param {string} id @returns {Promise<Job>} */
  job: (id) => call("GET", apiUrl(["jobs", id])),
  /** @param {string} id */
  jcl: (id) => textLines(apiUrl(["jobs", id, "jcl"])),
};

/** @param {string} text @returns {Promise<CommandReply>} */
export const command = (text) => call("POST", apiUrl(["commands"]), text);

/** Runs an operator command, and throws its response unless it was done. @param {string} text */
export async function order(text) {
  const reply = await command(text);
  if (reply.outcome !== "DONE") throw new Error(reply.lines.join("\n"));
}
