//! Playing clips.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use glam::BVec2;

use crate::assets::Assets;
use crate::assets::clip::{Clip, Playhead, Repeat};
use crate::assets::slice::SpriteSlice;
use crate::canvas::sprite::Sprite;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::hash::{StateHash, StateHasher};

/// A component that plays a [`Clip`] on its entity's [`Sprite`], by setting its texture and source, and its origin if
/// the frames of an atlas have different pivots.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// let spin = Animation::new(Clip::strip("coin.png", uvec2(12, 12), 0..6, 0.1));
/// world.spawn((Transform::xy(50.0, 50.0), spin.sprite(), spin));
/// ```
#[derive(Clone, PartialEq)]
pub struct Animation {
    clip: Clip,
    seconds: f64,
    /// The step whose events were sent last, unless the clip has only just been started or moved.
    announced: Option<i64>,
    /// How fast it plays: 1 is normal, and 0 holds the frame.
    pub speed: f32,
    known: KnownFrame,
}

/// The frame that shows between two times, so that most ticks need not look for it. It is no part of the state.
#[derive(Clone, Copy, Default)]
struct KnownFrame {
    frame: u32,
    from: f64,
    until: f64,
}

impl PartialEq for KnownFrame {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Animation {
    /// Plays `clip` from its start.
    pub fn new(clip: Clip) -> Self {
        Self { clip, seconds: 0.0, announced: None, speed: 1.0, known: KnownFrame::default() }
    }

    /// Switches to `clip` from its start, unless it is playing already.
    pub fn play(&mut self, clip: impl Borrow<Clip>) {
        let clip = clip.borrow();
        // A hot reload may have given the playing clip newer frames than the game's copy has.
        let same_tag = clip.0.tag.is_some() && (&self.clip.0.tag, self.clip.0.texture) == (&clip.0.tag, clip.0.texture);
        if !same_tag && self.clip != *clip {
            self.clip = clip.clone();
            self.known = KnownFrame::default();
            self.restart();
        }
    }

    /// Goes back to the first frame.
    pub fn restart(&mut self) {
        self.seconds = 0.0;
        self.announced = None;
    }

    /// Goes to the start of a frame, counted from 0.
    pub fn skip_to(&mut self, frame: usize) {
        self.seconds = self.clip.frames().iter().take(frame).map(|&(_, seconds)| f64::from(seconds)).sum();
        self.announced = None;
    }

    /// The clip that is playing.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// The number of the frame that shows, from 0.
    #[inline]
    pub fn frame(&self) -> usize {
        if self.is_known() { self.known.frame as usize } else { self.clip.place_at(self.seconds).frame }
    }

    /// Whether a clip that plays once has ended: at its start, if it plays backwards.
    pub fn finished(&self) -> bool {
        let is_back_at_start = self.speed < 0.0 && self.seconds <= 0.0 && self.clip.0.repeat == Repeat::Once;
        is_back_at_start || self.clip.place_at(self.seconds).ended
    }

    /// A sprite that shows the current frame.
    pub fn sprite(&self) -> Sprite {
        let mut sprite = Sprite::new(self.clip.0.texture);
        let frame = self.frame();
        sprite.source = self.clip.frames().get(frame).map(|&(region, _)| region);
        sprite.origin = self.clip.pivot(frame).unwrap_or(sprite.origin);
        sprite
    }

    /// An Aseprite slice of the current frame, where `sprite` shows it: after its origin and its flips. There is none
    /// if the file has no slice of that name, or none in this frame.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # fn example(animation: &Animation, sprite: &Sprite) {
    /// let sword = animation.slice("sword", sprite).map(|hit| Collider::rect(hit.area.size()).offset(hit.area.center()));
    /// # }
    /// ```
    pub fn slice(&self, name: &str, sprite: &Sprite) -> Option<SpriteSlice> {
        let frame = self.frame();
        let key = self.clip.slice(name, frame)?;
        let size = self.clip.frames()[frame].0.size().as_vec2();
        Some(key.shown(size, sprite.origin, BVec2::new(sprite.flip_x, sprite.flip_y)))
    }

    #[inline]
    fn is_known(&self) -> bool {
        self.known.from < self.seconds && self.seconds < self.known.until
    }

