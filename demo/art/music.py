"""Plays a score into a loop. Note tails and echoes wrap round to the start, so there is no seam."""

import re
from collections.abc import Iterator

import numpy as np

from songs import Section, Song
from synth import (
    PULSE,
    RATE,
    SAW,
    SINE,
    SQUARE,
    TRIANGLE,
    Signal,
    band,
    decay,
    fade,
    glide,
    hiss,
    normalise,
    pitch,
    timeline,
    tone,
)

STEPS = 16
QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "dim": (0, 3, 6), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11)}
BASS_INTERVALS = {"r": 0, "b": 1, "f": 7, "o": 12}


def fold(hertz: float, lowest: float) -> float:
    """Moves a pitch into the octave that starts at `lowest`."""
    return float(lowest * 2 ** (np.log2(hertz / lowest) % 1))


def chord(name: str) -> list[float]:
    """The pitches of a chord such as "Bbmaj7", root first."""
    split = 2 if name[1:2] in ("#", "b") else 1
    return [pitch(name[:split] + "3") * 2 ** (interval / 12) for interval in QUALITIES[name[split:]]]


def hits(pattern: str) -> Iterator[tuple[int, str, int]]:
    """The step, symbol and length of each note in a pattern."""
    if len(pattern) != STEPS:
        raise ValueError(f"pattern {pattern!r} is not {STEPS} steps long")
    for match in re.finditer(r"[^.-]-*", pattern):
        yield match.start(), match[0][0], len(match[0])


def notes(bar: str) -> Iterator[tuple[int, float, int]]:
    """The step, pitch and length of each note in one bar of a melody."""
    step = 0
    for token in bar.split():
        name, length = token.split(":")
        if name != "-":
            yield step, pitch(name), int(length)
        step += int(length)
    if step != STEPS:
        raise ValueError(f"bar {bar.strip()!r} is not {STEPS} steps long")


def lead(wave: Signal, hertz: float, seconds: float) -> Signal:
    t = timeline(seconds + 0.03)
    vibrato = 1 + 0.007 * np.clip(t * 4 - 0.6, 0, 1) * np.sin(2 * np.pi * 5.5 * t)
    voice = tone(wave, t, hertz * vibrato, glide(t, 4800, 2600, 0.15))
    return fade(voice * glide(t, 1, 0.65, 0.15), 0.006, 0.05)


def bass(hertz: float, seconds: float) -> Signal:
    t = timeline(seconds)
    voice = tone(SAW, t, hertz, glide(t, 1800, 420, 0.07)) + 0.3 * tone(SINE, t, hertz)
    return fade(voice * glide(t, 1, 0.6, 0.2), 0.004, 0.025)


def pluck(hertz: float) -> Signal:
    t = timeline(0.25)
    return fade(tone(PULSE, t, hertz, glide(t, 4000, 900, 0.06)) * decay(t, 0.08))


def pad(pitches: list[float], seconds: float) -> Signal:
    t = timeline(seconds + 0.2)
    voices = [tone(SAW[:10], t, hertz * detune, 1300) for hertz in pitches for detune in (0.996, 1.004)]
    return fade(np.sum(voices, axis=0), 0.15, 0.3)


def drum_kit() -> dict[str, Signal]:
    t, long = timeline(0.22), timeline(1.2)
    shell = tone(TRIANGLE, t, glide(t, 280, 180, 0.02)) * decay(t, 0.04)
    kit = {
        "kick": tone(SINE, t, glide(t, 190, 50, 0.022)) * decay(t, 0.075),
        "snare": 0.5 * shell + 0.75 * hiss(t, 900, 6000, 1) * decay(t, 0.055),
        "hat": 0.2 * hiss(t, 6000, 9500, 2) * decay(t, 0.018),
        "crash": 0.2 * hiss(long, 3500, 9000, 3) * decay(long, 0.3),
    }
    return {name: fade(signal, 0.002) for name, signal in kit.items()}


