//! Sound as the simulation emits it.

use phosphor2d::AudioCommand;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, Script, TICK, assert_says, panic_of, wav};

/// A tenth of a second of a square wave.
fn beep() -> Vec<u8> {
    wav(|index| [16_000, -16_000][index / 50 % 2])
}

fn beeper() -> Script {
    Script {
        init: |cx| _ = cx.assets.add_sound("beep", &beep()).unwrap(),
        update: |cx| {
            if cx.input.pressed(Key::Space) {
                cx.audio.play("beep").volume(0.5).pan(-1.0);
            }
        },
        ..IDLE
    }
}

#[test]
fn a_test_reads_what_played_on_which_tick() {
    let mut play = beeper().start();
    assert_eq!(play.step(4).press(Key::Space).press(Key::Space).played("beep"), [5, 7]);
    assert!(matches!(play.audio_commands()[0], (5, AudioCommand::Play { volume: 0.5, pan: -1.0, .. })));
}

#[test]
fn no_tick_of_a_long_frame_loses_its_sounds() {
    let mut play = beeper().start();
    assert_eq!(play.hold(Key::Space).release(Key::Space).hold(Key::Space).advance(TICK * 5).played("beep"), [1, 3]);
}

#[test]
fn a_missing_sound_leaves_one_diagnostic() {
    let mut play = Script { init: |cx| cx.audio.play_music("beep"), ..beeper() }.start();
    let ticks: Vec<u64> = play.press(Key::Space).audio_commands().iter().map(|&(tick, _)| tick).collect();
    assert_eq!(ticks, [0, 1]);
    assert_eq!(play.diagnostics().len(), 1);
    assert_says(&play.diagnostics()[0], &["beep", "not loaded"]);
    assert_says(
        panic_of(|| play.played("beep")),
        &["expected the sound \"beep\" to be loaded", "diagnostic: the sound"],
    );
}

#[test]
fn a_sound_that_the_test_plays_counts_once_beside_those_of_its_tick() {
    let mut play = beeper().start();
    play.hold(Key::Space).step(1).with_context(|cx| _ = cx.audio.play("beep"));
    play.with_context(|_| {});
    assert_eq!(play.step(1).played("beep"), [1, 1]);
}

#[test]
fn a_restore_takes_back_the_sounds_that_followed() {
    let mut play = beeper().start();
    let snapshot = play.hold(Key::Space).step(1).snapshot();
    play.release(Key::Space).step(1).press(Key::Space).restore(&snapshot);
    assert_eq!(play.step(3).played("beep"), [1]);
}

#[cfg(feature = "audio")]
mod mixed {
    use super::*;

    /// The peaks of the left and the right channel.
    fn peaks(samples: Vec<f32>) -> [f32; 2] {
        [0, 1].map(|channel| samples.iter().skip(channel).step_by(2).fold(0.0, |peak, sample| sample.abs().max(peak)))
    }

    #[test]
    fn listening_hears_a_sound_from_its_tick_to_its_end_and_changes_no_state() {
        let mut play = beeper().start();
        assert_eq!(play.listen(3), [0.0; 3 * 800 * 2]);
        let [left, right] = peaks(play.hold(Key::Space).listen(7));
        assert!(left > 0.2 && right < 0.01, "{left} and {right}");
        assert_eq!(peaks(play.listen(3)), [0.0; 2]);
        assert_eq!(play.state_hash(), beeper().start().step(3).hold(Key::Space).step(10).state_hash());
    }

    #[test]
    fn sounds_play_on_through_ticks_that_nobody_listens_to() {
        let waits: [fn(&mut Harness, u32); 2] =
            [|play, ticks| _ = play.step(ticks.into()), |play, ticks| _ = play.advance(TICK * ticks)];
        for wait in waits {
            let mut play = beeper().start();
            play.listen(1);
            play.with_context(|cx| _ = cx.audio.play("beep"));
            wait(&mut play, 4);
            assert!(peaks(play.listen(1))[0] > 0.2);
            wait(&mut play, 3);
            assert_eq!(peaks(play.listen(1)), [0.0; 2]);
        }
    }

    /// How loud a loop is on each side, once it has settled.
    fn level(play: &mut Harness) -> [f32; 2] {
        play.listen(12);
        peaks(play.listen(2)).map(|peak| (peak / (16_000.0 / 32_768.0) * 100.0).round() / 100.0)
    }

    fn humming(start: fn(&mut Context)) -> Harness {
        let mut play = beeper().start();
        play.listen(1);
        play.with_context(start);
        play
    }

