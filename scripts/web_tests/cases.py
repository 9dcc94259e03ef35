"""The tests. Each also fails if the console has a warning that it did not expect. One may return figures."""

import math
import re
import shutil
from pathlib import Path

from .game import Game
from .picture import Picture, agreement

# Notes every audio context, and listens in on whatever is connected to the speakers.
SOUND_TAP = """
window.contexts = [];
window.AudioContext = class extends AudioContext {
  constructor(options) { super(options); contexts.push(this); }
};
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) connect.call(this, window.tap = new AnalyserNode(this.context));
  return connect.call(this, target);
};
window.peak = () => {
  const samples = new Float32Array(2048);
  window.tap?.getFloatTimeDomainData(samples);
  return Math.max(...samples.map(Math.abs));
};
"""

# Plays a constant level, in blocks of odd lengths, until the speaker runs dry.
STARVED_SPEAKER = """(async () => {
  const context = new OfflineAudioContext(2, 4096, 48000);
  await context.audioWorklet.addModule("phosphor2d/speaker.js");
  const speaker = new AudioWorkletNode(context, "phosphor2d-speaker", { numberOfInputs: 0, outputChannelCount: [2] });
  speaker.connect(context.destination);
  for (const frames of [701, 333, 966]) speaker.port.postMessage(new Float32Array(frames * 2).fill(1));
  await new Promise((resolve) => setTimeout(resolve, 1500));
  return [...(await context.startRendering()).getChannelData(0)];
})()"""


def compare_with_cpu(game: Game, width: int, height: int, ratio: float = 1, **flags) -> str:
    game.resize(width, height, ratio)
    game.open("demo/?seed=1&stats&" + "&".join(f"{name}={value}" for name, value in flags.items()), until="ended")
    assert "llvmpipe" in game.stats()["renderer"], "Mesa is missing: libegl1, libgles2, libgl1-mesa-dri"
    size: str = f"{round(width * ratio)}x{round(height * ratio)}"
    cpu: Picture = game.cpu_picture("--seed=1", "--size", size, *(f"--{name}={value}" for name, value in flags.items()))
    agree, figures = agreement(game.picture(), cpu)
    assert agree, figures
    assert game.stats()["diagnostics"] == [], game.stats()
    return figures


def wait_for_circle(game: Game, x: float, y: float) -> None:
    game.wait_for(f"the circle at {x},{y}", lambda: math.dist(game.picture().centre_of_light(), (x, y)) < 2)


def test_the_demo_starts_with_its_title_and_a_random_seed(game: Game):
    seeds: set[str] = set()
    for _ in range(2):
        game.open("demo/?utm_source=a_link")
        seeds |= {line for line in game.lines() if line.startswith("seed ")}
    assert len(seeds) == 2, seeds
    assert game.evaluate("document.title") != "Loading…" and game.notices() == ""
    game.picture().centre_of_light()


def test_the_test_card_agrees_with_the_cpu_renderer(game: Game):
    return compare_with_cpu(game, 1280, 720, scene="testcard", ticks=10, effects="none")


def test_the_light_card_agrees_with_the_cpu_renderer(game: Game):
    return compare_with_cpu(game, 1280, 720, scene="lightcard", ticks=10, effects="none")


def test_a_letterboxed_picture_agrees_at_a_fractional_pixel_ratio(game: Game):
    return compare_with_cpu(game, 640, 480, 1.5, scene="testcard", ticks=10, effects="none")


def test_all_four_effects_agree_with_the_cpu_renderer(game: Game):
    return compare_with_cpu(game, 640, 360, scene="testcard", ticks=10, effects="bloom,monitor,glitch,inversion")


def test_a_wrong_picture_does_not_agree(game: Game):
    game.resize(640, 360)
    game.open("demo/?scene=testcard&seed=1&ticks=10&effects=none&screenshot=shot.png", until="ended")
    shot: Picture = Picture.decode(game.download("shot.png").read_bytes())
    flags: list[str] = ["--scene=testcard", "--seed=1", "--size=640x360", "--effects=none"]
    assert not agreement(shot, game.cpu_picture(*flags, "--ticks=30"))[0], "a later tick passes"
    cpu: Picture = game.cpu_picture(*flags, "--ticks=10")
    assert agreement(shot, cpu)[0], "the right picture fails"
    for index in (y * shot.width + x for y in range(4) for x in range(4)):
        shot.pixels[index] = tuple(channel ^ 8 for channel in shot.pixels[index])
    assert not agreement(shot, cpu)[0], "a faint 4x4 blot passes"


