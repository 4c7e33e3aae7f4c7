// Shows the state. Its sentences arrive finished, in the page's language.

import { byId, fill, make, set, write, writeWhole } from "./dom.js";
import { drawAround, drawSounds } from "./drawings.js";
import { onState, whenChanged } from "./link.js";
import "./lock.js";
import "./stop.js";

const signed = (speed) => (speed < 0 ? "−" : "") + Math.abs(speed).toFixed(2);
const item = (...names) => () => make("li", ...names.flatMap((name) => [make(name), " "]));

function showBanner({ kind, headline, detail, advice }) {
  set(byId("banner"), { "data-kind": kind });
  writeWhole(byId("headline"), headline);
  write(byId("detail"), detail);
  write(byId("advice"), advice);
}

function showModes({ awake = false, mode = "", pace = "", battery = "" }) {
  byId("awake").classList.toggle("on", awake);
  write(byId("awake"), mode);
  write(byId("pace"), pace);
  write(byId("battery"), battery);
}

function showHeard([latest, ...earlier]) {
  set(byId("latest"), { "data-outcome": latest?.outcome ?? "none" });
  writeWhole(byId("word"), latest?.word ?? byId("word").dataset.text);
  for (const part of ["did", "why", "age"]) write(byId(part), latest?.[part] ?? "");
  fill(byId("earlier"), earlier, item("strong", "time", "span"), (line, heard) => {
    const [word, age, did] = line.children;
    set(line, { "data-outcome": heard.outcome });
    write(word, heard.word);
    write(age, heard.age);
    write(did, heard.did);
  });
}

function showAround(around) {
  drawAround(around);
  write(byId("around-caption"), around.caption);
  fill(byId("ways"), around.ways, item("span", "strong"), (line, { way, name, text, kind }) => {
    set(line, { "data-way": way, class: kind });
    write(line.children[0], name);
    write(line.children[1], text);
  });
}

function showWords(words) {
  fill(byId("word-list"), words, item("strong", "small", "span"), (line, offer) => {
    const [word, own, effect] = line.children;
    set(line, { "data-command": offer.command, "data-outcome": offer.outcome });
    writeWhole(word, offer.word);
    write(own, offer.own);
    write(effect, offer.effect);
  });
}

function showSounds(sounds) {
  drawSounds(sounds);
  write(byId("sounds-caption"), sounds.caption);
}

function showWheels([left, right]) {
  write(byId("left"), signed(left));
  write(byId("right"), signed(right));
}

function showMicrophones(microphones) {
  fill(byId("levels"), microphones, item("span", "meter"), (line, microphone) => {
    const [label, meter] = line.children;
    const { name, level, health, failed } = microphone;
    set(line, { class: failed ? "failed" : "ok" });
    write(label, `${microphones.indexOf(microphone)} ${health}`);
    set(meter, { min: -90, max: 0, value: level, "aria-label": name, title: `${level} dB` });
  });
}

function card(id, data, show) {
  byId(id).classList.toggle("stale", !data);
  if (data) whenChanged(id, data, show);
}

onState((state) => {
  const { kind, noData, disconnected } = byId("banner").dataset;
  if (!state && kind === "finished") return; // The ride stays on show after the server has gone.
  if (state && state.language !== document.documentElement.lang) return location.reload();
  showBanner(state?.banner ?? { kind: "stale", headline: noData, detail: disconnected, advice: "" });
  showModes(state?.drive ?? {});
  write(byId("notices"), state?.notices.join(" ") ?? "");
  card("heard", state?.heard, showHeard);
  card("around", state?.around, showAround);
  card("words", state?.words, showWords);
  card("sounds", state?.sounds, showSounds);
  card("wheels", state?.around?.wheels, showWheels);
  card("microphones", state?.microphones, showMicrophones);
  byId("messages").hidden = !state?.messages.length;
  write(byId("messages").lastElementChild, state?.messages.join("\n") ?? "");
});
