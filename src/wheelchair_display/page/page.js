// Fetches the state five times a second, and shows it.

import { byId, items, write } from "./dom.js";
import { drawPath, drawSounds } from "./drawings.js";
import { confirmStop } from "./stop.js";

const POLL_MS = 200;
const STALE_MS = 1000;
const RECENT_S = 5;

const ago = (s) => (s < 60 ? `${s} s ago` : `${Math.floor(s / 60)} min ago`);
const signed = (speed) => (speed < 0 ? "−" : "") + Math.abs(speed).toFixed(2);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const why = ({ word, reason }) => (word ? `“${word}”: ${reason}` : capital(reason));

function showDrive(drive, absence) {
  const headline = drive?.headline ?? "No data";
  byId("banner").dataset.kind = drive?.kind ?? "stale";
  byId("headline").classList.toggle("long", headline.length > 16);
  write(byId("headline"), headline);
  write(byId("detail"), drive?.detail ?? absence);
  byId("awake").classList.toggle("on", Boolean(drive?.awake));
  write(byId("awake"), !drive ? "" : drive.awake ? "Awake" : "Asleep");
  write(byId("pace"), !drive ? "" : drive.awake ? `Pace: ${drive.pace}` : "Say the wake word");
  write(byId("battery"), drive?.battery ? `Battery ${drive.battery}%` : "");
}

function showCommand(heard) {
  const { word, command, refusal } = heard ?? { word: "None yet", command: "None yet" };
  const meaning = [word !== command && `means ${command}`, refusal && "not obeyed"];
  byId("command").classList.toggle("refused", Boolean(refusal));
  byId("word").classList.toggle("long", !heard || word.length > 10);
  write(byId("word"), word);
  write(byId("meaning"), meaning.filter(Boolean).join(", "));
  write(byId("command-age"), heard ? ago(heard.age) : "");
}

function showIgnored([latest, ...earlier]) {
  byId("reason").classList.toggle("recent", latest?.age < RECENT_S);
  write(byId("reason"), latest ? why(latest) : "Nothing yet");
  write(byId("ignored-age"), latest ? ago(latest.age) : "");
  items(byId("earlier"), earlier.length, () => document.createElement("li")).forEach((item, n) => {
    write(item, `${why(earlier[n])} (${ago(earlier[n].age).replaceAll(" ", "\u00a0")})`);
  });
}

function showMotion(motion) {
  write(byId("left"), signed(motion.left));
  write(byId("right"), signed(motion.right));
  drawPath(motion);
}

function makeChannel() {
  const item = document.createElement("li");
  const meter = Object.assign(document.createElement("meter"), { min: -90, max: 0 });
  item.append(document.createElement("span"), meter);
  return item;
}

function showChannels(channels) {
  items(byId("levels"), channels.length, makeChannel).forEach((item, n) => {
    const { level, health } = channels[n];
    const [label, meter] = item.children;
    item.className = health;
    write(label, `${n} ${health === "unknown" ? "?" : health}`);
    meter.value = level;
    meter.ariaLabel = `Microphone ${n}, ${health}`;
    meter.ariaValueText = meter.title = `${level} dB`;
  });
}

function card(id, data, show) {
  byId(id).classList.toggle("stale", !data);
  if (data) show(data);
}

// With no state, the display's own node is out of reach.
function show(state) {
  const absence = state ? "The drive is not reporting" : "The connection is lost";
  showDrive(state?.drive, `${absence}. The chair may be moving.`);
  write(byId("problems"), state?.problems.join("\n") ?? "");
  card("command", state, ({ command }) => showCommand(command));
  card("ignored", state?.ignored, showIgnored);
  card("sounds", state?.sounds, (sounds) => drawSounds(sounds, state.layout, state.channels));
  card("motion", state?.motion, showMotion);
  card("channels", state?.channels, showChannels);
}

async function poll() {
  const askedAt = performance.now();
  try {
    const answer = await fetch("state", { signal: AbortSignal.timeout(STALE_MS) });
    const state = await answer.json();
    show(state);
    confirmStop(state.drive, askedAt);
  } catch {
    show(null);
  }
  setTimeout(poll, POLL_MS);
}

poll();
