"""Sound effects."""

import numpy as np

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


def chirp(wave: Signal, start: float, end: float, seconds: float, cutoff: float) -> Signal:
    t = timeline(seconds)
    return tone(wave, t, glide(t, start, end, seconds / 3), cutoff) * decay(t, seconds / 2.8)


def jingle(wave: Signal, notes: str, step: float, ring: float, cutoff: float = 3500) -> Signal:
    """Plays one note a step ("-" holds the last one) and lets the final note ring."""
    names = notes.split()
    starts = [index for index, name in enumerate(names) if name != "-"]
    total = np.zeros_like(timeline(starts[-1] * step + ring + 0.05))
    lengths = [*(np.diff(starts) * step + 0.03), ring]
    for index, length in zip(starts, lengths, strict=True):
        t = timeline(length)
        note = fade(tone(wave, t, pitch(names[index]), cutoff) * decay(t, ring / 3), release=0.03)
        start = round(index * step * RATE)
        total[start : start + len(note)] += note
    return total


def layers(*parts: Signal) -> Signal:
    total = np.zeros(max(map(len, parts)))
    for part in parts:
        total[: len(part)] += fade(part, 0.001)
    return total


def delayed(signal: Signal, seconds: float) -> Signal:
    return np.pad(fade(signal), (round(seconds * RATE), 0))


def blast(seconds: float, depth: float, seed: int) -> Signal:
    """A crack, a roar and a rumble, each outlasting the one before, over a falling thump."""
    t = timeline(seconds)
    crack = hiss(t, 1200, 4500, seed) * decay(t, seconds / 16) * 0.6
    roar = hiss(t, 250, 1300, seed + 1) * decay(t, seconds / 6)
    rumble = hiss(t, 50, 320, seed + 2) * decay(t, seconds / 4)
    thump = tone(SINE, t, glide(t, depth * 3.5, depth, 0.05)) * decay(t, seconds / 6)
    return np.tanh(crack + roar + rumble + 0.8 * thump)


def alarm() -> Signal:
    t = timeline(0.45)
    hertz = glide(t, 330, 587, 0.1)
    whoop = fade(tone(SAW, t, hertz, 1800) + 0.6 * tone(SQUARE, t, hertz / 2, 1200), 0.03, 0.14)
    return np.tile(whoop, 3)


def hurt() -> Signal:
    t = timeline(0.42)
    hertz = glide(t, 520, 70, 0.13) * (1 + 0.16 * np.sin(2 * np.pi * 32 * t))
    return layers(tone(SQUARE, t, hertz, 2200) * decay(t, 0.14), blast(0.3, 70, 9) * 0.7)


def sounds() -> dict[str, Signal]:
    tick = timeline(0.07)
    peaks_and_signals = {
        "shoot": (-18, chirp(PULSE, 1500, 380, 0.09, 2600)),
        "enemy_shoot": (
            -10,
            layers(chirp(SAW, 620, 170, 0.17, 1800), chirp(SINE, 930, 255, 0.12, 3000) * 0.4),
        ),
        "hit": (
            -9,
            layers(chirp(TRIANGLE, 760, 240, 0.07, 3000), hiss(tick, 900, 3800) * decay(tick, 0.012)),
        ),
        "explode": (-6, blast(0.5, 62, 1)),
        "explode_big": (
            -6,
            layers(
                blast(1.8, 40, 4),
                delayed(blast(0.6, 70, 7), 0.2) * 0.5,
                delayed(blast(1.2, 46, 11), 0.46) * 0.7,
            ),
        ),
        "pickup": (-6, jingle(PULSE, "G4 D5 G5 A5 D6", 0.05, 0.28)),
        "hurt": (-6, hurt()),
        "alarm": (-7, alarm()),
        "menu_move": (-9, jingle(TRIANGLE, "A5", 0.04, 0.06)),
        "menu_select": (-7, jingle(PULSE, "D5 A5 D6", 0.055, 0.2, 2600)),
        "jump": (-8, chirp(SQUARE, 190, 640, 0.18, 1700)),
        "coin": (-8, jingle(TRIANGLE, "D6 F#6 A6", 0.04, 0.24)),
        "victory": (
            -6,
            layers(
                jingle(PULSE, "E5 G5 B5 - A5 - G5 A5 - F#5 A5 D6 - - E6", 0.115, 1.3),
                jingle(SQUARE, "G4 - - - E5 - - D5 - - - F#5 - - G#5", 0.115, 1.3, 1800) * 0.4,
                jingle(TRIANGLE, "C3 - - - C3 - - D3 - - - D3 - - E3", 0.115, 1.4) * 0.8,
            ),
        ),
        "game_over": (
            -6,
            layers(
                jingle(PULSE, "B4 - G4 A4 - E4 F#4 - D#4 - E4", 0.16, 1.2, 1800),
                jingle(TRIANGLE, "E3 - - C3 - - B2 - - - E2", 0.16, 1.3) * 0.8,
            ),
        ),
    }
    return {
        name: normalise(fade(band(signal, 30, 8000), 0.002), peak)
        for name, (peak, signal) in peaks_and_signals.items()
    }
