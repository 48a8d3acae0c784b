// Who is here, and what that lets this viewer do. The server lists the facts that hold, and each
// part of the page names the one that it depends on.

const room = () => document.getElementById("room");

export const holds = (fact) => room().dataset.facts.split(" ").includes(fact);

export function hearPresence({ facts, at, onlookers, timer }) {
  Object.assign(room().dataset, { facts: facts.join(" "), factsAt: at });
  document.getElementById("onlookers").textContent = onlookers;
  const clock = document.getElementById("timer");
  if (!clock || !timer) return;
  clock.textContent = clock.dataset.left = timer.left;
  clock.toggleAttribute("data-running", timer.running);
  document.getElementById("paused").hidden = timer.running;
}

// A page that was fetched before the latest patch must not undo it.
export function keepLaterPresence(fresh) {
  const { facts, factsAt } = room().dataset;
  if (Number(fresh.dataset.factsAt) >= Number(factsAt)) return;
  Object.assign(fresh.dataset, { facts, factsAt });
  fresh.querySelector("#onlookers").textContent = document.getElementById("onlookers").textContent;
}

export function showFacts() {
  for (const part of document.querySelectorAll("[data-if]")) part.hidden = !holds(part.dataset.if);
  for (const part of document.querySelectorAll("[data-unless]")) part.hidden = holds(part.dataset.unless);
}
