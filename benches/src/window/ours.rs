//! Our worker: an ordinary game, started by the launcher.

use std::cell::RefCell;
use std::process::ExitCode;

use phosphor2d::AssetFolder;
use phosphor2d::prelude::*;
use phosphor2d_demo::horde::HashedState;
use phosphor2d_demo::horde::endless::{self, Endless};
use phosphor2d_demo::horde::enemies::{self, Enemy};
use phosphor2d_miniquad::Miniquad;
use phosphor2d_sdl2::Sdl2;

use super::horde::assert_is_played;
use super::job::{Job, Show, Stopwatch};
use crate::cpu::Still;
use crate::lights::Lamps;
use crate::swarm::{SCREEN, Swarm, config};
use crate::tiles::Level;

thread_local! {
    /// With the ticks since the last frame. It is outside the scene, because a scene must be `Clone`.
    static WATCH: RefCell<Option<(Stopwatch, u32)>> = const { RefCell::new(None) };
}

/// A scene whose frames are timed.
#[derive(Clone, Debug)]
struct Timed<S>(S, Job);

impl<S: Scene + Clone> Scene for Timed<S> {
    fn init(&mut self, cx: &mut Context) -> Result {
        WATCH.set(Some((Stopwatch::new(self.1), 0)));
        self.0.init(cx)
    }

    fn schedule(&self, schedule: &mut Schedule) {
        self.0.schedule(schedule);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        assert!(cx.diagnostics.messages().is_empty(), "something was skipped: {:?}", cx.diagnostics.messages());
        WATCH.with_borrow_mut(|watch| watch.iter_mut().for_each(|(_, ticks)| *ticks += 1));
        if self.1.show == Show::Horde && cx.time.tick() >= Show::Horde.warm_up_ticks() {
            assert_is_played(
                cx.world.count::<Enemy>(),
                self.1.count,
                cx.world.resource::<enemies::Swarm>().deaths,
                cx.time.tick(),
            );
        }
        self.0.update(cx)
    }

    fn render(&self, canvas: &mut Canvas) {
        WATCH.with_borrow_mut(|watch| {
            let (stopwatch, ticks) = watch.as_mut().expect("`init` has run");
            // The real clock decides how many ticks a paced frame has. A peer's frame always has one.
            stopwatch.lap(std::mem::take(ticks) == 1 && (canvas.alpha() < 1.0 || !self.1.paced));
        });
        self.0.render(canvas);
    }

    fn clear(&self, canvas: &mut Canvas) {
        self.0.clear(canvas);
    }
}

pub fn run(job: Job) -> ExitCode {
    let game = |_: &Args| {
        Ok(match job.show {
            Show::Swarm(work) => Engine::new(config(), Timed(Swarm::new(work, job.count), job)),
            Show::Horde => {
                let config = Config::new("compare", SCREEN.x / 2, SCREEN.y / 2).hot_reload(false);
                let assets = AssetFolder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../demo/assets"));
                let engine = Engine::new(config.assets(assets), Timed(Endless { enemies: job.count as u32 }, job));
                engine.with_plugin(HashedState).with_bot(endless::play)
            }
            Show::WholeMap => {
                Engine::new(config(), Timed(Level { tiles_across: job.count as u32, is_whole: true }, job))
            }
            Show::Lamps => Engine::new(config(), Timed(Lamps, job)),
            Show::Still => Engine::new(config(), Timed(Still::under(Vec::new()), job)),
        })
    };
    phosphor2d::launch(game, &[&Sdl2, &Miniquad])
}
