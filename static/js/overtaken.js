// For a page that moves on without loading, by a search or by turning: a poll of the address that
// it has left must not bring the old content back.

const address = () => document.getElementById("live").getAttribute("hx-get");

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.madeAt = address();
});

document.addEventListener("htmx:after:request", (event) => {
  if (event.target.id === "live" && event.detail.ctx.madeAt !== address()) event.preventDefault();
});
