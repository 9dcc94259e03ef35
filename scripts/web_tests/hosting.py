"""Tests of a game among other things: in a site's frame, on a phone, and through loading, reloading and ending."""

import re
from pathlib import Path

from .game import Game

LONG_PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<body style="margin: 0"><div style="height: 2000px"></div>
<iframe src="{}" allow="fullscreen" style="display: block; border: 0; width: min(100%, 480px); aspect-ratio: 16 / 9"></iframe>
<a href="#" id="next">More</a><div style="height: 2000px"></div>"""
FRAME = "document.querySelector('iframe')"
CANVAS = "frames[0].document.querySelector('#glcanvas')"
# The page's own way to keep a recording, since the address has no flag that would make one.
RECORDING = """frames[0].eval("import('./phosphor2d/run.js')").then((run) => {
  run.callSession("phosphor2d_rescue_recording");
  return Object.values(sessionStorage)[0];
})"""
# Places on the demo's screen of 640 by 360.
SHOOTER, RUNNER, PAUSE, TITLE, SKIP = (320, 112), (320, 136), (614, 54), (320, 240), (598, 332)


def open_framed(game: Game, path: str) -> None:
    (game.site / "long.html").write_text(LONG_PAGE.format(path))
    game.send("Emulation.setFocusEmulationEnabled", enabled=True)
    game.first_line = len(game.console)
    game.send("Page.navigate", url=f"{game.address}/long.html")
    game.wait_for("the game", f"frames[0] && {CANVAS}?.dataset.state === 'running'")
    game.wait_frames(5)
    assert game.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"], "it has taken the focus"
    game.evaluate(f"{FRAME}.scrollIntoView()")


def state_of(game: Game) -> str:
    """The demo's state now, by way of its replay."""
    replay, dump = game.results / "now.replay", game.results / "now.txt"
    replay.write_bytes(game.evaluate(RECORDING).encode("latin-1"))
    game.run_natively("--replay", replay, "--dump", dump)
    return dump.read_text()


def wait_for_scenes(game: Game, *names: str) -> None:
    def has_arrived() -> bool:
        state: str = state_of(game)
        return tuple(re.findall(r"the scene = (\w+)", state)) == names and ", fade: None" in state

    game.wait_for(f"the scenes {names}", has_arrived)


def x_of(game: Game, component: str) -> float:
    state: str = state_of(game)
    entity: str = re.search(rf"(Entity\(\w+\)) {component} =", state)[1]
    return float(re.search(re.escape(entity) + r" Transform = \D*2\(([\d.]+)", state)[1])


def test_the_demo_waits_for_a_click_in_a_frame_and_is_then_played_by_keys(game: Game):
    game.resize(640, 360)
    open_framed(game, "demo/index.html?v=1")
    game.wait_for_line("--v=1 is not one of the game's flags, and is ignored")
    game.picture()
    assert game.evaluate(f"{CANVAS}.hasAttribute('data-waiting')")
    game.click(FRAME)
    game.press("Enter")
    wait_for_scenes(game, "Shooter")
    start: float = x_of(game, "Ship")
    game.key("keyDown", "ArrowRight")
    game.key("keyDown", "ArrowDown")
    top: float = game.evaluate("scrollY")
    game.wait_for("the ship to fly", lambda: x_of(game, "Ship") > start + 20)
    game.press("Escape")
    wait_for_scenes(game, "Shooter", "Pause")
    assert game.evaluate("scrollY") == top, "the arrows have scrolled the page"


def play_by_touch(game: Game, width: int, height: int) -> None:
    game.become_phone(width, height)
    open_framed(game, "demo/index.html?v=1")
    box: dict = game.evaluate(f"{FRAME}.getBoundingClientRect().toJSON()")
    game.touch("touchStart", (box["x"] + 10, box["y"] + 10))
    game.touch("touchEnd")
    long, short = max(width, height), min(width, height)
    game.wait_for("the game to fill the screen", f"{CANVAS}.width === {long} && {CANVAS}.height === {short}")
    scale: float = min(long / 640, short / 360)

    def place(point: tuple[float, float]) -> tuple[float, float]:
        along, across = (point[0] - 320) * scale, (point[1] - 180) * scale
        return (width / 2 + along, height / 2 + across) if width > height else (width / 2 - across, height / 2 + along)

    def tap(point: tuple[float, float], *scenes: str) -> None:
        game.touch("touchStart", place(point))
        game.wait_frames(3)
        game.touch("touchEnd")
        wait_for_scenes(game, *scenes)

    def push(point: tuple[float, float], mover: str) -> None:
        start: float = x_of(game, mover)
        game.touch("touchStart", place(point))
        game.wait_for(f"the {mover} to move", lambda: x_of(game, mover) > start + 10)
        game.picture()
        game.touch("touchEnd")

    tap(SHOOTER, "Shooter")
    push((300, 100), "Ship")
    tap(PAUSE, "Shooter", "Pause")
    tap(TITLE, "Title")
    tap(RUNNER, "WithStory")
    game.picture()
    tap(SKIP, "WithStory")
    push((110, 292), "Hero")
    tap(PAUSE, "WithStory", "Pause")


