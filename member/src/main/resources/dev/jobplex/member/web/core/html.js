import { h } from "preact";
import { printable } from "./format.js";

/** @typedef {{"data-row"?: boolean}} Marks j and k move the focus among rows */

/** @param {Children} child @returns {Children} */
const shown = (child) =>
  typeof child === "string" ? printable(child) : Array.isArray(child) ? child.map(shown) : child;

/**
 * Makes elements of one kind, from their class or their attributes, and their children. Text is only ever a text node,
 * and a printable one.
 * @template {keyof import("preact").JSX.IntrinsicElements} Name
 * @param {Name} name
 * @returns {(attributes: string | (import("preact").JSX.IntrinsicElements[Name] & Marks), ...children: Children[]) => Children}
 */
function tag(name) {
  return (attributes, ...children) => {
    const given = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
    return h(String(name), /** @type {object} */ (given), ...children.map(shown));
  };
}

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const a = tag("a");
export const aside = tag("aside");
export const button = tag("button");
export const dd = tag("dd");
export const dialog = tag("dialog");
export const div = tag("div");
export const dl = tag("dl");
export const dt = tag("dt");
export const footer = tag("footer");
export const form = tag("form");
export const h1 = tag("h1");
export const h2 = tag("h2");
export const h3 = tag("h3");
export const header = tag("header");
export const img = tag("img");
export const input = tag("input");
export const kbd = tag("kbd");
export const label = tag("label");
export const li = tag("li");
export const main = tag("main");
export const mark = tag("mark");
export const nav = tag("nav");
export const option = tag("option");
export const p = tag("p");
export const pre = tag("pre");
export const section = tag("section");
export const select = tag("select");
export const span = tag("span");
export const strong = tag("strong");
export const table = tag("table");
export const tbody = tag("tbody");
export const td = tag("td");
export const textarea = tag("textarea");
export const th = tag("th");
export const thead = tag("thead");
export const time = tag("time");
export const tr = tag("tr");
export const ul = tag("ul");
export const svg = tag("svg");
export const g = tag("g");
export const path = tag("path");
export const rect = tag("rect");
export const text = tag("text");
export const line = tag("line");
export const defs = tag("defs");
export const pattern = tag("pattern");
