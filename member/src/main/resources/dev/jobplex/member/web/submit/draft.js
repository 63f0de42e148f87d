import { useEffect, useState } from "preact/hooks";
import { apiUrl, explain, read, textLines } from "../core/api.js";
import { bytes } from "../core/format.js";
import { ofThisTab } from "../core/memory.js";
import { go, href } from "../core/router.js";
import { tell } from "../ui/toasts.js";

const LARGEST = 2 << 20;

/** A text that outlasts a reload and an idle sign-out. @param {string} key @returns {[string, (text: string) => void]} */
export function useKept(key) {
  const [text, setText] = useState(() => ofThisTab.get(key) ?? "");
  /** @param {string} changed */
  function change(changed) {
    ofThisTab.set(key, changed);
    setText(changed);
  }
  return [text, change];
}

/** @param {number} size */
function requireSmall(size) {
  if (size > LARGEST)
    throw new Error(`the editor takes ${bytes(LARGEST)} of JCL; submit more with the jobplex command`);
}

/** Reads UTF-16 by its byte-order mark, UTF-8, or else Latin-1. @param {File} file */
async function textOf(file) {
  requireSmall(file.size);
  const content = await file.arrayBuffer();
  const mark = new Uint8Array(content.slice(0, 2)).join();
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content);
  } catch {
    return new TextDecoder("latin1").decode(content);
  }
}

/** The JCL being edited, which an address may replace with a job's or a data set's. @param {import("../core/router.js").Place["query"]} query */
export function useDraft({ job, dataset }) {
  const [text, setText] = useKept("draft");
  /** @param {Promise<string>} coming */
  async function replaceWith(coming) {
    try {
      const content = await coming;
      requireSmall(content.length);
      setText(content.replace(/\r\n?/g, "\n"));
    } catch (error) {
      tell("bad", explain(error));
    }
  }
  useEffect(() => {
    const cards = job
      ? read.jcl(job)
      : dataset && textLines(apiUrl(["datasets", dataset, "content"], { limit: LARGEST }));
    if (!cards) return;
    replaceWith(cards.then((lines) => `${lines.join("\n")}\n`));
    go(href(["submit"]), { replace: true });
  }, [job, dataset]);
  return { text, setText, open: (/** @type {File | undefined} */ file) => file && replaceWith(textOf(file)) };
}
