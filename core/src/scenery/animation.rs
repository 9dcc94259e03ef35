//! Playing clips.

use std::borrow::Borrow;

use crate::assets::Assets;
use crate::assets::clip::Clip;
use crate::canvas::sprite::Sprite;
use crate::ecs::world::World;
use crate::hash::{StateHash, StateHasher};

/// A component that plays a [`Clip`] on its entity's [`Sprite`], by setting its texture and source.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// let spin = Animation::new(Clip::strip("coin.png", uvec2(12, 12), 0..6, 0.1));
/// world.spawn((Transform::xy(50.0, 50.0), spin.sprite(), spin));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub(crate) clip: Clip,
    seconds: f64,
    /// How fast it plays: 1 is normal, and 0 holds the frame.
    pub speed: f32,
}

impl Animation {
    /// Plays `clip` from its start.
    pub fn new(clip: Clip) -> Self {
        Self { clip, seconds: 0.0, speed: 1.0 }
    }

    /// Switches to `clip` from its start, unless it is playing already.
    pub fn play(&mut self, clip: impl Borrow<Clip>) {
        let clip = clip.borrow();
        // A hot reload may have given the playing clip newer frames than the game's copy has.
        let same_tag = clip.tag.is_some() && (&self.clip.tag, self.clip.texture) == (&clip.tag, clip.texture);
        if !same_tag && self.clip != *clip {
            self.clip = clip.clone();
            self.seconds = 0.0;
        }
    }

    /// Goes back to the first frame.
    pub fn restart(&mut self) {
        self.seconds = 0.0;
    }

    /// Goes to the start of a frame, counted from 0.
    pub fn skip_to(&mut self, frame: usize) {
        self.seconds = self.clip.frames().iter().take(frame).map(|&(_, seconds)| f64::from(seconds)).sum();
    }

    /// The clip that is playing.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// The number of the frame that shows, from 0.
    pub fn frame(&self) -> usize {
        self.clip.frame_at(self.seconds).0
    }

    /// Whether a clip that plays once has ended.
    pub fn finished(&self) -> bool {
        self.clip.frame_at(self.seconds).1
    }

    /// A sprite that shows the current frame.
    pub fn sprite(&self) -> Sprite {
        let mut sprite = Sprite::new(self.clip.texture);
        sprite.source = self.clip.frames().get(self.frame()).map(|&(region, _)| region);
        sprite
    }
}

impl StateHash for Animation {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.seconds).add(&self.frame());
    }
}

/// Gives playing clips the frames of their Aseprite files after a hot reload.
pub(crate) fn renew_clips(world: &mut World, assets: &Assets) {
    for mut animation in world.query::<&mut Animation>() {
        if let Some(new) = assets.renewed(&animation.clip) {
            animation.clip.take_frames(new);
        }
    }
}

pub(crate) fn update(world: &mut World, dt: f64) {
    for (mut animation, sprite) in world.query::<(&mut Animation, Option<&mut Sprite>)>() {
        animation.seconds += dt * f64::from(animation.speed);
        let Sprite { texture, source, .. } = animation.sprite();
        if let Some(mut sprite) = sprite.filter(|sprite| (sprite.texture, sprite.source) != (texture, source)) {
            sprite.texture = texture;
            sprite.source = source;
        }
    }
}
