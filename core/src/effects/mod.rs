//! Post-processing. Each built-in filter has its GLSL and its CPU form side by side.

pub(crate) mod bloom;
mod chain;
mod filter;
pub(crate) mod glitch;
mod inversion;
pub(crate) mod material;
pub(crate) mod monitor;
pub(crate) mod passes;
pub(crate) mod programs;
mod resample;
pub(crate) mod shader;

use self::bloom::Bloom;
use self::glitch::Glitch;
use self::material::Material;
use self::monitor::Monitor;

/// One step of the post-processing chain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "it is `Copy`, and a chain has only a few")]
pub enum Effect {
    /// Bright things glow.
    Bloom(Bloom),
    /// Scanlines, a vignette and a slight tone curve.
    Monitor(Monitor),
    /// Rows jump sideways.
    Glitch(Glitch),
    /// Each channel becomes 255 minus itself.
    Inversion,
    /// A game's own shader.
    Custom(Material),
}

impl Effect {
    /// The built-in effects, with their default settings.
    pub const BUILT_IN: &[Self] =
        &[Self::Bloom(Bloom::new()), Self::Monitor(Monitor::new()), Self::Glitch(Glitch::new()), Self::Inversion];

    /// `bloom`, `monitor`, `glitch`, `inversion` or `custom`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bloom(_) => "bloom",
            Self::Monitor(_) => "monitor",
            Self::Glitch(_) => "glitch",
            Self::Inversion => "inversion",
            Self::Custom(_) => "custom",
        }
    }

    /// Whether the two differ at most in their settings.
    pub(crate) fn same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Custom(a), Self::Custom(b)) => a.shader == b.shader,
            _ => self.name() == other.name(),
        }
    }
}

macro_rules! into_effect {
    ($($variant:ident($settings:ty)),*) => {$(
        impl From<$settings> for Effect {
            fn from(settings: $settings) -> Self {
                Self::$variant(settings)
            }
        }
    )*};
}
into_effect!(Bloom(Bloom), Monitor(Monitor), Glitch(Glitch), Custom(Material));

/// The post-processing chain, which all scenes share. It starts empty.
///
/// ```
/// # use phosphor2d::{Bloom, Effect, Effects};
/// let mut effects = Effects::preset();
/// effects.set(Bloom::new().threshold(0.5));
/// effects.toggle(Effect::Inversion);
/// assert_eq!(effects.chain.len(), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// The effects, in the order in which they run.
    pub chain: Vec<Effect>,
    /// Whether the Hud layer is drawn after the effects, instead of passing through them.
    pub hud_after: bool,
}

impl Effects {
    /// Bloom, then monitor.
    pub fn preset() -> Self {
        Self { chain: vec![Bloom::new().into(), Monitor::new().into()], hud_after: false }
    }

    /// Whether the chain has an effect of this kind, whatever its settings.
    pub fn has(&self, effect: impl Into<Effect>) -> bool {
        let effect: Effect = effect.into();
        self.chain.iter().any(|other| other.same_kind(&effect))
    }

    /// Replaces the effect of this kind, or adds it at the end.
    pub fn set(&mut self, effect: impl Into<Effect>) {
        let effect: Effect = effect.into();
        match self.chain.iter_mut().find(|other| other.same_kind(&effect)) {
            Some(other) => *other = effect,
            None => self.chain.push(effect),
        }
    }

    /// Removes the effects of this kind.
    pub fn remove(&mut self, effect: impl Into<Effect>) {
        let effect: Effect = effect.into();
        self.chain.retain(|other| !other.same_kind(&effect));
    }

    /// Removes the effects of this kind, or adds this one at the end if there are none.
    pub fn toggle(&mut self, effect: impl Into<Effect>) {
        let effect: Effect = effect.into();
        if self.has(effect) { self.remove(effect) } else { self.set(effect) }
    }
}