def test_native_replays_play_to_the_same_hash(game: Game):
    game.resize(160, 90)
    for scene in ("shooter", "runner", "physics"):
        replay: Path = game.site / f"demo/{scene}.replay"
        native: dict = game.run_natively("--scene", scene, "--autoplay", "--seed=7", "--ticks=600", "--record", replay)
        game.open(f"demo/?replay={replay.name}&stats&effects=none", until="ended")
        assert (game.stats()["backend"], game.stats()["ticks"]) == ("miniquad", 600), game.stats()
        assert game.stats()["state_hash"] == native["state_hash"], (game.stats(), native)


def test_the_debugger_goes_through_a_replay_by_keys_and_mouse(game: Game):
    game.resize(800, 450)
    flags: list[str] = ["--scene=runner", "--autoplay", "--seed=7"]
    game.run_natively(*flags, "--ticks=600", "--record", game.site / "demo/debug.replay")
    game.open("demo/?replay=debug.replay&pause-at=500&effects=none")
    game.evaluate("addEventListener('keydown', (event) => window.keptFromBrowser = event.defaultPrevented)")
    # The middle of the bar is tick 300. F5 goes back 15 ticks, and the comma one.
    for kind in ("mousePressed", "mouseReleased"):
        game.mouse(kind, 400, 436, button="left", buttons=int(kind == "mousePressed"), clickCount=1)
    game.wait_frames(30)
    game.press("F5")
    assert game.evaluate("keptFromBrowser"), "F5 would reload the page"
    game.wait_frames(10)
    game.press("Comma", ",")
    game.wait_frames(10)
    game.picture()
    game.press("KeyR", "r")
    assert game.run_natively("--replay", game.download(".replay"))["ticks"] == 284


def test_the_menu_answers_keys_and_the_recording_plays_natively(game: Game):
    game.open("demo/?seed=1&stats&effects=none&record=keys.replay")
    game.press("Enter")
    game.wait_frames(90)
    game.click("document.querySelector('#notices button')")
    game.wait_until("ended")
    web: dict = game.stats()
    assert game.run_natively("--replay", game.download("keys.replay"))["state_hash"] == web["state_hash"]
    untouched: dict = game.run_natively("--seed=1", "--ticks", web["ticks"])
    assert untouched["entities"] != web["entities"], "Enter did not leave the title"


def test_the_circle_follows_the_mouse_and_a_finger(game: Game):
    game.resize(320, 240, 2)
    game.open("demo/?scene=circle")
    game.mouse("mouseMoved", 100, 110)
    wait_for_circle(game, 200, 220)
    game.touch("touchStart", (220, 130))
    wait_for_circle(game, 440, 260)
    game.touch("touchMove", (150, 100))
    wait_for_circle(game, 300, 200)


def test_two_fingers_run_and_jump_at_once(game: Game):
    game.open("demo/?scene=runner&seed=1&stats&effects=none&record=touch.replay")
    game.resize(640, 360 + game.evaluate("notices.offsetHeight"))
    game.wait_frames(2)
    game.touch("touchStart", (320, 100))
    game.touch("touchEnd")
    game.wait_frames(20)
    game.touch("touchStart", (110, 292))
    game.touch("touchStart", (110, 292), (572, 292))
    game.wait_frames(10)
    game.evaluate("wasm_exports.phosphor2d_request_close()")
    game.wait_until("ended")
    dump: Path = game.results / "state.txt"
    played: dict = game.run_natively("--replay", game.download("touch.replay"), "--dump", dump)
    assert played["state_hash"] == game.stats()["state_hash"]
    state: str = dump.read_text()
    hero: str = re.search(r"(Entity\(\w+\)) Hero =", state)[1]
    x: float = float(re.search(re.escape(hero) + r" Transform = \D*2\(([\d.]+)", state)[1])
    assert x > 75, f"the stick has left the hero at {x}"
    assert re.search(r'Finger \{ number: 1,[^}]*Action\("jump"\)', state), "the second finger is not on the button"
    assert "voices_started: 0" not in state, "there was no sound of a jump"


