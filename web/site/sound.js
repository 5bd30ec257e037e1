// Playing the sounds that the game has made.

/** @type {AudioContext | undefined} */
let context;

/** Lets sound play, which a browser allows only after a click, a touch or a key. */
export function startSoundAtFirstTouch() {
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, () => {
      if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
      context ??= new AudioContext();
      void context.resume();
    });
  }
}

/**
 * @param {Float32Array<ArrayBuffer>[]} channels
 * @param {number} sampleRate
 */
export function play(channels, sampleRate) {
  const length = channels[0]?.length;
  // A suspended context would keep its sounds, and play them all at once later.
  if (context?.state !== "running" || !length) return;
  const buffer = context.createBuffer(channels.length, length, sampleRate);
  channels.forEach((samples, index) => buffer.copyToChannel(samples, index));
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
