// Announces new, changed and cancelled orders along the bottom of the page, in its title and with a sound.
import { texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { $, bind, fill, showList, stored } from "../shared/view.js";

const maxAnnouncements = 50;
const headings = { new: "New", changed: "Changed", cancelled: "Cancelled" };
/** The pitches of each kind's notes, in hertz. */
const tunes = { new: [659, 880], changed: [659, 659], cancelled: [659, 440] };
const tuneSeconds = 1;
const isSoundOn = stored("localStorage", "counterSound");
const plainTitle = document.title;
/** The announcements that nobody has seen yet, by order number, oldest first. */
const unseen = new Map();
let audio;
let busyUntil = 0;

/** Returns `new`, `changed` or `cancelled` while an order has an announcement that nobody has seen. */
export const unseenKind = (number) => unseen.get(number)?.kind;

export function announce(news) {
  unseen.delete(news.order.number);
  unseen.set(news.order.number, news);
  if (unseen.size > maxAnnouncements) unseen.delete(unseen.keys().next().value);
  show();
  play(tunes[news.kind]);
}

function show() {
  const newest = [...unseen.values()].reverse();
  const heading = ({ kind, order }) => `${headings[kind]} #${order.number}`;
  showList($("#news ol"), newest, {
    template: "#announcement",
    key: ({ order }) => order.number,
    update(item, news) {
      const text = `${heading(news)}: ${news.detail || texts(news.order).when}`;
      fill(item, { text }).className = news.kind;
      bind($("button", item), text, () => openOrder(news.order));
    },
  });
  $("#seen").hidden = unseen.size === 0;
  document.title = unseen.size > 0 ? `(${unseen.size}) ${heading(newest[0])} · ${plainTitle}` : plainTitle;
  document.dispatchEvent(new Event("announcementschange"));
}

function play(pitches) {
  // Tunes follow one another, but a burst of orders plays only two.
  if (!isSoundOn.get() || !audio || busyUntil > audio.currentTime + tuneSeconds) return;
  const tuneStart = Math.max(audio.currentTime, busyUntil);
  busyUntil = tuneStart + tuneSeconds;
  pitches.forEach((frequency, index) => {
    const start = tuneStart + 0.2 * index;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.6);
  });
}

/** A browser lets a page make a sound only after a tap or a key. */
function allowSound() {
  if (!isSoundOn.get()) return;
  audio ??= new AudioContext();
  audio.resume();
}

document.addEventListener("click", allowSound);
$("#sound").checked = Boolean(isSoundOn.get());
$("#sound").onchange = ({ target }) => {
  isSoundOn.set(target.checked);
  allowSound();
  play(tunes.new);
};
$("#seen").onclick = () => {
  unseen.clear();
  show();
};
$("#order-dialog").addEventListener("open", ({ detail: number }) => unseen.delete(number) && show());
