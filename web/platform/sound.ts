// Sounds, made from tones and filtered noise, and the vibration that goes with them.

import { settings } from "../settings/settings";

type Note = [wave: OscillatorType | "noise", hertz: number, seconds: number, volume: number, delay?: number];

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
  arrival: { notes: [784, 1047].map((hz, n) => ["sine", hz, 0.45, 0.22, n * 0.16]), buzz: [30, 60, 30] },
  yourTurn: {
    notes: [659, 784, 988, 784, 1319].map((hz, n) => ["triangle", hz, n < 4 ? 0.16 : 0.5, 0.26, n * 0.13]),
    buzz: [80, 60, 80, 60, 200],
  },
  deal: { notes: [0, 1, 2, 3, 4].map((n) => ["noise", 2600, 0.04, 0.25, n * 0.05]) },
  win: {
    notes: [523, 659, 784, 1047].map((hz, n) => ["triangle", hz, 0.35, 0.2, n * 0.11]),
    buzz: [40, 60, 90],
  },
  lose: { notes: [440, 392, 330].map((hz, n) => ["triangle", hz, 0.3, 0.14, n * 0.15]) },
} satisfies Record<string, { notes: Note[]; buzz?: number[] }>;

const SAMPLE_RATE = 22050;

/** Made ahead, so that playing one takes next to nothing from a frame. */
const recordings: Map<string, AudioBuffer> = new Map();
let audio: AudioContext | undefined;

function record(notes: Note[]) {
  const length = Math.max(...notes.map(([, , seconds, , delay = 0]) => delay + seconds));
  const context = new OfflineAudioContext(1, Math.ceil(length * SAMPLE_RATE), SAMPLE_RATE);
  for (const [wave, frequency, seconds, volume, delay = 0] of notes) {
    const level = new GainNode(context);
    level.gain.setValueAtTime(volume, delay).exponentialRampToValueAtTime(0.001, delay + seconds);
    level.connect(context.destination);
    let source: AudioScheduledSourceNode;
    if (wave === "noise") {
      const buffer = context.createBuffer(1, context.length, SAMPLE_RATE);
      buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
      source = new AudioBufferSourceNode(context, { buffer });
      source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency })).connect(level);
    } else {
      source = new OscillatorNode(context, { type: wave, frequency });
      source.connect(level);
    }
    source.start(delay);
    source.stop(delay + seconds);
  }
  return context.startRendering();
}

// Browsers allow sound only after a press, and a phone suspends it again when it is locked.
function unlock() {
  if (!settings.sound || !window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    for (const [name, { notes }] of Object.entries(SOUNDS))
      record(notes).then((made) => recordings.set(name, made));
  }
  if (audio.state !== "running") audio.resume().catch(() => {});
}
for (const type of ["pointerup", "touchend", "keydown", "click"]) addEventListener(type, unlock);

export function playSound(name: keyof typeof SOUNDS) {
  if (!settings.sound || !audio) return;
  const sound = SOUNDS[name];
  if ("buzz" in sound) navigator.vibrate?.(sound.buzz);
  const buffer = recordings.get(name);
  if (!buffer || audio.state !== "running") return;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}
