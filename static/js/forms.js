// What only the browser can do for a form: know its time zone, keep its input, and print.

const zone = document.querySelector('[data-guess="zone"]');
const start = document.querySelector('[data-guess="start"]');
const isFresh = !document.querySelector(".errorlist");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (isFresh && zone && [...zone.options].some((option) => option.value === ownZone)) {
  zone.value = ownZone;
}

if (start && !start.value) {
  const soon = new Date();
  soon.setHours(soon.getHours() + 2, -soon.getTimezoneOffset());
  start.value = soon.toISOString().slice(0, 16);
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// Choosing another kind of event loads another form, and takes along what was typed.
for (const link of document.querySelectorAll("[data-keeps-form]")) {
  link.addEventListener("click", () => {
    for (const input of document.querySelectorAll("#id_name, #id_starts_at, #id_description")) {
      if (input.value) link.search += `&${new URLSearchParams({ [input.name]: input.value })}`;
    }
  });
}
