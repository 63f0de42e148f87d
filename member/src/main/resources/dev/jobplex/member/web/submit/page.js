import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { ApiError, apiUrl, call, explain, newRequestKey } from "../core/api.js";
import { counted } from "../core/format.js";
import { div, input, li, p, textarea, ul } from "../core/html.js";
import { ONCE, refreshAll, useLive, useSettled } from "../core/live.js";
import { go, href } from "../core/router.js";
import { jobLink, stateBadge } from "../jobs/status.js";
import { findingList, findingOf } from "../text/findings.js";
import { pushButton } from "../ui/controls.js";
import { badge, card, notice, page } from "../ui/parts.js";
import { tell } from "../ui/toasts.js";
import { useDraft, useKept } from "./draft.js";
import { Editor, goToFinding } from "./editor.js";

const FILE = "editor";
const CHECK_PAUSE_MS = 400;
const MOST_LISTED = 50;

/** @param {string} symbols a line each */
const submission = (symbols) => ({ file: FILE, set: symbols.split("\n").map((line) => line.trim()) });

/** @param {string} text @param {string} symbols */
function useCheck(text, symbols) {
  const [settledText, settledSymbols] = [useSettled(text, CHECK_PAUSE_MS), useSettled(symbols, CHECK_PAUSE_MS)];
  /** @returns {Promise<Checked | null>} */
  const check = async () =>
    settledText.trim() ? call("POST", apiUrl(["jobs", "check"], submission(settledSymbols)), settledText) : null;
  const live = useLive(check, [settledText, settledSymbols], ONCE);
  return { ...live, stale: live.stale || settledText !== text || settledSymbols !== symbols };
}

/** @param {string} text @param {string} symbols */
function useSubmission(text, symbols) {
  const [result, setResult] = useState(/** @type {{text: string, jobs: Job[], error: string} | null} */ (null));
  const [busy, setBusy] = useState(false);
  // The key is kept while the outcome is in doubt, so that pressing again cannot queue the jobs twice.
  const pending = useRef({ input: "", key: "" });
  async function submit() {
    if (busy || !text.trim()) return;
    const sent = `${symbols}\0${text}`;
    if (pending.current.input !== sent) pending.current = { input: sent, key: newRequestKey() };
    setBusy(true);
    try {
      /** @type {Job[]} */
      const jobs = await call("POST", apiUrl(["jobs"], { ...submission(symbols), key: pending.current.key }), text);
      pending.current.input = "";
      setResult({ text, jobs, error: "" });
      const only = jobs.length === 1 && jobs[0]?.retcode !== "JCL ERROR" && jobs[0];
      const group = jobs[0]?.group;
      if (group && jobs.every((job) => job.group?.jobid === group.jobid && job.retcode !== "JCL ERROR")) {
        tell("good", `Submitted to the group ${group.name} (${group.jobid})`);
        go(href(["groups", group.jobid]));
      } else if (only) {
        tell("good", `Submitted ${only.jobname} as ${only.jobid}`);
        go(href(["jobs", only.jobid]));
      }
    } catch (error) {
      const safe =
        error instanceof ApiError && error.isOutage ? ". Submit again: the same JCL is not queued twice." : "";
      setResult({ text, jobs: [], error: explain(error) + safe });
    }
    setBusy(false);
    refreshAll();
  }
  return { result, busy, submit };
}

/** @param {{jobs: Job[], error: string}} result */
function outcome({ jobs, error }) {
  if (error) return div({ role: "alert" }, notice("bad", "warning", error));
  const rows = jobs.slice(0, MOST_LISTED).map((job) => li({ key: job.jobid }, jobLink(job), stateBadge(job)));
  return div({ role: "status" }, card({ title: "Submitted", note: counted(jobs.length, "job") }, ul("job-roll", rows)));
}

/** @param {ReturnType<typeof useCheck>} check @param {Finding[]} findings @param {(finding: Finding) => void} goTo */
function checkCard({ data, error, stale }, findings, goTo) {
  const errors = findings.filter((each) => each.error).length;
  const note = errors
    ? badge("bad", "bad", counted(errors, "error"))
    : data && !stale && badge("good", "good", "Ready");
  const clean = data
    ? `${counted(data.jobs.length, "job")}: ${data.jobs.slice(0, MOST_LISTED).join(", ")}`
    : "The JCL is checked as you type, against the site's own procedures and symbols.";
  return card(
    { title: "Diagnostics", tools: div({ role: "status" }, note) },
    error ? notice("bad", "warning", explain(error)) : !findings.length && p("card-text muted", clean),
    findings.length > 0 &&
      findingList(findings.slice(0, MOST_LISTED), (finding) =>
        finding.file === FILE ? () => goTo(finding) : undefined,
      ),
  );
}

/** @param {{query: import("../core/router.js").Place["query"]}} props */
export function Submit({ query }) {
  const { text, setText, open } = useDraft(query);
  const [symbols, setSymbols] = useKept("symbols");
  const check = useCheck(text, symbols);
  const { result, busy, submit } = useSubmission(text, symbols);
  const area = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));
  const ofSubmit = result?.text === text ? result.jobs.flatMap((job) => job.diagnostics.map(findingOf)) : [];
  const findings = ofSubmit.length ? ofSubmit : (check.data?.diagnostics ?? []);
  const tools = [
    input({
      ref: chooser,
      type: "file",
      hidden: true,
      onChange: ({ currentTarget }) =>
        open(currentTarget.files?.[0])?.then(() => {
          currentTarget.value = "";
        }),
    }),
    pushButton("Open a file", () => chooser.current?.click(), { icon: "file" }),
    pushButton("Submit", submit, { icon: "submit", kind: "primary", disabled: busy || !text.trim() }),
  ];
  /** @type {import("preact").JSX.HTMLAttributes<HTMLDivElement>} */
  const handlers = {
    onKeyDown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(),
    onDragOver: (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    onDrop: (event) => open(event.dataTransfer?.files[0]) && event.preventDefault(),
  };
  const symbolField = textarea({
    class: "symbols",
    "aria-label": "Symbols",
    rows: 4,
    placeholder: "ENV=PROD",
    spellcheck: false,
    value: symbols,
    onInput: (event) => setSymbols(event.currentTarget.value),
  });
  return page(
    { title: "Submit", lead: "Type, paste or drop JCL. Ctrl+Enter submits it.", tools, fills: true },
    div(
      { class: "workbench", ...handlers },
      div(
        "card grows",
        h(Editor, { text, onChange: setText, findings: findings.filter(({ file }) => file === FILE), area }),
      ),
      div(
        "stack",
        result && outcome(result),
        checkCard(check, findings, (finding) => area.current && goToFinding(area.current, finding)),
        card({ title: "Symbols", note: "NAME=VALUE, one a line" }, symbolField),
      ),
    ),
  );
}
