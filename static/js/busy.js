// Whatever waits for the server shows that it does, and cannot be pressed again meanwhile.
// That is every button that loads a page, and each link marked data-slow or data-download.

const KEEP_FILE_MS = 60_000;
let leaving = null;

function setBusy(control, isBusy) {
  control?.toggleAttribute("data-busy", isBusy);
  if (control) control.ariaDisabled = isBusy || null;
}

function leaveBy(control) {
  setBusy(leaving, false);
  leaving = control;
  setBusy(leaving, true);
}

// A browser shows nothing while it waits for a download, so the page fetches the file itself.
async function download(link) {
  setBusy(link, true);
  try {
    const response = await fetch(link.href);
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    const file = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href: file, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(file), KEEP_FILE_MS);
  } catch {
    location.assign(link.href); // No file came. The page at that address says why.
  }
  setBusy(link, false);
}

// Enter in a field clicks the form's button, so this stops that too.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-busy]")) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = event.target.closest("a");
  if (link?.matches("[data-slow]")) leaveBy(link);
  if (link?.matches("[data-download]")) {
    event.preventDefault();
    download(link);
  }
});

document.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) leaveBy(event.submitter);
});

// A live update must not turn the busy button into the next step's.
document.addEventListener("htmx:after:request", (event) => {
  if (leaving) event.preventDefault();
});

// The page is in use again after the browser's Stop or Back.
window.navigation?.addEventListener("navigate", ({ signal }) => {
  const control = leaving;
  signal.addEventListener("abort", () => leaving === control && leaveBy(null));
});
addEventListener("pagehide", () => leaveBy(null));
