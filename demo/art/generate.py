"""Rewrites every file under demo/assets."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import soundfile

import backdrops
import boss
import effects
import enemies
import font
import interface
import moonscape
import music
import pickups
import runner_cast
import ship
import songs
import sounds
import tiles
from canvas import Canvas
from synth import RATE, Signal, pcm

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def strip(draw: Callable[[int], Canvas], count: int) -> Canvas:
    return Canvas.sheet([draw(frame) for frame in range(count)])


def images() -> dict[str, Canvas]:
    return {
        "shooter/ship": ship.ship(),
        "shooter/flame": ship.flame(),
        "shooter/shield": ship.shield(),
        "shooter/drone": strip(enemies.drone, 4),
        "shooter/dart": strip(enemies.dart, 4),
        "shooter/gunner": strip(enemies.gunner, 4),
        "shooter/mine": strip(enemies.mine, 4),
        "shooter/cruiser": strip(enemies.cruiser, 4),
        "shooter/boss_hull": strip(boss.hull, 2),
        "shooter/boss_core": strip(boss.core, 6),
        "shooter/boss_turret": strip(boss.turret, 3),
        "shooter/shot": strip(effects.shot, 2),
        "shooter/enemy_shot": strip(effects.enemy_shot, 4),
        "shooter/explosion": strip(effects.explosion, 8),
        "shooter/spark": effects.spark(),
        "shooter/pickups": strip(pickups.pickup, 4),
        "shooter/nebula": backdrops.nebula(),
        "shooter/stars_far": backdrops.stars_far(),
        "shooter/stars_near": backdrops.stars_near(),
        "shooter/planet": backdrops.planet(),
        "shooter/ridge": backdrops.ridge(),
        "ui/logo": interface.logo(),
        "ui/panel": interface.panel(),
        "ui/icon": interface.icon(),
        "runner/hero": strip(runner_cast.hero, 12),
        "runner/coin": strip(runner_cast.coin, 6),
        "runner/crawler": strip(runner_cast.crawler, 4),
        "runner/goal": strip(runner_cast.goal, 4),
        "runner/crate": tiles.crate(24),
        "runner/tiles": tiles.tiles(),
        "runner/sky": moonscape.sky(),
        "runner/hills_far": moonscape.hills_far(),
        "runner/hills_near": moonscape.hills_near(),
    }


def destination(name: str) -> Path:
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write_ogg(path: Path, signal: Signal) -> None:
    """Encodes with a fixed stream serial number, so that the bytes repeat from run to run."""
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", "--serial=1", "--quality=4", *raw, f"--output={path}", "-"]
    subprocess.run(command, input=pcm(signal).tobytes(), check=True)


def main() -> None:
    for name, canvas in images().items():
        canvas.image().save(destination(f"{name}.png"), optimize=True)
    font.build().save(destination("ui/pixel.ttf"))
    for name, signal in sounds.sounds().items():
        soundfile.write(destination(f"sound/{name}.wav"), pcm(signal), RATE, "PCM_16")
    for name, song in songs.SONGS.items():
        write_ogg(destination(f"sound/{name}.ogg"), music.render(song))


if __name__ == "__main__":
    main()
