// What practice adds to the chair's page: the world, the course, the room and the lesson.

import { byId, fill, make, set, shape, write } from "./dom.js";
import { onState, post, whenChanged } from "./link.js";

let latest = null;
let profile = null;

function drawScenery({ things, people, goal, route }) {
  const shapes = [];
  if (goal) {
    const [[x, y], [right, top]] = goal;
    shapes.push(shape("rect", { class: "goal", x, y, width: right - x, height: top - y }));
  }
  shapes.push(shape("polyline", { class: "route", points: route.join(" ") }));
  for (const { kind, segments } of things) {
    const joined = (n) => n > 0 && `${segments[n - 1][1]}` === `${segments[n][0]}`;
    const d = segments.map(([start, end], n) => `${joined(n) ? "" : `M${start}`}L${end}`).join("");
    shapes.push(shape("path", { class: kind, d }));
  }
  shapes.push(...people.map(([cx, cy, r]) => shape("circle", { class: "person", cx, cy, r })));
  byId("scenery").replaceChildren(...shapes);
}

function showTask(task) {
  for (const part of ["title", "goal", "words", "time", "bumps"]) {
    write(byId(`task-${part}`), String(task[part]));
  }
  byId("task").classList.toggle("done", task.done);
  byId("task-bumps").classList.toggle("some", task.bumps > 0);
}

function makeResult() {
  const button = set(make("button"), { type: "button" });
  button.onclick = () => start(button.value);
  return make("tr", set(make("th", button), { scope: "row" }), make("td"), make("td"));
}

function showCourse([course, current, scanner]) {
  byId("scanner").checked = scanner;
  fill(byId("results"), course, makeResult, (row, { name, title, results }) => {
    write(set(row.querySelector("button"), { value: name, "aria-current": name === current }), title);
    results.forEach((result, n) => write(row.cells[n + 1], result));
  });
}

function showMeter(meter) {
  byId("input").hidden = !meter;
  if (!meter) return;
  byId("input-level").value = meter.level;
  write(set(byId("input-text"), { class: meter.condition }), meter.text);
}

function showRoom({ noises, noise, snr_db, motors, bystander }) {
  fill(byId("noise"), Object.entries(noises), () => make("option"), (option, [value, text]) => {
    write(set(option, { value }), text);
  });
  byId("noise").value = noise;
  byId("snr_db").value = snr_db;
  byId("motors").checked = motors;
  byId("bystander").checked = bystander;
  write(byId("snr-text"), `${snr_db} dB`);
}

function makeWord() {
  const box = set(make("input"), { type: "checkbox" });
  return make("li", make("label", box, make("strong"), " ", make("span")));
}

function showVoice({ words, verdict, teaching }) {
  write(byId("verdict"), verdict);
  fill(byId("tally"), words, makeWord, (line, { command, word, count, trouble }) => {
    const [box, name, counted] = line.firstChild.children;
    // A word is ticked when it starts to give trouble, and after that the rider has the say.
    if (trouble !== line.classList.contains("trouble")) box.checked = trouble;
    line.classList.toggle("trouble", trouble);
    box.value = command;
    write(name, word);
    write(counted, count);
  });
  if (!teaching && document.activeElement === byId("cancel")) byId("stop").focus();
  byId("cancel").hidden = !teaching;
}

// It is fetched at once, so that it can be saved even after the practice has ended.
async function keepProfile(lessons) {
  if (lessons) profile = await (await fetch("my.voice")).blob();
  byId("save-voice").hidden = !lessons;
}

function start(task) {
  post("start", { task, scanner: byId("scanner").checked });
  backToDriving();
}

// Space stops the chair, and would also work the control that was left with the focus.
function backToDriving() {
  byId("stop").focus();
  scrollTo(0, 0);
}

function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  set(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

byId("scanner").onchange = () => start(latest.task.name);
byId("room").onchange = ({ target }) => {
  post("room", { [target.id]: target.type === "checkbox" ? target.checked : target.value });
};
document.querySelector("main").onclick = ({ target, pointerType }) => {
  if (pointerType && target.matches("button, [type=checkbox]")) byId("stop").focus();
};
byId("teach").onclick = () => {
  const ticked = [...byId("tally").querySelectorAll(":checked")].map((box) => box.value);
  post("teach", ticked.map((command) => [command, true]));
  if (ticked.length) backToDriving();
};
byId("cancel").onclick = () => post("cancel");
byId("save").onclick = () => save("practice.csv", latest.summary);
byId("save-voice").onclick = () => save("my.voice", profile);

onState((state) => {
  const running = Boolean(state?.drive);
  whenChanged("meter", running && state.meter, showMeter);
  for (const control of document.querySelectorAll("main :is(button, input, select):not(#save, #save-voice)")) {
    control.disabled = !running;
  }
  if (!state) return;
  latest = state;
  whenChanged("scenery", state.scenery, drawScenery);
  whenChanged("task", state.task, showTask);
  whenChanged("course", [state.course, state.task.name, state.task.scanner], showCourse);
  whenChanged("room", state.room, showRoom);
  whenChanged("voice", state.voice, showVoice);
  whenChanged("lessons", state.lessons, keepProfile);
  write(byId("said"), state.bystander);
});
