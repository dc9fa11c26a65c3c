// Plays the counter's chimes, and says so when the browser does not let it.
//
// A browser allows sound only after a tap or a key, and an iPad takes that leave away again when it is locked.
import { $, stored } from "../shared/view.js";

/** The pitches of each tune's notes, in hertz. */
const tunes = { new: [659, 880], changed: [659, 659], cancelled: [659, 440] };
const tuneSeconds = 1;
const isSoundOn = stored("localStorage", "counterSound");
/** @type {AudioContext | undefined} */
let audio;
let busyUntil = 0;

function showWhetherSilenced() {
  $("#silenced").hidden = !isSoundOn.get() || audio?.state === "running";
}

/** Asks the browser for sound, which it may or may not give. */
function requestSound() {
  if (isSoundOn.get()) {
    if (!audio) {
      audio = new AudioContext();
      audio.addEventListener("statechange", showWhetherSilenced);
      busyUntil = 0;
    }
    // A refusal shows in the state.
    audio.resume().catch(showWhetherSilenced);
  }
  showWhetherSilenced();
}

/** Safari may never resume a context that it has interrupted, so a tap replaces one that is not running. */
function requestSoundAfterTap() {
  if (audio && audio.state !== "running") {
    audio.close().catch(showWhetherSilenced);
    audio = undefined;
  }
  requestSound();
}

/**
 * @param {AudioContext} context
 * @param {number[]} pitches
 */
function play(context, pitches) {
  // Tunes follow one another, but a burst of orders plays only two.
  if (busyUntil > context.currentTime + tuneSeconds) return;
  const tuneStart = Math.max(context.currentTime, busyUntil);
  busyUntil = tuneStart + tuneSeconds;
  pitches.forEach((frequency, index) => {
    const start = tuneStart + 0.2 * index;
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + 0.6);
  });
}

/** @param {keyof typeof tunes} kind */
export function chime(kind) {
  requestSound();
  if (isSoundOn.get() && audio) play(audio, tunes[kind]);
}

document.addEventListener("click", requestSoundAfterTap);
document.addEventListener("visibilitychange", () => document.hidden || requestSound());
$("#sound").checked = Boolean(isSoundOn.get());
$("#sound").addEventListener("change", () => {
  isSoundOn.set($("#sound").checked);
  chime("new");
});
requestSound();