def test_the_demo_is_played_by_touch_alone_on_a_phone_on_its_side(game: Game):
    play_by_touch(game, 568, 320)


def test_the_demo_is_played_by_touch_alone_on_an_upright_phone(game: Game):
    play_by_touch(game, 320, 568)


def test_tab_and_the_wheel_go_to_the_page_unless_the_game_uses_them(game: Game):
    game.resize(640, 360)
    open_framed(game, "probe/index.html")

    def use_both() -> None:
        game.first_line = len(game.console)
        game.mouse("mouseWheel", 100, 100, deltaX=0, deltaY=50)
        game.wait_for_line("Wheel(Vec2(0.0, -0.5))")
        game.send("Input.dispatchKeyEvent", type="rawKeyDown", code="Tab", key="Tab", windowsVirtualKeyCode=9)
        game.key("keyUp", "Tab")
        game.wait_for_line("KeyUp(Tab)")

    game.click(FRAME)
    use_both()
    game.wait_for("the page to scroll and take the focus", "scrollY > 2000 && document.activeElement.id === 'next'")
    game.wait_frames(20)
    game.click(FRAME)
    game.press("KeyU", "u")
    game.wait_for_line("KeyUp(U)")
    game.wait_frames(3)
    use_both()
    game.wait_frames(20)
    assert game.evaluate("[scrollY, document.activeElement.tagName]") == [2000, "IFRAME"]


def test_the_demo_has_no_quit_and_a_game_that_ends_offers_to_start_again(game: Game):
    game.open("demo/?seed=1&ticks=3&dump=state.txt", until="ended")
    title: str = game.download("state.txt").read_text()
    assert '"Options"' in title and '"Quit"' not in title
    game.open("probe/")
    game.press("Escape")
    game.wait_until("ended")
    assert game.notices().strip() == "Start again"
    game.click("document.querySelector('#notices button')")
    game.wait_for_line("visit 2")


def test_a_recording_covers_nothing_and_is_offered_after_a_reload(game: Game):
    game.open("demo/?seed=1&effects=none&record=run.replay")
    assert game.evaluate("canvas.getBoundingClientRect().bottom <= notices.getBoundingClientRect().top")
    game.wait_frames(30)
    game.reload()
    assert game.run_natively("--replay", game.download("before-reload.replay"))["ticks"] > 10


def test_the_bar_fills_as_the_game_loads_and_the_title_stays_text(game: Game):
    game.before_load("""WebAssembly.instantiate = () => new Promise(() => {});""")
    game.open("probe/", until="loading")
    bar: str = "document.querySelector('progress')"
    game.wait_for("the bar to fill", f"{bar}.position === 1")
    files: list[Path] = [
        game.site / "probe/game.wasm",
        game.site / "probe/assets.txt",
        *(game.site / "probe/assets").rglob("*.*"),
    ]
    assert game.evaluate(f"{bar}.max") == sum(file.stat().st_size for file in files)
    assert game.evaluate("[document.title, document.querySelector('b')]") == ["</title><b>Probe & size: 0", None]
    game.picture()


def test_a_script_that_does_not_load_is_explained_on_the_page(game: Game):
    game.send("Network.enable")
    game.expected.append("ERR_BLOCKED_BY_CLIENT")
    for script in ("gl.js", "start.js", "saves.js"):
        game.send("Network.setBlockedURLs", urls=[f"*/{script}"])
        game.open("probe/", until="failed")
        assert "one of its scripts has failed" in game.notices(), game.notices()
