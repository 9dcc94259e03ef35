"""Oscillators, noise, envelopes and filters shared by the effects and the music."""

import numpy as np
from numpy.typing import NDArray

RATE = 22050

Signal = NDArray[np.float64]

# The amplitude of each waveform's harmonics.
ORDERS = np.arange(1, 33)
SINE = np.ones(1)
SAW = 0.6 / ORDERS
SQUARE = 0.9 * (ORDERS % 2) / ORDERS
PULSE = 0.8 * np.sin(ORDERS * np.pi / 4) / ORDERS
TRIANGLE = np.sin(ORDERS[:9] * np.pi / 2) / ORDERS[:9] ** 2

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(note: str) -> float:
    """The frequency of a note such as "A4", "F#5" or "Bb2"."""
    key = SEMITONES[note[0]] + note[1:].count("#") - note[1:].count("b") + 12 * int(note[-1])
    return float(440 * 2 ** ((key - 57) / 12))


def timeline(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def tone(wave: Signal, t: Signal, hertz: Signal | float, cutoff: Signal | float = 5000) -> Signal:
    """An additive oscillator: harmonics roll off above `cutoff` and stop short of aliasing."""
    frequency = np.broadcast_to(hertz, t.shape)
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    total = np.zeros_like(t)
    for order, amplitude in enumerate(wave, 1):
        if order * frequency.min() > RATE * 0.46:
            break
        if abs(amplitude) > 1e-6:
            partial = order * frequency
            gain = np.clip((RATE * 0.46 - partial) / 1000, 0, 1) / np.sqrt(1 + (partial / cutoff) ** 4)
            total += amplitude * gain * np.sin(order * phase)
    return total


def glide(t: Signal, start: float, end: float, seconds: float) -> Signal:
    """An exponential approach from `start` to `end` with the given time constant."""
    return end + (start - end) * np.exp(-t / seconds)


def decay(t: Signal, seconds: float) -> Signal:
    return np.exp(-t / seconds)


def fade(signal: Signal, attack: float = 0.003, release: float = 0.02) -> Signal:
    """Eases both ends to zero, so that nothing clicks."""
    t = np.arange(len(signal)) / RATE
    ramp = np.minimum(1, np.minimum(t / attack, t[::-1] / release))
    return signal * np.sin(ramp * np.pi / 2) ** 2


def band(signal: Signal, low: float, high: float) -> Signal:
    """A circular band-pass filter: a loop that goes in comes out a loop."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE) + 1e-9
    gain = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 6))
    return np.fft.irfft(np.fft.rfft(signal) * gain, len(signal))


def hiss(t: Signal, low: float, high: float, seed: int = 0) -> Signal:
    noise = band(np.random.default_rng(seed).standard_normal(len(t)), low, high)
    return noise * 0.4 / noise.std()


def normalise(signal: Signal, peak_db: float) -> Signal:
    return signal * float(10 ** (peak_db / 20) / np.abs(signal).max())


def pcm(signal: Signal) -> NDArray[np.int16]:
    return np.round(signal * 32767).astype("<i2")
