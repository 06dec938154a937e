// One key for each result. The focus then moves on, so that a pile of slips needs no mouse.

const MOVES = { ArrowDown: 1, ArrowUp: -1 };

function leaveTheList() {
  document.activeElement.blur();
  document.querySelector('[rel="next"]')?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input, textarea, select")) return;
  const games = [...document.querySelectorAll("[data-game]")];
  const game = event.target.closest("[data-game]");
  if (!game) return;
  const button = [...game.querySelectorAll("[data-keys]")].find(
    (each) => event.key.length === 1 && each.dataset.keys.includes(event.key.toLowerCase()),
  );
  const move = button ? 1 : MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  button?.click();
  const next = games[games.indexOf(game) + move];
  if (next) next.querySelector("button, a").focus();
  // Past the last game, one key too many must not replace its result.
  else if (button) leaveTheList();
});

// The notice of a lost connection goes when the connection is back. This one stays.
for (const failure of ["htmx:error", "htmx:response:error"]) {
  document.addEventListener(failure, (event) => {
    if (event.target.closest?.("[data-game]")) document.getElementById("unsaved").hidden = false;
  });
}
