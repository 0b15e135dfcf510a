// Keeps the control that the reader last touched where it is on screen, and gives the second tap of
// a double tap to that control or to none.

const PLAYGROUND = ".cell, .cell-orphans, .cell-confirm";
const CONTROL = "button, summary, select, a, label, input";
// A slow double tap, by a finger that does not land twice on the same pixel.
const [DOUBLE_TAP_MS, DOUBLE_TAP_PX] = [700, 30];

function dropStraySecondTaps() {
  let first;
  let byFinger;
  addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"), true);
  function filter(event) {
    const { target, timeStamp, clientX: x, clientY: y, detail } = event;
    const control = target.closest(CONTROL);
    const soon = first && timeStamp - first.timeStamp < DOUBLE_TAP_MS;
    // A mouse counts its own clicks, and the keyboard's count is 0.
    const second = soon && detail > (byFinger ? 0 : 1) && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;
    if (second && (control !== first.control || "once" in control.dataset)) {
      first.timeStamp = timeStamp;
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = control?.closest(PLAYGROUND) && { control, timeStamp, x, y };
    }
  }
  addEventListener("click", filter, true);
}

function holdTouchedControl() {
  const prose = document.querySelector(".prose");
  let held;
  let room = 0;
  function hold(control) {
    const { top, height } = control?.getBoundingClientRect() ?? {};
    held = height > 0 && top > -height && top < innerHeight && { control, top, pageHeight: prose.offsetHeight };
  }
  function putBack() {
    if (!held || !held.control.offsetParent) return;
    const drift = () => held.control.getBoundingClientRect().top - held.top;
    // A page that got shorter may no longer scroll that far.
    const missing = drift() - (document.documentElement.scrollHeight - innerHeight - scrollY);
    if (missing >= 1) document.body.style.paddingBottom = `${(room += missing)}px`;
    if (Math.abs(drift()) >= 1) scrollBy(0, drift());
    hold(held.control);
  }
  const touch = ({ target }) => hold(target.closest(`:is(${PLAYGROUND}) :is(${CONTROL})`));
  addEventListener("pointerdown", touch, true);
  for (const type of ["keydown", "beforeinput", "resize"]) addEventListener(type, () => hold(null), true);
  // The browser also scrolls by itself when the page changes height.
  addEventListener("scroll", () => held && held.pageHeight === prose.offsetHeight && hold(held.control));
  new ResizeObserver(putBack).observe(prose);
}

export function steadyControls() {
  dropStraySecondTaps();
  holdTouchedControl();
}