def test_the_canvas_follows_a_resize_at_any_pixel_ratio(game: Game):
    game.open("demo/?scene=circle&effects=bloom")
    for width, height, ratio in [(400, 200, 1), (400, 200, 2), (301, 333, 1.25), (200, 120, 3)]:
        game.resize(width, height, ratio)
        size: list[int] = [round(width * ratio), round(height * ratio)]
        game.wait_for(f"a canvas of {size}", lambda: game.evaluate("[canvas.width, canvas.height]") == size)
        game.mouse("mouseMoved", width * 0.4, height / 2)
        wait_for_circle(game, size[0] * 0.4, size[1] / 2)


def test_the_last_frame_stays_through_a_resize(game: Game):
    game.resize(400, 300, 2)
    game.open("demo/?scene=circle&ticks=0&size=320x180", until="ended")
    assert game.evaluate("[canvas.width, canvas.clientWidth]") == [320, 160]
    game.resize(300, 200, 2)
    wait_for_circle(game, 160, 90)


def test_music_is_heard_from_the_first_gesture(game: Game):
    game.before_load(SOUND_TAP)
    game.open("demo/?effects=none")
    game.wait_frames(10)
    game.press("Escape")
    assert game.evaluate("contexts.length") == 0, "sound was opened without a gesture"
    game.open("demo/?effects=none")
    game.press("KeyJ", "j")
    game.wait_for("sound", "peak() > 0.01")
    # By then the first block has long been played.
    game.wait_for("more sound", "contexts[0].currentTime > 2 && peak() > 0.01")


def test_sound_has_no_click_between_blocks_or_at_a_gap(game: Game):
    game.open("probe/?ticks=1", until="ended")
    samples: list[float] = game.evaluate(STARVED_SPEAKER)
    assert set(samples[300:1700]) == {1} and set(samples[2000:]) == {0}
    assert max(abs(after - before) for before, after in zip([0] + samples, samples)) < 0.005


def test_the_demo_keeps_its_settings_across_a_reload(game: Game):
    settings: str = "Object.entries(localStorage).find(([key]) => key.endsWith('/settings'))?.[1]"
    game.open("demo/")
    game.press("Digit4", "4")
    toggled: str = game.wait_for("the save", settings)
    game.open("demo/")
    assert game.evaluate(settings) == toggled
    # A game that had forgotten would store the same again.
    game.press("Digit4", "4")
    game.wait_for("the effect to be toggled back", lambda: game.evaluate(settings) != toggled)


def test_a_save_is_read_back_and_a_damaged_one_is_set_aside(game: Game):
    for visit in (1, 2):
        game.open("probe/")
        game.wait_for_line(f"visit {visit}")
    game.evaluate("localStorage['phosphor2d/Probe/visits'] = 'rubbish'")
    game.open("probe/")
    game.wait_for_line("visit 1")
    game.expect_warning("visits.bad-1")
    assert game.evaluate("localStorage['phosphor2d/Probe/visits.bad-1']") == "rubbish"


def test_a_game_runs_where_storage_is_denied(game: Game):
    game.before_load("Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })")
    game.open("probe/")
    game.expect_warning("saves will not be kept: denied")
    assert "cannot be saved" in game.notices()


def test_assets_are_fetched_before_init(game: Game):
    game.open("probe/")
    game.wait_for_line("asset was fetched")


def test_keys_arrive_by_position_with_their_text(game: Game):
    game.open("probe/")
    for code, text, name in [("KeyQ", "é", "Q"), ("Quote", "'", "Apostrophe"), ("Slash", "/", "Slash"),
                             ("Backquote", "`", "Grave"), ("Space", " ", "Space"), ("MetaLeft", None, "LeftSuper")]:
        game.press(code, text)
        game.wait_for_line(f"KeyUp({name})")
    texts: list[str] = [line for line in game.lines() if line.startswith("Text")]
    assert texts == ["Text('é')", r"Text('\'')", "Text('/')", "Text('`')", "Text(' ')"], texts


