//! Requests to change the stack of scenes.

use super::copy::SceneCopy;
use super::{AnyScene, Scene};
use crate::ecs::Component;
use crate::ecs::resources::Resources;

/// What a popped scene handed back to the one below.
#[derive(Clone, Debug, Default)]
pub struct Outcome(Resources);

impl Outcome {
    /// The value given to [`Scenes::pop_with`], if it is a `T`.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.0.get()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Switch(Box<dyn AnyScene>),
    ReplaceAll(Box<dyn AnyScene>),
    Push(Box<dyn AnyScene>),
    Pop(Outcome),
    Restore(SceneCopy),
}

/// A fade to black and back, with changes to make in the middle.
#[derive(Clone, Debug)]
struct Fade {
    changes: Vec<Change>,
    /// The length of each half.
    ticks: u32,
    elapsed: u32,
}

/// Changes the stack of scenes. Changes take effect after the current tick, in order. A scene that leaves
/// takes back what it has pushed in the same tick, so a player who pauses as they die sees the ending.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # #[derive(Clone, Debug)] struct Pause; impl Scene for Pause {}
/// # #[derive(Clone, Debug)] struct GameOver; impl Scene for GameOver {}
/// # fn update(cx: &mut Context, dead: bool) {
/// if cx.input.pressed(Key::Escape) {
///     cx.scenes.push(Pause);
/// } else if dead {
///     cx.scenes.fade(0.5).switch(GameOver);
/// }
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scenes {
    pub(crate) quitting: bool,
    tick_rate: u32,
    pending: Vec<Change>,
    /// The seconds of the fade that this tick's changes wait for.
    wanted_fade: Option<f32>,
    fade: Option<Fade>,
}

impl Scenes {
    pub(crate) fn new(tick_rate: u32) -> Self {
        Self { tick_rate, ..Self::default() }
    }

    /// Replaces this scene.
    pub fn switch(&mut self, scene: impl Scene) {
        self.leave(Change::Switch(Box::new(scene)));
    }

    /// Replaces all scenes: the way from a pause menu back to the title.
    pub fn replace_all(&mut self, scene: impl Scene) {
        self.leave(Change::ReplaceAll(Box::new(scene)));
    }

    /// Puts a scene on top, and freezes the one below.
    pub fn push(&mut self, scene: impl Scene) {
        self.pending.push(Change::Push(Box::new(scene)));
    }

    /// Removes this scene. Popping the last one quits.
    pub fn pop(&mut self) {
        self.leave(Change::Pop(Outcome::default()));
    }

    /// Removes this scene, and hands `result` to the [`Scene::resume`] of the one below.
    pub fn pop_with(&mut self, result: impl Component) {
        let mut outcome = Outcome::default();
        outcome.0.insert(result);
        self.leave(Change::Pop(outcome));
    }

    /// Puts the scene that `copy` was made from back as it was, with no blending. Its own fields, the scale of its
    /// time and its UI stay as they are, and so does all that outlives scenes. If that scene has ended in an earlier tick,
    /// the run does, with an error.
    pub fn restore(&mut self, copy: &SceneCopy) {
        self.pending.push(Change::Restore(copy.clone()));
    }

    /// Ends the game.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Makes this tick's changes happen in the middle of a fade to black and back that lasts `seconds`.
    /// The scenes keep running, but further changes are ignored until the picture is black.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.wanted_fade = Some(seconds);
        self
    }

    /// Whether the picture is fading to black, with a change waiting.
    pub fn is_leaving(&self) -> bool {
        self.fade.as_ref().is_some_and(|fade| fade.elapsed < fade.ticks)
    }

    fn leave(&mut self, change: Change) {
        while self.pending.pop_if(|earlier| matches!(earlier, Change::Push(_))).is_some() {}
        self.pending.push(change);
    }

    /// How black the picture is, from 0 to 1.
    pub(crate) fn darkness(&self) -> f32 {
        self.fade.as_ref().map_or(0.0, |fade| 1.0 - fade.elapsed.abs_diff(fade.ticks) as f32 / fade.ticks as f32)
    }

    /// Moves a fade on by a tick.
    pub(crate) fn advance_fade(&mut self) {
        let Some(fade) = &mut self.fade else { return };
        fade.elapsed += 1;
        if fade.elapsed == fade.ticks {
            self.pending = std::mem::take(&mut fade.changes);
            self.wanted_fade = None;
        } else if fade.elapsed == 2 * fade.ticks {
            self.fade = None;
        }
    }

    /// The changes that are due now.
    pub(crate) fn take_due(&mut self) -> Vec<Change> {
        const LONGEST_FADE: f32 = 3600.0;
        let changes = std::mem::take(&mut self.pending);
        let seconds = self.wanted_fade.take().unwrap_or(0.0);
        let ticks = (seconds.min(LONGEST_FADE) * self.tick_rate as f32 / 2.0).round() as u32;
        if self.is_leaving() {
            return Vec::new();
        }
        if ticks == 0 || seconds.is_nan() || changes.is_empty() {
            return changes;
        }
        self.fade = Some(Fade { changes, ticks, elapsed: (self.darkness() * (ticks - 1) as f32) as u32 });
        Vec::new()
    }
}
