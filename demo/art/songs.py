"""The four scores.

A bar has sixteen steps. A melody is a list of `note:steps` (`-` rests), with `|` between bars.
A pattern has one character a step: `.` rests and `-` holds. Bass patterns play the chord's
root (`r`), fifth (`f`), octave (`o`) or flat second (`b`); arpeggio patterns number the chord's notes.
"""

from dataclasses import dataclass, replace

from synth import PULSE, SAW, SQUARE, TRIANGLE, Signal


@dataclass(frozen=True)
class Section:
    chords: str
    melody: str
    bass: str
    arpeggio: str
    kick: str
    snare: str
    hat: str
    doubled: bool = False


@dataclass(frozen=True)
class Song:
    tempo: float
    lead: Signal
    sections: tuple[Section, ...]
    drums: float = 1
    pad: float = 1
    swing: float = 0
    legato: float = 0.95


TITLE_A = Section(
    chords="Dm7 Bbmaj7 Fmaj7 C",
    melody="A4:3 D5:3 E5:2 F5:6 E5:2 | D5:6 F5:2 A5:8 | G5:3 A5:3 F5:2 E5:4 C5:4 | D5:3 E5:9 -:4",
    bass="r-----r-r-----f-",
    arpeggio="0.1.2.3.4.3.2.1.",
    kick="x.........x.....",
    snare="................",
    hat="..x...x...x...x.",
)
TITLE_B = replace(
    TITLE_A,
    chords="Gm7 Am7 Bbmaj7 A",
    melody="""D5:2 G5:2 A5:2 Bb5:6 A5:2 G5:2 | A5:3 C6:3 G5:2 E5:8 |
        F5:2 A5:2 D6:5 C6:1 A5:2 F5:4 | E5:6 D5:2 C#5:6 -:2""",
    arpeggio="0123432101234321",
    kick="x.....x.x.......",
    snare="....x.......x...",
    doubled=True,
)

STAGE_OPENING = """E5:3 B4:3 E5:2 F#5:2 G5:4 F#5:2 | E5:3 D5:3 B4:8 -:2 |
    E5:3 C5:3 E5:2 G5:2 B5:4 A5:2 | F#5:3 G5:3 A5:8 -:2 |"""
STAGE_A = Section(
    chords="Em Em Cmaj7 D Em Em Am B",
    melody=STAGE_OPENING
    + """B5:3 G5:3 E5:2 F#5:2 G5:4 A5:2 | B5:3 D6:3 B5:6 A5:2 G5:2 |
    A5:3 E5:3 C5:2 E5:2 A5:4 G5:2 | F#5:6 E5:2 D#5:4 B4:4""",
    bass="r-rror-rr-rror-f",
    arpeggio="0.2.1.3.0.2.1.3.",
    kick="x...x...x...x...",
    snare="....x.......x...",
    hat="..x...x...x...xx",
)
STAGE_A2 = replace(
    STAGE_A,
    chords="Em Em Cmaj7 D Am C D Em",
    melody=STAGE_OPENING
    + """C6:3 B5:3 A5:2 E5:4 A5:2 B5:2 | C6:3 B5:3 G5:2 E5:4 G5:4 |
    A5:3 F#5:3 D5:2 G5:4 F#5:4 | E5:10 -:2 E5:2 F#5:2""",
    arpeggio="0213021302130243",
    hat="x.xxx.xxx.xxx.xx",
)
STAGE_B = replace(
    STAGE_A2,
    chords="Cmaj7 D G Em Am Bm7 Cmaj7 D",
    melody="""G5:6 A5:2 B5:8 | A5:6 F#5:2 D5:4 A5:4 | B5:6 C6:2 D6:8 | B5:6 A5:2 G5:4 E5:4 |
        C6:6 B5:2 A5:4 C6:4 | D6:6 B5:2 F#5:4 B5:4 | E6:6 D6:2 B5:4 G5:4 | A5:12 -:4""",
    bass="r-o-r-o-r-o-r-of",
    arpeggio="0123432101234321",
    doubled=True,
)
STAGE_BRIDGE = replace(
    STAGE_A2,
    chords="Am C B B",
    melody="E5:3 C5:3 A4:6 -:4 | G5:3 E5:3 C5:6 -:4 | F#5:3 D#5:3 B4:6 -:4 | B4:2 -:1 B4:2 -:1 C5:2 D#5:4 F#5:4",
    bass="r--r--r-r--r--o-",
    kick="x.....x.........",
    snare="........x.......",
)