def test_buttons_the_wheel_and_taps_arrive(game: Game):
    game.open("probe/?size=160x90")
    game.mouse("mousePressed", 50, 50, button="right", buttons=2, clickCount=1)
    game.mouse("mouseMoved", 300, 150, button="right", buttons=2)
    game.mouse("mouseReleased", 300, 150, button="right", buttons=0, clickCount=1)
    game.wait_for_line("MouseUp(Right)")
    game.mouse("mouseWheel", 50, 50, deltaX=50, deltaY=-100)
    game.wait_for_line("Wheel(Vec2(0.5, 1.0))")
    game.touch("touchStart", (20, 20))
    game.touch("touchEnd")
    game.wait_for_line("MouseUp(Left)")
    assert game.lines().count("MouseDown(Left)") == 1
    game.touch("touchStart", (20, 20))
    game.touch("touchCancel")
    game.wait_for_line("TouchCancelled(0)")


def test_a_key_has_its_layouts_name_and_the_side_buttons_arrive(game: Game):
    game.open("probe/")
    game.press("KeyA", "ф")
    game.wait_for_line("KeyNamed(A, 'ф')")
    for button, mask in [("back", 8), ("forward", 16)]:
        game.mouse("mousePressed", 50, 50, button=button, buttons=mask, clickCount=1)
        game.mouse("mouseReleased", 50, 50, button=button, buttons=0, clickCount=1)
        game.wait_for_line(f"MouseUp({button.title()})")


def test_the_game_hears_when_the_browser_leaves_fullscreen(game: Game):
    game.open("probe/")
    for _ in range(2):
        game.first_line = len(game.console)
        game.press("KeyF", "f")
        game.wait_for("fullscreen", "document.fullscreenElement?.contains(canvas)")
        game.evaluate("document.exitFullscreen()")
        game.wait_for_line("Fullscreen(false)")


def test_losing_the_focus_releases_keys(game: Game):
    game.send("Emulation.setFocusEmulationEnabled", enabled=True)
    game.open("probe/")
    game.key("keyDown", "ArrowLeft")
    game.evaluate("canvas.blur()")
    game.wait_for_line("FocusLost")
    game.wait_for_line("KeyUp(Left)")
    game.touch("touchStart", (20, 20))
    game.wait_for_line("FocusGained")


def test_the_game_sets_its_title_icon_and_fullscreen(game: Game):
    game.open("probe/?fullscreen")
    assert game.evaluate("[document.title, document.fullscreenElement]") == ["Probe", None]
    game.press("KeyT", "t")
    game.wait_for("the title", "document.title === 'Renamed ☃'")
    icon: str = "fetch(document.querySelector('link[rel=icon]').href).then(r => r.blob()).then(createImageBitmap)"
    assert game.evaluate(f"{icon}.then(image => image.width)") == 8
    game.wait_for("fullscreen at the first gesture", "document.fullscreenElement?.contains(canvas)")
    game.press("KeyW", "w")
    game.wait_for("a window", "document.fullscreenElement === null")
    game.press("KeyF", "f")
    game.wait_for("fullscreen", "document.fullscreenElement?.contains(canvas)")


def test_a_panic_is_shown_and_its_replay_panics_again(game: Game):
    game.open("probe/")
    game.press("KeyP", "p")
    game.wait_until("failed")
    game.expect_warning("the probe was told to")
    game.picture()
    shutil.copyfile(game.download(".replay"), game.site / "probe/crash.replay")
    game.open("probe/?replay=crash.replay", until="failed")
    assert "the probe was told to" in game.notices()


def test_mistakes_are_explained_on_the_page(game: Game):
    for query, explanation in [("ticks=many", "--ticks cannot be"), ("replay=absent", "answers 404"),
                               ("replay=gl.js", "not a phosphor2d replay"), ("replay=data:,x", "same site")]:
        game.open(f"probe/?{query}", until="failed")
        assert explanation in game.notices(), game.notices()
        game.expect_warning(explanation)
    game.expected.append("status of 404")
    game.before_load("HTMLCanvasElement.prototype.getContext = () => null")
    game.open("probe/", until="failed")
    game.expect_warning("needs WebGL 2")


def test_a_console_warning_is_noticed(game: Game):
    game.open("probe/")
    game.evaluate("gl.enable(0)")
    game.expect_warning("INVALID_ENUM")
