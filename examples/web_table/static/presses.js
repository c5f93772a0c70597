// A run of quick presses of one key or spot is one action. By the second, something else may be under the finger.

const DOUBLE = 500; // Milliseconds.
const NEAR = 40; // Pixels.
let last = { time: -DOUBLE };

function once(event, press) {
  const time = performance.now();
  const again = press.key ? press.key === last.key : Math.hypot(press.x - last.x, press.y - last.y) < NEAR;
  if (press.acts && (event.repeat || (again && time - last.time < DOUBLE))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  last = { ...press, time }; // A third quick press belongs to the same gesture.
}

function click(event) {
  // A click with no detail comes from a key or a screen reader.
  if (event.detail) once(event, { x: event.clientX, y: event.clientY, acts: event.target.closest("button") });
}

function keydown(event) {
  const { key, shiftKey, target } = event;
  if (key === "Shift") return;
  const shortcut = shiftKey && key !== "Tab" && target.closest("#play");
  once(event, { key: `${shiftKey} ${key}`, acts: key === "Enter" || shortcut });
}

for (const listener of [click, keydown]) addEventListener(listener.name, listener, { capture: true });
