//! The demo is the same game, with the same picture, on all three renderers.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Setup, check_agreement};
use phosphor2d::{DrawCommand, DrawKind, TextureId};

use crate::WINDOW_BACKENDS;
use crate::display::Display;
use crate::game::{Game, assert_backends_agree};

#[test]
fn the_shooter_is_the_same_everywhere_and_another_seed_is_another_game() {
    let flags = |seed: u64| format!("--scene shooter --autoplay --seed {seed} --ticks 600 --size 960x540");
    let runs = assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, &flags(1)));
    for (run, backend) in runs.iter().zip(["sdl2", "miniquad", "headless"]) {
        assert_eq!((run.stat("backend"), run.stat("ticks")), (backend.into(), 600.into()));
        assert_eq!(run.picture().size(), uvec2(960, 540));
    }
    assert_ne!(Game::demo("headless", &flags(2)).shoot().stat("state_hash"), runs[0].stat("state_hash"));
}

#[test]
fn the_test_card_is_the_same_everywhere_at_any_size() {
    let display = Display::bare();
    for size in ["960x540", "641x361", "333x777", "1279x401", "320x180"] {
        let flags = format!("--scene testcard --seed 1 --ticks 20 --size {size}");
        assert_backends_agree(&display, |backend| Game::demo(backend, &flags));
    }
}

#[test]
fn the_light_card_is_the_same_everywhere_at_any_size() {
    let display = Display::bare();
    for size in ["1280x720", "641x361", "333x777"] {
        let flags = format!("--scene lightcard --seed 1 --ticks 20 --unpaced --size {size}");
        assert_backends_agree(&display, |backend| Game::demo(backend, &flags));
    }
}

#[test]
fn the_cave_is_the_same_everywhere() {
    let flags = "--scene cave --autoplay --seed 1 --ticks 100 --size 801x451";
    assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, flags));
}

#[test]
fn the_runner_is_the_same_everywhere() {
    let flags = "--scene runner --autoplay --seed 1 --ticks 180 --size 801x451";
    assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, flags));
}

#[test]
fn the_physics_toy_is_the_same_everywhere() {
    let flags = "--scene physics --autoplay --seed 1 --ticks 300 --size 640x360";
    assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, flags));
}

#[test]
fn the_horde_is_the_same_everywhere() {
    let flags = "--scene horde --enemies 3000 --autoplay --seed 1 --ticks 30 --size 801x451";
    assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, flags));
}

#[test]
fn a_frame_that_lacks_one_bullet_does_not_agree() {
    let setup = Setup::new(phosphor2d_demo::game).flag("scene", "shooter").switch("autoplay");
    let mut play = setup.seed(1).window(960, 540).start();
    let in_open_space = |command: &DrawCommand| {
        matches!(command.kind, DrawKind::Sprite { texture, .. } if texture == TextureId::from("shooter/shot.png"))
            && Rect::new(240.0, 60.0, 320.0, 240.0).contains(command.bounds.center())
    };
    let bullet = (0..600)
        .find_map(|_| play.step(1).draw_commands().into_iter().find(in_open_space)?.entity)
        .expect("the bot fires within ten seconds");
    let whole = play.screenshot();
    play.world_mut().despawn(bullet);
    let lacking = play.screenshot();

    let display = Display::bare();
    let flags = format!("--scene shooter --autoplay --seed 1 --ticks {} --size 960x540", play.ticks());
    for backend in WINDOW_BACKENDS {
        let picture = Game::demo(backend, &flags).on(&display).shoot().picture();
        check_agreement(&picture, &whole).unwrap();
        assert!(check_agreement(&picture, &lacking).is_err(), "{backend} agrees with a frame that lacks a bullet");
    }
}

#[test]
fn a_hundred_thousand_sprites_take_at_most_eight_draw_calls() {
    let flags = "--scene stress --sprites 100000 --seed 1 --ticks 1 --size 640x360";
    for run in assert_backends_agree(&Display::bare(), |backend| Game::demo(backend, flags)) {
        assert!(run.stat("entities").as_u64().unwrap() >= 100_000);
        assert!((1..=8).contains(&run.stat("draw_calls").as_u64().unwrap()), "{:?}", run.lines);
    }
}
