// Steps along the path. Whatever belongs to step N has data-step="N".
const captions = JSON.parse(document.getElementById("captions").textContent);
const slider = document.getElementById("slider");
function show(wanted) {
  const step = Math.max(0, Math.min(captions.length - 1, wanted));
  slider.value = step;
  document.getElementById("caption").textContent = captions[step];
  for (const part of document.querySelectorAll("[data-step]")) {
    part.classList.toggle("ahead", Number(part.dataset.step) > step);
    part.classList.toggle("current", Number(part.dataset.step) === step);
  }
}
const move = (by) => show(Number(slider.value) + by);
slider.addEventListener("input", () => move(0));
document.getElementById("back").addEventListener("click", () => move(-1));
document.getElementById("next").addEventListener("click", () => move(1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (by === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The page opens on the whole path, so going on from its end starts it over.
  if (by === 1 && slider.value === slider.max && !event.repeat) show(0);
  else move(by);
});
show(captions.length - 1);
