// The reader's code in localStorage, as STORAGE.md describes it.
import { entries } from "./storage.js";

export const keyOf = (page, fingerprint) => `code:v1:${page}:${fingerprint}`;

/** The [key, code] pairs saved on a page, or with "*" on any page and in any format. */
export function savedCode(page) {
  const prefix = page === "*" ? "code:" : keyOf(page, "");
  return Object.entries(entries()).filter(([key]) => key.startsWith(prefix));
}
