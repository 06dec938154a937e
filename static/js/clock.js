// Counts the round clock down from its deadline, by the server's time and not the device's.

let lastServerTime = null;
let serverAhead = 0;

function written(seconds) {
  const total = Math.abs(seconds);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const pad = (number) => String(number).padStart(2, "0");
  const clock = `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(total % 60)}`;
  return seconds < 0 ? `+${clock}` : clock;
}

function tick() {
  for (const digits of document.querySelectorAll("[data-ends]")) {
    if (digits.dataset.now !== lastServerTime) {
      lastServerTime = digits.dataset.now;
      serverAhead = Number(lastServerTime) - Date.now();
    }
    const left = Number(digits.dataset.ends) - (Date.now() + serverAhead);
    const text = written(Math.ceil(left / 1000));
    // The text node is kept, so that a live update finds the same element to morph.
    if (digits.firstChild.data !== text) digits.firstChild.data = text;
  }
}

tick();
setInterval(tick, 250);
