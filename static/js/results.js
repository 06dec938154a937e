// One key for each result. The focus then moves on, so that a pile of slips needs no mouse.

const MOVES = { ArrowDown: 1, ArrowUp: -1 };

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
  games[games.indexOf(game) + move]?.querySelector("button")?.focus();
});