class Tape:
    """One circular track for each instrument."""

    def __init__(self, song: Song) -> None:
        self.song = song
        self.step = 15 / song.tempo
        bars = sum(len(section.chords.split()) for section in song.sections)
        length = round(bars * STEPS * self.step * RATE)
        self.tracks = {
            name: np.zeros(length) for name in ("lead", "bass", "arpeggio", "pad", "drums", "duck")
        }
        self.kit = drum_kit()

    def add(self, track: str, step: int, signal: Signal) -> None:
        start = round((step + step % 2 * self.song.swing) * self.step * RATE)
        samples = self.tracks[track]
        samples[(start + np.arange(len(signal))) % len(samples)] += signal

    def play_harmony(self, start: int, section: Section, pitches: list[float]) -> None:
        voicing = sorted(fold(hertz, 200) for hertz in pitches)
        self.add("pad", start, pad(voicing, STEPS * self.step))
        ladder = voicing + [hertz * 2 for hertz in voicing]
        for step, symbol, _ in hits(section.arpeggio):
            self.add("arpeggio", start + step, pluck(ladder[int(symbol) + 1]))
        for step, symbol, length in hits(section.bass):
            hertz = fold(pitches[0], 53) * 2 ** (BASS_INTERVALS[symbol] / 12)
            self.add("bass", start + step, bass(hertz, length * self.step))

    def play_melody(self, start: int, section: Section, bar: str) -> None:
        for step, hertz, length in notes(bar):
            seconds = length * self.step * self.song.legato
            self.add("lead", start + step, lead(self.song.lead, hertz, seconds))
            if section.doubled:
                self.add("lead", start + step, 0.3 * lead(SQUARE, hertz * 0.501, seconds))

    def play_drums(self, start: int, section: Section, fill: bool) -> None:
        snare = section.snare[:10] + "x.xxxx" if fill and "x" in section.snare else section.snare
        for drum, pattern in (("kick", section.kick), ("snare", snare), ("hat", section.hat)):
            for step, _, _ in hits(pattern):
                self.add("drums", start + step, self.kit[drum] * (1, 0.6, 0.85, 0.6)[step % 4])
                if drum == "kick":
                    self.add("duck", start + step, fade(decay(timeline(0.25), 0.09), 0.008))

    def echo(self, signal: Signal) -> Signal:
        """Dotted-eighth repeats and a short diffuse tail."""
        delay = round(3 * self.step * RATE)
        repeats = np.sum([np.roll(signal, delay * n) * 0.32**n for n in (1, 2, 3)], axis=0)
        t = timeline(1.4)
        room = fade(hiss(t, 300, 3500, 5) * decay(t, 0.3), 0.03)
        room *= 0.16 / np.linalg.norm(room)
        tail = np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(room, len(signal)), len(signal))
        return signal + band(repeats, 300, 2500) + tail

    def mix(self) -> Signal:
        tracks = self.tracks

        def levelled(name: str, rms: float) -> Signal:
            return tracks[name] * rms / tracks[name].std()

        duck = 1 - 0.5 * self.song.drums * np.minimum(tracks["duck"], 1)
        backing = levelled("bass", 0.125) + levelled("pad", 0.055 * self.song.pad)
        melody = self.echo(levelled("lead", 0.125) + levelled("arpeggio", 0.05))
        total = backing * duck + melody + tracks["drums"] * 0.55 * self.song.drums
        return normalise(band(np.tanh(total), 30, 9500), -6)


def render(song: Song) -> Signal:
    tape = Tape(song)
    start = 0
    for section in song.sections:
        bars = list(zip(section.chords.split(), section.melody.split("|"), strict=True))
        tape.add("drums", start, tape.kit["crash"])
        for number, (name, melody) in enumerate(bars, 1):
            tape.play_harmony(start, section, chord(name))
            tape.play_melody(start, section, melody)
            tape.play_drums(start, section, fill=number == len(bars))
            start += STEPS
    return tape.mix()
