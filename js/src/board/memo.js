// A move changes little of what is on show, so the rest is not described or compared again.

import { createElement } from "preact";
import { useMemo } from "preact/hooks";

/** @typedef {() => import("../shell/dom.js").Child} Build */

/** @param {{inputs: unknown[], build: Build}} props */
const Memo = ({ inputs, build }) => useMemo(build, inputs);

/**
 * What `build` gives, built again only when one of its inputs has changed.
 * @param {string} key
 * @param {unknown[]} inputs
 * @param {Build} build
 */
export const memo = (key, inputs, build) => createElement(Memo, { key, inputs, build });
