// Takes over download links in the two places where they fail: iOS's home screen, where the file opens with no
// way back, and Chrome, which over plain HTTP blocks all but a few kinds of file.
import { ApiError, api, attempt, credentials } from "./api.js";
import { h } from "./dom.js";
import { openSheet } from "./ui/sheets.js";
import { toast } from "./ui/toasts.js";

const CHROME_ALLOWS = /\.(txt|json|csv|jpg|png)$/;

export function guardDownloads() {
  const isOnIosHomeScreen = "standalone" in navigator && navigator.standalone === true;
  const save = isOnIosHomeScreen
    ? sendToSafari
    : "chrome" in window && !isSecureContext
      ? saveInChrome
      : null;
  if (!save) return;
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    void attempt(() => save(link));
  });
}

/** @param {HTMLAnchorElement} link */
async function saveInChrome(link) {
  const failed = () => Promise.reject(new ApiError(0, "That file couldn't be fetched. Try again."));
  const response = await fetch(link.href, { headers: credentials() }).catch(failed);
  if (!response.ok) await failed();
  let name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  let file = await response.blob().catch(failed);
  // The table reads NAME.toml.txt as it does NAME.toml.
  if (name.endsWith(".toml")) [name, file] = [`${name}.txt`, new Blob([file], { type: "text/plain" })];
  if (!CHROME_ALLOWS.test(name))
    toast(
      "Chrome may call this download insecure, as it comes over plain HTTP. Choose Keep to save it.",
      "plain",
    );
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 300_000);
}

/** @param {HTMLAnchorElement} link */
async function sendToSafari(link) {
  const { code } = await api("GET", "invitation");
  const byHand = `If that does nothing, type ${location.host} into Safari. The join code is ${code}.`;
  openSheet("Save it from Safari", () => [
    h(
      "p",
      null,
      `The home screen's app can't save files. Open this page in Safari, and tap “${link.text}” there.`,
    ),
    h("a.button.primary", { href: `x-safari-${location.href}` }, "Open in Safari"),
    h("p.soft", null, byHand),
  ]);
}
