"""Rewrites every file under demo/assets."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import soundfile
from PIL import Image

import backdrops
import boss
import cave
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
import surfaces
import tiles
from canvas import Canvas
from synth import RATE, Signal, pcm

ASSETS = Path(__file__).resolve().parent.parent / "assets"
# The sheets whose normal maps are made from their shapes, with the size of their frames.
EMBOSSED: dict[str, tuple[int, int]] = {
    "shooter/ship": (32, 20),
    "shooter/drone": (20, 20),
    "shooter/dart": (24, 14),
    "shooter/gunner": (28, 28),
    "shooter/mine": (22, 22),
    "shooter/cruiser": (56, 36),
    "shooter/boss_hull": (128, 144),
}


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
        "runner/spring": strip(runner_cast.spring, 3),
        "runner/slab": runner_cast.slab(),
        "runner/crate": tiles.crate(24),
        "runner/tiles": tiles.tiles(),
        "runner/sky": moonscape.sky(),
        "runner/hills_far": moonscape.hills_far(),
        "runner/hills_near": moonscape.hills_near(),
        "runner/rain": moonscape.rain(),
        "runner/cave_wall": cave.wall()[0],
        "runner/torch": strip(cave.torch, 6),
        "runner/lamp": cave.lamp(),
        "examples/rock": strip(tiles.diggable, 16),
    }


def maps(sheets: dict[str, Canvas]) -> dict[str, Image.Image]:
    """The normal maps and glow maps of some sheets."""
    normals = {name: surfaces.embossed(sheets[name], frame, 4, 3) for name, frame in EMBOSSED.items()}
    normals["runner/tiles"] = surfaces.embossed(sheets["runner/tiles"], (16, 16), 2, 14)
    normals["runner/cave_wall"] = surfaces.normals_of(cave.wall()[1], "wrap")
    # Ore, lamps, crystals and plants shine. The moss, which shares their colours, does not.
    sheet = sheets["runner/tiles"]
    shining = sheet.where("WCcYvP") & sheet.box(0, 0, 112, 48) | sheet.where("LY") & sheet.box(32, 32, 16, 16)
    glows = {"runner/tiles_glow": surfaces.glow(shining)}
    return {f"{name}_normals": image for name, image in normals.items()} | glows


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
    sheets = images()
    for name, image in ({name: canvas.image() for name, canvas in sheets.items()} | maps(sheets)).items():
        image.save(destination(f"{name}.png"), optimize=True)
    font.build().save(destination("ui/pixel.ttf"))
    for name, signal in sounds.sounds().items():
        soundfile.write(destination(f"sound/{name}.wav"), pcm(signal), RATE, "PCM_16")
    for name, song in songs.SONGS.items():
        write_ogg(destination(f"sound/{name}.ogg"), music.render(song))


if __name__ == "__main__":
    main()
