// Looks after the polls: shows a lost connection, and rests while the page is out of sight.

const isPoll = (event) => event.target.matches("[data-poll]");

function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

document.addEventListener("htmx:before:request", (event) => {
  if (isPoll(event) && document.hidden) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.body.dispatchEvent(new Event("changed"));
});

document.addEventListener("htmx:error", () => showOffline(true));

document.addEventListener("htmx:after:request", (event) => {
  const { status } = event.detail.ctx.response;
  showOffline(status >= 500);
  // A reissued link or an ended sign-in: the page itself can say which.
  if (status === 403 || status === 404) location.reload();
});