    /// Lets time pass, and gives `send` the events of each frame that begins, for at most one cycle.
    #[inline]
    fn advance(&mut self, dt: f64, send: impl FnMut(&Arc<str>)) {
        let before = self.seconds;
        self.seconds += dt * f64::from(self.speed);
        if !self.is_known() || (self.announced.is_none() && self.clip.has_events()) {
            self.find_frame(before, send);
        }
    }

    #[inline(never)]
    fn find_frame(&mut self, before: f64, mut send: impl FnMut(&Arc<str>)) {
        let Playhead { step: now, frame, around: [shown, left], .. } = self.clip.place_at(self.seconds);
        // Near either end of a frame, rounding decides, so it is looked for.
        let margin = 1e-6 + self.seconds.abs() * 1e-12;
        self.known = KnownFrame {
            frame: frame as u32,
            from: self.seconds - shown + margin,
            until: self.seconds + left - margin,
        };
        if !self.clip.has_events() || self.clip.frames().is_empty() {
            return;
        }
        let mut announce = |step: i64| self.clip.events_of(self.clip.frame_of_step(step)).for_each(&mut send);
        let last = self.announced.unwrap_or_else(|| self.clip.place_at(before).step);
        if self.announced.replace(now).is_none() {
            announce(last);
        }
        let passed = (now - last).abs().min(self.clip.cycle_length() as i64);
        (0..passed).rev().for_each(|back| announce(now - back * (now - last).signum()));
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { clip, seconds, announced, speed, known: _ } = self;
        let mut fields = f.debug_struct("Animation");
        fields
            .field("clip", clip)
            .field("seconds", seconds)
            .field("announced", announced)
            .field("speed", speed)
            .finish()
    }
}

/// An event: a frame that is marked has begun. See [`Clip::event`], and the manual for Aseprite's marks.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::AnimationEvent;
/// fn footsteps(cx: &mut Context) {
///     for _ in cx.world.events::<AnimationEvent>().iter().filter(|event| event.name() == "step") {
///         cx.audio.play("step.wav");
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnimationEvent {
    /// Whose animation it is.
    pub entity: Entity,
    name: Arc<str>,
}

impl AnimationEvent {
    /// What the frame is marked with.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl StateHash for Animation {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.seconds).add(&self.frame());
    }
}

/// Gives playing clips the frames of their files after a hot reload.
pub(crate) fn renew_clips(world: &mut World, assets: &Assets) {
    for mut animation in world.query::<&mut Animation>() {
        if let Some(new) = assets.renewed(&animation.clip) {
            animation.clip.take_frames(new);
            animation.known = KnownFrame::default();
        }
    }
}

pub(crate) fn update(world: &mut World, dt: f64) {
    let mut events = Vec::new();
    for (entity, mut animation, sprite) in world.query::<(Entity, &mut Animation, Option<&mut Sprite>)>() {
        animation.advance(dt, |name| events.push(AnimationEvent { entity, name: Arc::clone(name) }));
        let texture = animation.clip.0.texture;
        let source = animation.clip.frames().get(animation.frame()).map(|&(region, _)| region);
        if let Some(mut sprite) = sprite.filter(|sprite| (sprite.texture, sprite.source) != (texture, source)) {
            sprite.texture = texture;
            sprite.source = source;
            if animation.clip.moves_origin() {
                sprite.origin = animation.sprite().origin;
            }
        }
    }
    events.into_iter().for_each(|event| world.send(event));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Region, Rng};

    #[test]
    fn the_frame_that_is_remembered_is_the_one_that_would_be_found() {
        let mut rng = Rng::new(1);
        for repeat in [Repeat::Loop, Repeat::Once, Repeat::PingPong] {
            let frames = [0.05, 0.1, 1.0 / 60.0, 0.25].map(|seconds| (Region::default(), seconds));
            let mut animation = Animation::new(Clip::new("any", frames).repeat(repeat));
            for _ in 0..5000 {
                match rng.range(0..100) {
                    0 => animation.restart(),
                    1 => animation.skip_to(rng.range(0..5_usize)),
                    2 | 3 => animation.speed = [1.0, -1.0, 0.37, 9.0][rng.range(0..4_usize)],
                    _ => animation.advance(1.0 / 60.0, |_| {}),
                }
                assert_eq!(animation.frame(), animation.clip.place_at(animation.seconds).frame, "{animation:?}");
            }
        }
    }
}
