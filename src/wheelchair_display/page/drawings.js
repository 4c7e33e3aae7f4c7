// The two drawings, each with the same in words. ROS has x ahead and y to the left; on the screen,
// ahead is up.

import { byId, shape, write } from "./dom.js";

const SEAT_X = 0.1; // metres: the middle of the top view
const SIDES = [
  "ahead", "ahead left", "left", "behind left", "behind", "behind right", "right", "ahead right",
];

const side = (degrees) => SIDES.at(Math.round(degrees / 45) % 8);

export function drawSounds(sounds, layout, channels) {
  const place = ([x, y]) => ({ cx: -100 * y, cy: -100 * (x - SEAT_X) });
  const [back, front] = layout.area.map(place);
  const size = { width: back.cx - front.cx, height: back.cy - front.cy };
  const shapes = [shape("rect", { class: "area", x: front.cx, y: front.cy, rx: 3, ...size })];
  layout.microphones.forEach((point, channel) => {
    const failed = channels?.[channel]?.health === "failed";
    const look = failed ? { class: "microphone failed", r: 4 } : { class: "microphone", r: 2 };
    shapes.push(shape("circle", { ...look, ...place(point) }));
  });
  if (sounds.rider) {
    const look = sounds.speaking ? { class: "rider speaking", r: 8 } : { class: "rider", r: 5 };
    shapes.push(shape("circle", { ...look, ...place(sounds.rider) }));
  }
  for (const degrees of sounds.noises) {
    const arrow = "M0-48 10-63 3-63 3-79-3-79-3-63-10-63Z";
    shapes.push(shape("path", { class: "noise", d: arrow, transform: `rotate(${-degrees})` }));
  }
  byId("top-view").replaceChildren(...shapes);

  const rider = sounds.speaking ? "Rider speaking" : "Rider silent";
  const noises = [...new Set(sounds.noises.map(side))].join(", ");
  write(byId("sounds-text"), `${rider}\nNoise: ${noises || "none located"}`);
}

export function drawPath({ path, pose, measured }) {
  const points = [...path, pose];
  const bounds = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [middleX, middleY] = bounds.map(([low, high]) => (low + high) / 2);
  const span = 1.25 * Math.max(1.6, ...bounds.map(([low, high]) => high - low));
  const place = ([x, y]) => [(200 * (middleY - y)) / span, (200 * (middleX - x)) / span];

  const square = span < 4 ? 0.5 : span < 10 ? 1 : 5;
  const [originX, originY] = place([middleX, middleY].map((m) => square * Math.round(m / square)));
  let grid = "";
  for (let line = -12; line <= 12; line++) {
    const offset = (200 * line * square) / span;
    grid += `M${originX + offset} -400v800M-400 ${originY + offset}h800`;
  }
  const turn = `translate(${place(pose)}) rotate(${(-180 * pose[2]) / Math.PI})`;
  byId("path").replaceChildren(
    shape("path", { class: "grid", d: grid }),
    shape("polyline", { class: "trail", points: points.map(place).join(" ") }),
    shape("path", { class: "here", d: "M0-16 12 12 0 6-12 12Z", transform: turn }),
  );

  const away = Math.hypot(pose[0], pose[1]).toFixed(1);
  const source = measured ? "Measured" : "Estimated";
  write(byId("path-text"), `${away} m from the start\n${source}, ${square} m grid`);
}
