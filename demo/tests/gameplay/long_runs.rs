//! Whole games of the shooter.

use phosphor2d::Replay;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester};
use phosphor2d_demo::shooter::Shooter;
use phosphor2d_demo::shooter::boss::Boss;
use phosphor2d_demo::shooter::ship::Ship;
use phosphor2d_demo::shooter::tuning::SHIP_AREA;
use phosphor2d_demo::ui::ending::Ending;

use crate::heap::live_bytes;
use crate::scene;

const MINUTE: u64 = 3600;

#[test]
fn the_bot_wins_in_about_five_minutes_and_the_whole_game_is_deterministic() {
    let mut play = scene("shooter").switch("autoplay").seed(1).start();
    play.run_until("the ending", 7 * MINUTE, Harness::is_in::<Ending>).assert_text("VICTORY");
    assert!((4 * MINUTE..6 * MINUTE).contains(&play.ticks()), "it took {} ticks", play.ticks());
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn an_idle_player_loses() {
    for seed in 0..4 {
        scene("shooter")
            .seed(seed)
            .start()
            .run_until("the ending", 2 * MINUTE, Harness::is_in::<Ending>)
            .assert_text("GAME OVER");
    }
}

#[test]
fn no_play_breaks_the_rules() {
    let in_play = |holds: fn(&Harness) -> bool| move |play: &Harness| !play.is_in::<Shooter>() || holds(play);
    PlayTester::new(scene("title"))
        .opening(|play| _ = play.press(Key::Enter).step_seconds(0.5))
        .actions([Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::W, Key::S, Key::Space, Key::Escape])
        .invariant(
            "the ship is on the screen",
            in_play(|play| {
                play.world()
                    .read::<&Transform>()
                    .with::<Ship>()
                    .all(|ship| SHIP_AREA.clamp(ship.position) == ship.position)
            }),
        )
        .invariant(
            "each pilot has a ship while there are lives",
            in_play(|play| {
                play.count::<Ship>() + usize::from(play.single::<Lives>().current == 0)
                    == play.scene::<Shooter>().pilots
            }),
        )
        .invariant("the score is not negative", in_play(|play| play.single::<Score>().0 >= 0))
        .invariant("entities do not pile up", |play| play.world().len() < 300)
        .invariant("there are no diagnostics", |play| play.diagnostics().is_empty())
        .cases(16, MINUTE)
        .assert_holds();
}

/// The bytes that the game holds, less its input log and the harness's log of sounds. Both grow by doubling.
fn bytes_without_logs(play: &Harness) -> isize {
    fn room<T>(log: &[T]) -> isize {
        (log.len().next_power_of_two() * size_of::<T>()) as isize
    }
    let logs = room(play.recording().events()) + room(play.audio_commands());
    live_bytes() - logs
}

#[test]
fn an_hour_of_autoplay_leaves_entities_and_memory_flat() {
    /// The log's checkpoints take this much in an hour.
    const CHECKPOINT_BYTES: isize = 64 << 10;
    let mut play = scene("title").switch("autoplay").start();
    let mut most_entities: Vec<usize> = Vec::new();
    let mut bytes_at_start: Vec<isize> = Vec::new();
    let mut playing = false;
    while play.step(1).ticks() < 60 * MINUTE {
        if !std::mem::replace(&mut playing, play.is_in::<Shooter>()) && playing {
            bytes_at_start.push(bytes_without_logs(&play));
            most_entities.push(0);
        }
        most_entities.last_mut().into_iter().for_each(|most| *most = play.world().len().max(*most));
    }
    assert!(most_entities.len() >= 10, "{} games were started", most_entities.len());
    assert!(most_entities.iter().all(|&most| most < 200), "the most entities in each game: {most_entities:?}");
    let flat = bytes_at_start[1..].iter().all(|bytes| (bytes - bytes_at_start[1]).abs() <= CHECKPOINT_BYTES);
    assert!(flat, "bytes held as each game started: {bytes_at_start:?}");
}

/// Release 0.1.0 recorded this, and it is never recorded again.
#[test]
fn the_released_replay_of_the_shooter_still_plays_into_the_boss_fight() {
    let replay = Replay::decode(include_bytes!("../replays/shooter.replay")).unwrap();
    let mut play = scene("shooter").start_replay(&replay).unwrap();
    for _ in 0..replay.ticks() {
        assert!(play.step(1).is_in::<Shooter>());
    }
    assert_eq!((play.ticks(), play.count::<Boss>(), play.state_hash()), (15_600, 1, 0x4221_94a9_c3a2_f0be));
}
