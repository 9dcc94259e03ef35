// Runs on the audio thread, and plays the stereo blocks that sound.js sends.

/** A gap begins and ends with a fade this long, because a jump is heard as a click. */
const FADE_FRAMES = 256;
const REPORT_FRAMES = 512;

class Speaker extends AudioWorkletProcessor {
  blocks = [];
  /** The next sample of the first block. */
  position = 0;
  queued = 0;
  played = 0;
  reported = 0;
  /** From 0 in a gap to FADE_FRAMES at full volume. */
  level = 0;
  ranDry = false;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => {
      this.blocks.push(data);
      this.queued += data.length / 2;
    };
  }

  process(_inputs, [[left, right]]) {
    for (let frame = 0; frame < left.length && this.queued > 0; frame += 1) {
      this.queued -= 1;
      this.played += 1;
      // The level reaches zero just as the queue does.
      this.level = Math.min(this.level + 1, FADE_FRAMES, this.queued);
      this.ranDry ||= this.queued === 0;
      const [block] = this.blocks;
      left[frame] = (block[this.position] * this.level) / FADE_FRAMES;
      right[frame] = (block[this.position + 1] * this.level) / FADE_FRAMES;
      this.position += 2;
      if (this.position === block.length) {
        this.blocks.shift();
        this.position = 0;
      }
    }
    if (this.ranDry || this.played - this.reported >= REPORT_FRAMES) {
      this.port.postMessage({ played: this.played, ranDry: this.ranDry });
      this.reported = this.played;
      this.ranDry = false;
    }
    return true;
  }
}

registerProcessor("phosphor2d-speaker", Speaker);