BOSS_A = Section(
    chords="Cm Cm Db Cm Cm Cm Ab G",
    melody="""C5:2 -:1 C5:2 -:1 G5:4 F#5:2 G5:2 Eb5:2 | Db5:3 C5:7 -:2 G4:2 C5:2 |
        Db5:2 -:1 Db5:2 -:1 Ab5:4 G5:2 Ab5:2 F5:2 | G5:3 Eb5:3 C5:6 -:4 |
        C5:2 -:1 C5:2 -:1 G5:4 F#5:2 G5:2 C6:2 | B5:3 G5:7 -:2 F5:2 G5:2 |
        Ab5:3 Eb5:3 C5:2 Ab5:3 G5:3 F5:2 | G5:3 D5:3 B4:6 -:4""",
    bass="rrorrorrorrorrbr",
    arpeggio="0.30.30.2.32.31.",
    kick="x..x..x.x..x..x.",
    snare="....x.......x...",
    hat="x.x.x.x.x.x.x.xx",
)
BOSS_B = replace(
    BOSS_A,
    chords="Fm Fm Cm Cm Db Ddim G G",
    melody="""F5:6 G5:2 Ab5:6 C6:2 | Db6:4 C6:4 Ab5:4 F5:4 | G5:6 Ab5:2 G5:4 Eb5:4 | C5:8 D5:4 Eb5:4 |
        F5:6 Ab5:2 Db6:8 | F5:6 Ab5:2 D6:8 | D6:3 B5:3 G5:2 B5:3 G5:3 F5:2 | Ab5:2 G5:2 F5:2 Eb5:2 D5:4 B4:4""",
    bass="r-rrr-rrr-rroror",
    arpeggio="3210321032104321",
    kick="x...x...x...x.x.",
    doubled=True,
)

RUNNER_A = Section(
    chords="G Em C D G Em F D",
    melody="""D5:2 G5:1 A5:1 B5:2 G5:1 D5:2 -:1 E5:2 G5:4 | E5:2 G5:1 A5:1 B5:2 D6:1 B5:5 -:4 |
        C6:2 B5:1 G5:2 -:1 E5:2 G5:2 E5:2 C5:2 E5:2 | D5:2 F#5:1 A5:5 -:4 E5:2 F#5:2 |
        D5:2 G5:1 A5:1 B5:2 G5:1 D5:2 -:1 E5:2 G5:4 | E5:2 G5:1 A5:1 B5:2 D6:1 E6:5 -:2 D6:2 |
        C6:2 A5:1 F5:2 -:1 A5:2 C6:3 B5:1 A5:2 G5:2 | F#5:2 A5:1 D5:7 -:6""",
    bass="r-..f-.ro-..f-r.",
    arpeggio="..2...31..2...31",
    kick="x......xx.......",
    snare="....x.......x...",
    hat="x.xxx.x.x.xxx.xx",
)
RUNNER_B = replace(
    RUNNER_A,
    chords="Cmaj7 Bm7 Am7 G Cmaj7 Bm7 Eb F",
    melody="""E5:3 G5:3 B5:6 A5:2 G5:2 | F#5:3 A5:3 D5:8 -:2 | C5:3 E5:3 G5:4 A5:2 G5:2 E5:2 | D5:3 B4:3 D5:6 -:4 |
        E5:3 G5:3 B5:6 C6:2 B5:2 | A5:3 B5:3 D6:8 -:2 | Bb5:3 G5:3 Eb5:2 G5:4 Bb5:4 | C6:3 A5:3 F5:2 A5:4 -:4""",
    bass="r-.ro-r.f-.ro-f.",
    arpeggio="0.12.13.0.12.143",
    kick="x...x...x...x...",
    doubled=True,
)

SONGS = {
    "title": Song(76, TRIANGLE, (TITLE_A, TITLE_B), drums=0.5, pad=1.5),
    "stage": Song(150, PULSE, (STAGE_A, STAGE_A2, STAGE_B, STAGE_BRIDGE)),
    "boss": Song(160, SAW, (BOSS_A, BOSS_B)),
    "runner": Song(128, SQUARE, (RUNNER_A, RUNNER_B), drums=0.8, pad=0.7, swing=0.25, legato=0.75),
}
