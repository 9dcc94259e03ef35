//! Fitting the screen into a window.

use glam::{Affine2, UVec2, Vec2};

use crate::math::rect::Region;

/// How a game's reference resolution is fitted to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits with its shape kept, between black bars.
    #[default]
    Fit,
    /// Drawn at the reference resolution, then enlarged by the largest whole number that fits.
    PixelPerfect,
    /// Stretched over the whole window.
    Stretch,
    /// Scaled as by `Fit`, but the screen grows to fill the window instead of leaving bars.
    Expand,
}

/// Where the screen lies in the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The screen's size in reference units.
    pub screen: Vec2,
    /// The size of the off-screen target in pixels.
    pub target: UVec2,
    /// The part of the window that shows it.
    pub viewport: Region,
}

impl Placement {
    pub fn new(scaling: Scaling, screen: Vec2, window: UVec2) -> Self {
        let window = window.max(UVec2::ONE);
        let fit = (window.as_vec2() / screen).min_element();
        let scale = if scaling == Scaling::PixelPerfect && fit >= 1.0 { fit.floor() } else { fit };
        let shown = match scaling {
            Scaling::Stretch => window,
            _ => (screen * scale).round().as_uvec2().clamp(UVec2::ONE, window),
        };
        let target = if scaling == Scaling::PixelPerfect { screen.as_uvec2() } else { shown };
        Self { screen, target, viewport: Region::from_corner((window - shown) / 2, shown) }
    }

    /// The screen that fills `window` under [`Scaling::Expand`].
    pub fn expanded(resolution: Vec2, window: UVec2) -> Vec2 {
        let fit = window.as_vec2() / resolution;
        resolution * (fit / fit.min_element())
    }

    /// From reference units to the window's pixels.
    pub fn matrix(self) -> Affine2 {
        let viewport = self.viewport.to_rect();
        Affine2::from_scale_angle_translation(viewport.size() / self.screen, 0.0, viewport.min)
    }

    /// Converts from the window's pixels to reference units.
    pub fn to_screen(self, pixel: Vec2) -> Vec2 {
        let viewport = self.viewport.to_rect();
        (pixel - viewport.min) * self.screen / viewport.size()
    }
}
