//! Going back and forth in the real games.

use phosphor2d::prelude::*;

use crate::scene;

const KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Space, Key::Escape];

#[test]
fn random_seeks_in_random_play_give_the_state_the_picture_and_the_sounds_of_a_straight_run() {
    for (seed, name) in (0..).zip(["title", "shooter", "runner", "physics"]) {
        let mut rng = Rng::new(seed);
        let setup = scene(name).seed(seed).window(320, 180);
        let mut play = setup.start();
        play.keep_history();
        while play.ticks() < 900 && play.is_running() {
            let key = *rng.pick(&KEYS).unwrap();
            play.hold(key).engine().advance(std::time::Duration::from_millis(rng.range(20..130))).unwrap();
            play.release(key);
        }
        let replay = play.recording();
        for _ in 0..5 {
            let tick = rng.range(1..replay.ticks());
            let mut straight = setup.start_replay(&replay).unwrap();
            assert_eq!(play.seek(tick).state_hash(), straight.step(tick).state_hash(), "{name} at {tick}");
            assert!(play.screenshot() == straight.screenshot(), "{name} at {tick}");
            // Each stream starts with what its game is playing, and then hears the ticks that follow.
            let [ours, theirs] = [&mut play, &mut straight].map(|game| {
                let mut stream = game.engine().connect_audio(48_000);
                let mut samples = vec![0.0; 1600 * (replay.ticks() - tick).min(30) as usize];
                for chunk in samples.chunks_mut(1600) {
                    game.step(1);
                    stream.fill(chunk);
                }
                samples
            });
            assert!(ours == theirs, "{name} after {tick}");
        }
        assert_eq!(play.diagnostics(), [""; 0]);
    }
}
