import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Allowance } from "./allowance.js";
import { ApiError } from "./api.js";
import { news } from "./events.js";
import { Store } from "./store.js";

const USUAL_MS = 2000;
export const ONCE = Number.POSITIVE_INFINITY;
const RETRY_MS = 3000;
const QUIET_FACTOR = 5;
const TURNS_IN_A_ROW = 4;

const changes = new Store(0);

/** Has every live view ask again, after the user has changed something. */
export const refreshAll = () => changes.set(changes.value + 1);

/** @typedef {(event: SiteEvent) => boolean} Concern says which events change what a view shows */

/** @type {Concern} */
const anyChange = (event) => event.type !== "notify.message";

/**
 * Runs a task now and then again after each pause, never two at once, and not while the tab is hidden. An event that
 * concerns it cuts the pause short, though not more often than the usual pause on average.
 * @param {() => Promise<number>} task gives the pause, and does not throw
 * @param {number} usualMs @param {Concern | undefined} concerns
 * @returns {() => void} stops it
 */
function repeat(task, usualMs, concerns) {
  const turns = new Allowance(usualMs, TURNS_IN_A_ROW);
  let timer = 0;
  let state = /** @type {"idle" | "busy" | "due" | "stopped"} */ ("idle");
  let last = { ended: 0, took: 0, pause: 0, mayLag: false };
  let woken = false;
  function plan() {
    clearTimeout(timer);
    if (state !== "idle" || last.pause === ONCE) return;
    // A count may lag behind its event, so one more look follows at the usual pace.
    const isQuiet = concerns && news.value.flowing && !last.mayLag;
    const poll = last.ended + (isQuiet ? QUIET_FACTOR * last.pause : last.pause);
    // A slow member is asked less often.
    const at = Math.max(woken ? Math.min(poll, turns.next) : poll, last.ended + 2 * last.took);
    timer = setTimeout(run, at - performance.now());
  }
  async function run() {
    clearTimeout(timer);
    if (state === "busy") state = "due";
    if (state !== "idle" || document.hidden || last.pause === ONCE) return;
    state = "busy";
    const [began, wasWoken] = [performance.now(), woken];
    woken = false;
    turns.spend();
    const pause = await task();
    const after = /** @type {string} */ (state);
    if (after === "stopped") return;
    state = "idle";
    last = { ended: performance.now(), took: performance.now() - began, pause, mayLag: wasWoken || pause !== usualMs };
    if (after === "due") timer = setTimeout(run);
    else plan();
  }
  function hear() {
    if (!concerns) return;
    woken ||= news.value.missed || news.value.events.some(concerns);
    plan();
  }
  function hurry() {
    woken = true;
    run();
  }
  const unfollows = [changes.follow(hurry), news.follow(hear)];
  document.addEventListener("visibilitychange", run);
  run();
  return () => {
    state = "stopped";
    clearTimeout(timer);
    for (const unfollow of unfollows) unfollow();
    document.removeEventListener("visibilitychange", run);
  };
}

/**
 * @template T
 * @typedef {{data: T | undefined, error: unknown, stale: boolean}} Live `stale` data is that of earlier inputs
 */

/**
 * Loads something and keeps it current. The last data stays through an outage.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs a change of these loads at once
 * @param {Concern} [concerns] for what events tell of, which is then polled less often while they flow
 * @returns {Live<T>}
 */
export function useLive(load, inputs, pauseMs = USUAL_MS, concerns) {
  const round = useMemo(() => ({}), inputs);
  const latest = useRef(load);
  latest.current = load;
  const [result, setResult] = useState(/** @type {{round?: object, data?: T, error?: unknown}} */ ({}));
  useEffect(() => {
    let wanted = true;
    async function task() {
      try {
        const data = await latest.current();
        if (wanted) setResult({ round, data });
        return pauseMs;
      } catch (error) {
        const passing = !(error instanceof ApiError) || error.isOutage;
        if (wanted)
          setResult((last) => ({ round, error, data: passing && last.round === round ? last.data : undefined }));
        return passing ? RETRY_MS : Math.max(pauseMs, RETRY_MS);
      }
    }
    const stop = repeat(task, pauseMs, concerns);
    return () => {
      wanted = false;
      stop();
    };
  }, [round, pauseMs]);
  const stale = result.round !== round;
  return { data: result.data, error: stale ? undefined : result.error, stale };
}

/**
 * The same for what changes with jobs, locks and members.
 * @template T
 * @param {() => Promise<T>} load @param {unknown[]} inputs
 */
export const useFollowed = (load, inputs) => useLive(load, inputs, USUAL_MS, anyChange);

/**
 * A value, once it has stopped changing.
 * @template T
 * @param {T} value
 */
export function useSettled(value, pauseMs = 200) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pauseMs);
    return () => clearTimeout(timer);
  }, [value, pauseMs]);
  return settled;
}
