// The keypad of a real-dice room. It only types and adds; the server judges the sum.

addEventListener("click", ({ target }) => {
  const key = target.closest("[data-type], [data-add], [data-erase], [data-clear]");
  if (!key) return;
  const input = document.getElementById("points");
  const digits = input.value.replace(/\D/g, "");
  if (key.dataset.add) input.value = Number(digits) + Number(key.dataset.add);
  else if (key.dataset.type) input.value = (digits + key.dataset.type).slice(0, 6);
  else input.value = "erase" in key.dataset ? digits.slice(0, -1) : "";
});
