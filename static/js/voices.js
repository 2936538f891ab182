// A few short sounds, made on the spot.
const APART = 0.07; // seconds; a crowd's blows must not add up to a roar
let last = {};
let audio, hiss;

function voice(source, pitch, start, [from, to, length, volume], output = source) {
  const gain = audio.createGain();
  pitch.setValueAtTime(from, start);
  pitch.exponentialRampToValueAtTime(to, start + length);
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.005);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function tone(start, ...shape) {
  const source = new OscillatorNode(audio, { type: "triangle" });
  voice(source, source.frequency, start, shape);
}

function noise(start, ...shape) {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = source.connect(new BiquadFilterNode(audio, { type: "bandpass", Q: 2 }));
  voice(source, filter.frequency, start, shape, filter);
}

// After its start, each voice has a first and last pitch, a length and a volume.
const SOUNDS = {
  dice: (at) => [0, 0.06, 0.14, 0.19, 0.28].forEach((t) => noise(at + t, 3200 - 4000 * t, 1600, 0.05, 0.8 - t)),
  hit(at) {
    tone(at, 220, 60, 0.18, 0.5);
    noise(at, 1400, 400, 0.12, 0.7);
  },
  critical(at) {
    SOUNDS.hit(at);
    [784, 988, 1319].forEach((pitch, index) => tone(at + 0.07 * index, pitch, pitch, 0.3, 0.15));
  },
  miss: (at) => noise(at, 500, 3000, 0.25, 0.6),
  fall(at) {
    tone(at, 330, 55, 0.5, 0.4);
    noise(at + 0.25, 300, 90, 0.25, 0.9);
  },
  turn: (at) => [587, 880].forEach((pitch, index) => tone(at + 0.13 * index, pitch, pitch, 0.4, 0.25)),
};
SOUNDS.open = SOUNDS.hit;

export function play(context, name, delay) {
  if (!SOUNDS[name]) return;
  if (audio !== context) {
    audio = context;
    last = {};
    hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
  }
  const at = audio.currentTime + delay / 1000;
  if (Math.abs(at - last[name]) < APART) return;
  SOUNDS[name]((last[name] = at));
}
