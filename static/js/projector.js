// Turns the pages, and sounds the warning and the call of time.

const TURN_MS = 10_000;
const BEEPS = { "": 0, warned: 2, called: 5 };
const alarmShown = () => document.querySelector("[data-alarm]")?.dataset.alarm ?? "";
let audio = null;
let lastAlarm = alarmShown();

function beep(times) {
  for (let count = 0; count < times; count++) {
    const tone = new OscillatorNode(audio, { frequency: 880 });
    tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    tone.start(audio.currentTime + count * 0.6);
    tone.stop(audio.currentTime + count * 0.6 + 0.35);
  }
}

// Not htmx's own timer, which starts again with each live update.
setInterval(() => document.getElementById("turner")?.dispatchEvent(new Event("turn")), TURN_MS);

// Browsers allow sound only after a press.
document.getElementById("sound").addEventListener("click", (event) => {
  audio ??= new AudioContext();
  event.target.textContent = "The sound is on";
  beep(1);
});

document.addEventListener("htmx:after:swap", () => {
  const alarm = alarmShown();
  // Minutes added after the call bring the warning back on the screen, but not its sound.
  if (audio && BEEPS[alarm] > BEEPS[lastAlarm]) beep(BEEPS[alarm]);
  lastAlarm = alarm;
});
