//! A scene's life, the stack, fades and the window.

use phosphor2d::backend::WindowCommand;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Cursor, Scenes};

use crate::fixtures::{IDLE, Script, TICK, assert_says, note, notes};

/// Notes each call that it gets, under its name.
#[derive(Clone, Debug)]
struct Witness(&'static str);

impl Witness {
    fn note(&self, call: &str) -> Result {
        note(format!("{} {call}", self.0));
        if self.0.strip_prefix("bad ") == Some(call) { Err(Error::new("out of cheese")) } else { Ok(()) }
    }
}

impl Scene for Witness {
    fn name(&self) -> &str {
        self.0
    }

    fn init(&mut self, _: &mut Context) -> Result {
        self.note("init")
    }

    fn handle_event(&mut self, _: &mut Context, _: Event) -> Result {
        self.note("event")
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.note("update")
    }

    fn suspend(&mut self, _: &mut Context) -> Result {
        self.note("suspend")
    }

    fn resume(&mut self, cx: &mut Context, outcome: Outcome) -> Result {
        self.note(&format!("resume {:?} at {}", outcome.get::<u8>(), cx.time.tick()))
    }

    fn clear(&self, _: &mut Canvas) {
        _ = self.note("clear");
    }

    fn render(&self, _: &mut Canvas) {
        _ = self.note("render");
    }

    fn shows_below(&self) -> bool {
        self.0 == "glass"
    }

    fn destroy(&mut self, _: &mut Context) -> Result {
        self.note("destroy")
    }
}

#[derive(Clone, Debug)]
struct Plain;

impl Scene for Plain {}

/// The scenes, from the bottom, with nothing noted yet.
fn stack(names: &[&'static str]) -> Harness {
    let mut play = Harness::for_scene(64, 36, Witness(names[0]));
    names[1..].iter().for_each(|&name| play.with_context(|cx| cx.scenes.push(Witness(name))));
    notes();
    play
}

#[test]
fn a_scene_lives_in_the_documented_order() {
    let mut play = Harness::for_scene(64, 36, Witness("a"));
    play.hold(Key::A).step(2).screenshot();
    drop(play);
    assert_eq!(notes(), ["a init", "a event", "a update", "a update", "a clear", "a render", "a destroy"]);
}

#[test]
fn a_scene_that_writes_nothing_is_black_and_named_after_its_type() {
    let mut play = Harness::for_scene(64, 36, Plain);
    assert_eq!(play.press(Key::A).scene_names(), ["Plain"]);
    assert_eq!(play.with_context(|cx| (cx.resolution(), cx.time.tick_rate())), (vec2(64.0, 36.0), 60));
    assert_eq!(play.screenshot(), Image::new(64, 36, Color::BLACK));
}

#[test]
fn the_background_is_behind_every_layer() {
    #[derive(Clone, Debug)]
    struct Sky;
    impl Scene for Sky {
        fn clear(&self, canvas: &mut Canvas) {
            canvas.fill(Color::BLUE);
        }
    }
    let mut play = Harness::for_scene(64, 36, Sky);
    play.world_mut().spawn((Transform::xy(8.0, 8.0), Shape::circle(4.0, Color::RED).layer(Layer::Background).z(-9)));
    let picture = play.screenshot();
    assert_eq!([picture.pixel(8, 8), picture.pixel(40, 20)], [Color::RED, Color::BLUE]);
}

#[test]
fn settings_out_of_range_are_named() {
    let error = |config: fn() -> Config| Setup::new(move |_| Ok(Engine::new(config(), Plain))).try_start().unwrap_err();
    assert_says(error(|| Config::new("t", 0, 36)), &["resolution", "0×36"]);
    assert_says(error(|| Config::default().tick_rate(0)), &["tick rate is 0"]);
    assert_says(error(|| Config::default().window_size(1, u32::MAX)), &["window size"]);
}

#[test]
fn quitting_destroys_each_scene_once_from_the_top() {
    let mut play = stack(&["a", "b"]);
    play.with_context(|cx| cx.scenes.quit());
    assert!(!play.step(5).is_running());
    play.engine().finish().unwrap();
    drop(play);
    assert_eq!(notes(), ["b destroy", "a destroy"]);
}

#[test]
fn a_failing_destroy_does_not_keep_the_others_from_running() {
    let mut play = stack(&["a", "bad destroy"]);
    assert_says(play.engine().finish().unwrap_err(), &["out of cheese"]);
    assert_eq!(notes(), ["bad destroy destroy", "a destroy"]);
}

#[test]
fn an_error_ends_the_run_with_its_scene_and_tick() {
    let mut play = stack(&["bad update"]);
    assert_says(play.try_step(5).unwrap_err(), &["scene `bad update` at tick 1: out of cheese"]);
    assert!(!play.is_running());
    drop(play);
    assert_eq!(notes(), ["bad update update", "bad update destroy"]);
}

#[test]
fn a_scene_whose_init_fails_is_not_destroyed() {
    let mut play = Script { update: |cx| cx.scenes.switch(Witness("bad init")), ..IDLE }.start();
    assert_says(play.try_step(1).unwrap_err(), &["out of cheese"]);
    drop(play);
    assert_eq!(notes(), ["bad init init"]);
}

#[test]
fn closing_the_window_quits_unless_the_scene_cancels_it() {
    let update = |cx: &mut Context| {
        if cx.time.tick() == 1 {
            cx.window.cancel_close();
        }
    };
    let mut play = Script { update, ..IDLE }.start();
    assert!(play.send(Event::CloseRequested).step(3).is_running());
    assert!(!play.send(Event::CloseRequested).step(3).is_running());
    assert_eq!(play.ticks(), 4);
}

#[test]
fn window_requests_are_data_and_the_latest_of_each_kind_wins() {
    let mut play = IDLE.start();
    let icon = Image::new(2, 2, Color::RED);
    play.with_context(|cx| {
        cx.window.set_title("first");
        cx.window.set_fullscreen(true);
        cx.window.set_icon(&icon);
        cx.window.set_cursor(Cursor::Hidden);
        cx.window.set_title("se\0cond");
    });
    let expected = [
        WindowCommand::Fullscreen(true),
        WindowCommand::Icon(icon.into()),
        WindowCommand::Cursor(Cursor::Hidden),
        WindowCommand::Title("second".into()),
    ];
    assert_eq!(play.engine().take_window_commands(), expected);
    assert_eq!(play.engine().take_window_commands(), []);
}

#[test]
fn a_change_waits_for_the_end_of_the_tick() {
    let schedule = |schedule: &mut Schedule| _ = schedule.add(|_: &mut World| note("old system"));
    let mut play = Script { update: |cx| cx.scenes.switch(Witness("b")), schedule, ..IDLE }.start();
    assert_eq!(play.step(2).scene_names(), ["b"]);
    assert_eq!(notes(), ["old system", "b init", "b update"]);
}

#[test]
fn a_switch_clears_the_world_and_the_particles_and_keeps_shared_state() {
    let mut play = stack(&["a"]);
    play.with_context(|cx| {
        cx.world.spawn((Transform::IDENTITY,));
        assert!(cx.particles.emit(Particle::new(Vec2::ZERO, 9.0)));
        cx.shared.insert(Score(7));
        cx.scenes.switch(Witness("b"));
    });
    assert_eq!(notes(), ["a destroy", "b init"]);
    assert_eq!(play.with_context(|cx| (cx.world.len(), cx.particles.len())), (0, 0));
    assert_eq!(play.shared().get(), Some(&Score(7)));
}

#[test]
fn a_pushed_scene_freezes_the_one_below_and_hands_it_a_result() {
    let mut play = stack(&["a", "b"]);
    play.hold(Key::A).step(2).with_context(|cx| cx.scenes.pop_with(7u8));
    play.step(1);
    assert_eq!(notes(), ["b event", "b update", "b update", "b destroy", "a resume Some(7) at 2", "a update"]);
}

#[test]
fn a_scene_is_suspended_once_however_often_the_one_above_is_switched() {
    let mut play = stack(&["a"]);
    play.with_context(|cx| cx.scenes.push(Witness("b")));
    play.with_context(|cx| cx.scenes.switch(Witness("c")));
    assert_eq!(notes(), ["a suspend", "b init", "b destroy", "c init"]);
}

#[test]
fn a_scene_that_pauses_and_leaves_in_one_tick_is_the_one_that_goes() {
    let after = |changes: fn(&mut Scenes)| {
        let mut play = stack(&["map", "level"]);
        play.with_context(|cx| {
            cx.scenes.push(Witness("pause"));
            changes(cx.scenes);
        });
        let names = play.step(30).scene_names().join(" ");
        assert!(!notes().contains(&"pause init".to_owned()));
        names
    };
    assert_eq!(after(|scenes| scenes.switch(Witness("end"))), "map end");
    assert_eq!(after(|scenes| scenes.fade(0.5).switch(Witness("end"))), "map end");
    assert_eq!(after(|scenes| scenes.replace_all(Witness("end"))), "end");
    assert_eq!(after(Scenes::pop), "map");
    assert_eq!(after(|scenes| scenes.pop_with(1u8)), "map");
}

#[test]
fn other_changes_of_one_tick_are_made_in_order() {
    let mut play = stack(&["level", "pause"]);
    play.with_context(|cx| {
        cx.scenes.pop();
        cx.scenes.switch(Witness("next"));
        cx.scenes.push(Witness("briefing"));
    });
    assert_eq!(play.scene_names(), ["next", "briefing"]);
}

#[test]
fn only_a_scene_that_shows_below_lets_the_one_below_be_drawn() {
    let mut play = stack(&["a", "b", "glass"]);
    play.screenshot();
    assert_eq!(notes(), ["b clear", "b render", "glass clear", "glass render"]);
}

#[test]
fn replacing_all_leaves_one_scene_and_popping_that_quits() {
    let mut play = stack(&["a", "b"]);
    play.with_context(|cx| cx.scenes.replace_all(Witness("c")));
    play.with_context(|cx| cx.scenes.pop());
    assert!(!play.step(1).is_running());
    assert_eq!(notes(), ["b destroy", "a destroy", "c init", "c destroy"]);
}

#[test]
fn endless_scene_changes_are_errors() {
    fn switch_again(cx: &mut Context) {
        cx.scenes.switch(Script { init: switch_again, ..IDLE });
    }
    fn push_again(cx: &mut Context) {
        cx.scenes.push(Script { update: push_again, ..IDLE });
    }
    assert_says(
        Setup::new(|_| Script { init: switch_again, ..IDLE }.engine()).try_start().unwrap_err(),
        &["switch in a loop"],
    );
    assert_says(Script { update: push_again, ..IDLE }.start().try_step(2000).unwrap_err(), &["1024 scenes"]);
}

#[test]
fn escape_that_both_pushes_and_pops_makes_one_transition_in_a_three_tick_frame() {
    fn pause(cx: &mut Context) {
        if cx.input.pressed(Key::Escape) {
            cx.scenes.push(Script { update: resume, ..IDLE });
        }
    }
    fn resume(cx: &mut Context) {
        if cx.input.pressed(Key::Escape) {
            cx.scenes.pop();
        }
    }
    let mut play = Script { update: pause, ..IDLE }.start();
    for depth in [2, 1, 2] {
        play.hold(Key::Escape).release(Key::Escape).advance(TICK * 3);
        assert_eq!(play.scene_names().len(), depth);
    }
    assert_eq!(play.ticks(), 9);
}

#[test]
fn a_fade_darkens_switches_at_black_and_brightens() {
    let white = Script { render: |canvas| canvas.fill(Color::WHITE), ..IDLE };
    let mut play = white.clone().start();
    play.with_context(|cx| cx.scenes.fade(8.0 / 60.0).push(white));
    for (level, depth) in [(191, 1), (128, 1), (64, 1), (0, 2), (64, 2), (128, 2), (191, 2), (255, 2), (255, 2)] {
        let shown = play.step(1).screenshot().pixel(5, 5).r;
        assert!(shown.abs_diff(level) <= 1, "{shown} at tick {}", play.ticks());
        assert_eq!(play.scene_names().len(), depth);
    }
}

#[test]
fn a_fade_that_is_asked_for_on_every_tick_happens_once() {
    let mut play = Script { update: |cx| cx.scenes.fade(0.2).switch(Witness("b")), ..IDLE }.start();
    assert_eq!(play.step(6).scene_names(), ["Script"]);
    assert_eq!(play.step(30).scene_names(), ["b"]);
    assert_eq!(notes().iter().filter(|line| *line == "b init").count(), 1);
}

#[test]
fn a_fade_of_no_sensible_length_changes_scene_at_once() {
    for seconds in [0.0, -1.0, f32::NAN] {
        let mut play = IDLE.start();
        play.with_context(|cx| cx.scenes.fade(seconds).switch(Plain));
        assert!(play.is_in::<Plain>(), "{seconds}");
    }
}

#[test]
fn a_restore_brings_the_stack_back_with_no_init_or_destroy() {
    let mut play = stack(&["a", "b"]);
    let snapshot = play.snapshot();
    play.with_context(|cx| cx.scenes.replace_all(Witness("c")));
    notes();
    assert_eq!(play.restore(&snapshot).scene_names(), ["a", "b"]);
    assert_eq!(notes(), [""; 0]);
}

#[test]
fn on_start_runs_once_before_the_first_init_and_its_error_ends_the_run() {
    let first = Script { init: |_| note("init"), ..IDLE };
    let start = |cx: &mut Context| cx.saves.load("any").map(|_| note("start"));
    let mut play = Harness::new(move |_| Ok(first.clone().engine()?.on_start(start)));
    play.with_context(|cx| cx.scenes.switch(Script { init: |_| note("next"), ..IDLE }));
    assert_eq!(notes(), ["start", "init", "next"]);
    let error = IDLE.engine().unwrap().on_start(|cx| cx.assets.load("absent.png")).start(0).unwrap_err();
    assert!(error.to_string().contains("absent.png"), "{error}");
}
