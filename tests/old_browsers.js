// Fails if a style needs a newer browser than docs/playing.md claims, by MDN's compatibility data.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 108, chrome_android: 108, firefox: 121 };
// A browser that lacks one of these loses only polish.
const OPTIONAL = [
  "cursor",
  "forced-color-adjust",
  "overscroll-behavior",
  "resize",
  "text-size-adjust",
  "text-wrap",
];

/** Whether a browser has a feature, either as it is or by a prefix that the rule also has. */
function supports(browser, feature, hasPrefix) {
  return [feature.__compat.support[browser]].flat().some((way) => {
    const since = Number.parseFloat(String(way.version_added).replace("≤", ""));
    const gone = Number.parseFloat(way.version_removed) <= OLDEST[browser];
    const reached = !way.flags && !way.alternative_name && (!way.prefix || hasPrefix(way.prefix));
    return since <= OLDEST[browser] && !gone && reached;
  });
}

/** What these styles ask for that some browser lacks, with no prefix or `@supports not` for it. */
function* tooNew(styles) {
  for (const [rule] of styles.replace(/\/\*.*?\*\//gs, "").matchAll(/\{[^{}]*\}/g)) {
    for (const [, name, value] of rule.matchAll(/([\w-]+):\s*([^;]+);/g)) {
      const property = css.properties[name];
      if (!property || OPTIONAL.includes(name)) continue;
      if (styles.includes(`@supports not (${name}: ${value})`)) continue;
      const hasPrefix = (prefix) => rule.includes(prefix + name);
      // The data dates a value from when its property lost the prefix.
      const feature = (!hasPrefix("-webkit-") && property[value]) || property;
      const lacking = Object.keys(OLDEST).filter((one) => !supports(one, feature, hasPrefix));
      if (lacking.length) yield `${name}: ${value} is too new for ${lacking.join(", ")}`;
    }
  }
}

for (const file of readdirSync("static", { recursive: true })) {
  if (!file.endsWith(".css") || file.startsWith("vendor")) continue;
  for (const fault of tooNew(readFileSync(`static/${file}`, "utf8"))) {
    console.error(`static/${file}: ${fault}`);
    process.exitCode = 1;
  }
}
