// Sounds, made on the spot from tones and filtered noise, and the vibration that goes with them.

import { settings } from "../settings.js";

/** @typedef {[wave: OscillatorType | "noise", hertz: number, seconds: number, volume: number, delay?: number]} Note */

/** @satisfies {Record<string, {notes: Note[], buzz?: number[]}>} */
const SOUNDS = {
  card: {
    notes: [
      ["noise", 2200, 0.06, 0.5],
      ["sine", 190, 0.05, 0.2],
    ],
    buzz: [8],
  },
  otherCard: { notes: [["noise", 1300, 0.07, 0.35]] },
  turn: { notes: [["noise", 4200, 0.04, 0.2]] },
  call: { notes: [["triangle", 520, 0.1, 0.18]] },
  beat: { notes: [["sine", 660, 0.08, 0.18]] },
  flip: {
    notes: [
      ["sine", 990, 0.16, 0.2],
      ["noise", 1800, 0.08, 0.5],
    ],
    buzz: [15],
  },
  fumble: { notes: [["triangle", 150, 0.16, 0.3]], buzz: [25, 40, 25] },
  beaten: {
    notes: [
      ["sine", 420, 0.07, 0.15],
      ["sine", 310, 0.1, 0.15, 0.07],
    ],
  },
  cue: {
    notes: [
      ["square", 880, 0.09, 0.07],
      ["square", 1175, 0.14, 0.07, 0.08],
    ],
    buzz: [40],
  },
  slap: {
    notes: [
      ["noise", 700, 0.16, 1],
      ["sine", 85, 0.18, 0.6],
    ],
    buzz: [60],
  },
  deal: { notes: [0, 1, 2, 3, 4].map((n) => ["noise", 2600, 0.04, 0.25, n * 0.05]) },
  win: {
    notes: [523, 659, 784, 1047].map((hz, n) => ["triangle", hz, 0.35, 0.2, n * 0.11]),
    buzz: [40, 60, 90],
  },
  lose: { notes: [440, 392, 330].map((hz, n) => ["triangle", hz, 0.3, 0.14, n * 0.15]) },
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer} */
let noise;

// Browsers allow sound only after a press, and a phone suspends it again when it is locked.
function unlock() {
  if (!settings.sound || !window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.getChannelData(0).set(Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
  }
  if (audio.state !== "running") audio.resume().catch(() => {});
}
for (const type of ["pointerup", "touchend", "keydown", "click"]) addEventListener(type, unlock);

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (!settings.sound || audio?.state !== "running") return;
  /** @type {{notes: Note[], buzz?: number[]}} */
  const { notes, buzz } = SOUNDS[name];
  if (buzz) navigator.vibrate?.(buzz);
  for (const [wave, frequency, seconds, volume, delay = 0] of notes) {
    const start = audio.currentTime + delay;
    const level = new GainNode(audio);
    level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(audio, { buffer: noise })
        : new OscillatorNode(audio, { type: wave, frequency });
    const shaped =
      wave === "noise"
        ? source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))
        : source;
    shaped.connect(level).connect(audio.destination);
    source.onended = () => level.disconnect();
    source.start(start);
    source.stop(start + seconds);
  }
}
