// The player for replays. Every page can be read without it.

/**
 * Makes a replay playable. Without this it shows its last frame in every view.
 * @param {HTMLElement} replay
 */
function animate(replay) {
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => Array.from(replay.querySelectorAll(selector));
  const slider = /** @type {HTMLInputElement} */ (all("input")[0]);
  const [status, playButton] = [all(".status")[0], all("[data-go=play]")[0]];
  const steps = all(".steps li");
  const last = steps.length - 1;
  const layers = all("[data-marks]").map((path) => ({
    path,
    marks: (path.dataset.marks ?? "").split(";").map((mark) => mark.split(",")),
  }));
  let frame = last;
  let timer = 0;

  /** @param {number} wanted */
  function show(wanted) {
    frame = Math.max(0, Math.min(last, wanted));
    for (const { path, marks } of layers) {
      const shown = marks.filter(([start, end]) => Number(start) <= frame && frame < Number(end));
      path.setAttribute("d", shown.map((mark) => mark[2]).join(""));
    }
    slider.value = String(frame);
    status.textContent = steps[frame].textContent;
  }

  /** @param {number} wanted */
  function stopAt(wanted) {
    clearInterval(timer);
    timer = 0;
    playButton.textContent = "Play";
    status.setAttribute("aria-live", "polite");
    show(wanted);
  }

  function play() {
    if (frame === last) show(0);
    playButton.textContent = "Pause";
    status.setAttribute("aria-live", "off");
    // About twenty seconds in all, with 30 to 700 ms a frame.
    const pause = Math.max(30, Math.min(700, 20000 / last));
    timer = window.setInterval(() => (frame + 1 < last ? show(frame + 1) : stopAt(last)), pause);
  }

  /** @param {HTMLElement} chosen */
  function choose(chosen) {
    for (const button of all("[data-view]")) button.setAttribute("aria-pressed", String(button === chosen));
    all(".view").forEach((view, index) => {
      view.hidden = !["all", String(index)].includes(chosen.dataset.view ?? "");
    });
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => stopAt(0),
    back: () => stopAt(frame - 1),
    play: () => (timer ? stopAt(frame) : play()),
    on: () => stopAt(frame + 1),
    last: () => stopAt(last),
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "on", End: "last" };

  for (const button of all("[data-go]")) button.onclick = actions[button.dataset.go ?? ""];
  for (const button of all("[data-view]")) button.onclick = () => choose(button);
  for (const [index, step] of steps.entries()) step.onclick = () => stopAt(index);
  slider.oninput = () => stopAt(Number(slider.value));
  replay.onkeydown = (event) => {
    const presses = event.key === " " && /** @type {Element} */ (event.target).matches("button, summary");
    if (!(event.key in keys) || presses || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  };
  for (const part of all(".controls, .choices")) part.hidden = false;
  all("[aria-pressed=true]").forEach(choose);
  // A browser restores the slider's position when the reader comes back to the page.
  addEventListener("pageshow", () => stopAt(frame));
}

const replays = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".replay"));
replays.forEach(animate);
// On a page that is all about one replay, the keys work at once.
if (!document.querySelector(".plot")) replays[0]?.focus({ preventScroll: true });

// Folded sections are opened for printing.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], .steps)");
  const unfold = (/** @type {boolean} */ open) => {
    for (const part of folded) part.toggleAttribute("open", open);
  };
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