    #[test]
    fn a_placed_sound_is_heard_from_its_side_and_less_from_afar_from_its_first_sample() {
        let heard = |x: f32| {
            let mut play = humming(|_| {});
            play.with_context(|cx| _ = cx.audio.play("beep").at(vec2(32.0 + x, 18.0)));
            peaks(play.listen(4))
        };
        let [centre, edge, beyond] = [0.0, 32.0, 64.0].map(heard);
        assert!(centre[0] == centre[1] && edge[1] > centre[1] && edge[0] < centre[0] / 2.0, "{centre:?} {edge:?}");
        assert!((beyond[1] / edge[1] - 0.25).abs() < 0.01, "{beyond:?}");
        assert_eq!(heard(-32.0), [edge[1], edge[0]]);
        assert_eq!([heard(96.0), heard(f32::NAN), heard(f32::INFINITY)], [[0.0; 2]; 3]);
    }

    #[test]
    fn a_loop_follows_its_entity_and_the_camera_and_ends_with_the_entity() {
        let mut play = humming(|cx| {
            let bee = cx.world.spawn((Transform::xy(0.0, 18.0),));
            cx.audio.play("beep").looping().on(bee).range(120.0);
        });
        let [left, right] = level(&mut play);
        assert!(left > 2.0 * right);
        let sent = play.audio_commands().len();
        assert_eq!(play.step(10).audio_commands().len(), sent);
        play.with_context(|cx| cx.camera.center.x = -32.0);
        assert_eq!(level(&mut play), [right, left]);
        play.world_mut().single_mut::<Transform>().unwrap().position.x = 100.0;
        assert_eq!(level(&mut play), [0.0; 2]);
        play.world_mut().single_mut::<Transform>().unwrap().position.x = -32.0;
        assert_eq!(level(&mut play), [1.0; 2]);
        play.with_context(|cx| cx.world.despawn(cx.world.entity::<Transform>().unwrap()));
        assert_eq!(level(&mut play), [0.0; 2]);
    }

    #[test]
    fn a_scenes_loop_waits_under_another_scene_and_ends_with_its_own() {
        let mut play = humming(|cx| _ = cx.audio.play("beep").looping_in_scene());
        play.with_context(|cx| cx.scenes.push(IDLE));
        assert_eq!(level(&mut play), [0.0; 2]);
        let paused = play.snapshot();
        play.with_context(|cx| cx.scenes.pop());
        assert_eq!(level(&mut play), [1.0; 2]);
        let playing = play.snapshot();
        play.with_context(|cx| cx.scenes.switch(IDLE));
        assert_eq!(level(&mut play), [0.0; 2]);
        assert_eq!([level(play.restore(&playing)), level(play.restore(&paused))], [[1.0; 2], [0.0; 2]]);
    }

    #[test]
    fn a_pause_ducks_a_bus_for_as_long_as_it_lasts_and_a_rewind_knows_it() {
        let mut play = humming(|cx| {
            cx.audio.play_music("beep");
            cx.audio.set_bus_volume("music", 0.8);
            cx.audio.set_bus_volume("voices", 0.0);
        });
        let before = play.snapshot();
        play.with_context(|cx| cx.scenes.push(Script { init: |cx| cx.audio.duck("music", 0.5), ..IDLE }));
        assert_eq!(level(&mut play), [0.4; 2]);
        let during = play.snapshot();
        play.with_context(|cx| cx.scenes.pop());
        assert_eq!(level(&mut play), [0.8; 2]);
        assert_eq!([level(play.restore(&during)), level(play.restore(&before))], [[0.4; 2], [0.8; 2]]);
    }

    #[test]
    fn a_held_effect_goes_on_where_it_stopped_while_other_buses_play() {
        let mut play = humming(|cx| _ = cx.audio.play("beep"));
        play.listen(2);
        play.with_context(|cx| cx.scenes.push(Script { init: |cx| cx.audio.hold("effects", true), ..IDLE }));
        assert_eq!(level(&mut play), [0.0; 2]);
        play.with_context(|cx| _ = cx.audio.play("beep").bus("ui"));
        assert!(peaks(play.listen(8))[0] > 0.4);
        play.with_context(|cx| cx.scenes.pop());
        let sounding = play.listen(10).iter().filter(|sample| sample.abs() > 0.01).count() / 2;
        assert!((2900..3200).contains(&sounding), "{sounding} frames, of the 3,200 that were left");
    }

    #[test]
    fn simulating_again_plays_nothing() {
        let mut play = beeper().start();
        play.listen(1);
        let snapshot = play.hold(Key::Space).step(1).snapshot();
        play.listen(10);
        play.assert_deterministic();
        assert_eq!(peaks(play.restore(&snapshot).listen(5)), [0.0; 2]);
        assert_eq!(play.played("beep"), [2]);
    }
}
