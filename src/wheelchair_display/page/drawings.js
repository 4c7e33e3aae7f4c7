// The two drawings. ROS has x ahead and y to the left; on the screen, the chair always faces up.

import { byId, set, shape } from "./dom.js";

const SEAT_X = 0.1; // metres: the middle of the view of the sounds
const FACING_UP = "matrix(0 -1 -1 0 0 0)";

export function drawSounds({ area, microphones, failed, rider, speaking, noises }) {
  const place = ([x, y]) => ({ cx: -100 * y, cy: -100 * (x - SEAT_X) });
  const [back, front] = area.map(place);
  const size = { width: back.cx - front.cx, height: back.cy - front.cy };
  const shapes = [shape("rect", { class: "area", x: front.cx, y: front.cy, rx: 3, ...size })];
  microphones.forEach((point, channel) => {
    const dead = failed.includes(channel);
    const look = dead ? { class: "microphone failed", r: 4 } : { class: "microphone", r: 2 };
    shapes.push(shape("circle", { ...look, ...place(point) }));
  });
  if (rider) {
    const look = speaking ? { class: "rider speaking", r: 8 } : { class: "rider", r: 5 };
    shapes.push(shape("circle", { ...look, ...place(rider) }));
  }
  for (const degrees of noises) {
    const arrow = "M0-48 10-63 3-63 3-79-3-79-3-63-10-63Z";
    shapes.push(shape("path", { class: "noise", d: arrow, transform: `rotate(${-degrees})` }));
  }
  byId("top-view").replaceChildren(...shapes);
}

// All is in metres. What lies on the floor is in the odometry's frame, and the rest in the chair's.
export function drawAround({ pose, path, reach, grid, outline, obstacles, limit, ahead = 0.3 }) {
  const [x, y, heading] = pose;
  const [front, rear, side] = outline;
  set(byId("map"), { viewBox: [-reach, -reach - ahead, 2 * reach, 2 * reach].join(" ") });
  set(byId("floor"), { transform: `${FACING_UP} rotate(${(-180 * heading) / Math.PI}) translate(${-x} ${-y})` });
  set(byId("body"), { transform: FACING_UP });

  const lines = Math.ceil((3 * reach) / grid);
  const [left, bottom] = [x, y].map((middle) => grid * (Math.round(middle / grid) - lines));
  let squares = "";
  for (let line = 0; line <= 2 * lines; line++) {
    const [offset, length] = [line * grid, 2 * lines * grid];
    squares += `M${left + offset} ${bottom}v${length}M${left} ${bottom + offset}h${length}`;
  }
  set(byId("grid"), { d: squares });
  set(byId("trail"), { points: [...path, [x, y]].join(" ") });
  set(byId("outline"), { x: -rear, y: -side, width: front + rear, height: 2 * side });
  set(byId("nose"), { d: `M${0.8 * front} 0L0 ${0.6 * side}L${0.2 * front} 0L0 ${-0.6 * side}Z` });
  set(byId("obstacles"), { d: obstacles.map((point) => `M${point}h0`).join("") });
  set(byId("limit"), limit ? { cx: limit[0], cy: limit[1], r: 0.14 } : { r: 0 });
}
