// The board's sounds, which are synthesised from a few tones each, and their switch.

import { onClick, part } from "./dom.js";
import { prefer, preferences } from "./storage/keys.js";

/** @import { Session } from "./session.js" */
/** @import { Ply } from "./study.js" */

/** @typedef {[start: number, length: number, pitch: number, lastPitch: number]} Tone In seconds and hertz. */

/** A short tone that falls fast sounds like wood, and a steady one like a bell. @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  move: [[0, 0.07, 420, 150]],
  capture: [
    [0, 0.05, 760, 260],
    [0.045, 0.09, 340, 110],
  ],
  effect: [
    [0, 0.07, 420, 150],
    [0.06, 0.2, 440, 880],
  ],
  check: [
    [0, 0.07, 420, 150],
    [0.04, 0.25, 988, 988],
  ],
  lowTime: [
    [0, 0.1, 1175, 1175],
    [0.16, 0.1, 1175, 1175],
  ],
  end: [
    [0.12, 0.5, 392, 392],
    [0.26, 0.5, 494, 494],
    [0.4, 0.8, 587, 587],
  ],
};
const VOLUME = 0.3;
/** A tone that began at full volume would click. */
const ATTACK_SECONDS = 0.003;

/** @type {AudioContext | undefined} */
let audio;

function isOn() {
  return preferences().sound !== false;
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // A suspended context would keep the tones, and play them all when it wakes.
  if (audio?.state !== "running" || !isOn()) return;
  for (const [delay, length, pitch, lastPitch] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(lastPitch, start + length);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + ATTACK_SECONDS);
    volume.gain.exponentialRampToValueAtTime(VOLUME / 300, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** @param {Ply} ply */
function soundOf({ view, parent }) {
  if (view?.check) return "check";
  if (view?.last?.effects.length) return "effect";
  return (view?.pieces.length ?? 0) < (parent?.view?.pieces.length ?? 0) ? "capture" : "move";
}

/** Browsers let a page make sound only once the user has touched it. */
function wake() {
  if (!isOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {Session} session */
export function wireSounds(session) {
  const showSwitch = () => {
    part("switch-sound").ariaPressed = String(isOn());
  };
  showSwitch();
  window.addEventListener("storage", showSwitch);
  for (const gesture of ["pointerup", "keydown"]) window.addEventListener(gesture, wake, { capture: true });
  onClick("switch-sound", () => {
    prefer({ sound: !isOn() });
    showSwitch();
    wake();
  });

  const snapshot = () => ({ study: session.study, ply: session.ply, end: session.study.root.end() });
  let [last, wasPlaying] = [snapshot(), session.isPlaying];
  session.watch(() => {
    const { study, ply, end } = snapshot();
    if (study === last.study && !session.isElsewhere) {
      if (ply.parent === last.ply) sound(soundOf(ply));
      // The engine may reply while the user looks at an earlier position.
      else if (session.isPlaying && end.parent === last.end) sound(soundOf(end));
      if (wasPlaying && session.isInMatch && !session.isPlaying) sound("end");
    }
    [last, wasPlaying] = [{ study, ply, end }, session.isPlaying];
  });
}
