//! From the world to the screen, and from the screen to the window.
//!
//! The *screen* is the game's picture in reference units, whatever the window's size.

pub(crate) mod camera;
mod following;
pub(crate) mod scaling;

use glam::{Affine2, Vec2};

use crate::diagnostics::Diagnostics;
use crate::math::lerp_angle;
use crate::math::rect::Rect;

/// The three layers of the picture, from back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// Behind everything.
    Background,
    /// Where things are unless they say otherwise.
    #[default]
    Game,
    /// In front, and in screen space: it ignores the camera and any other view.
    Hud,
}

/// A rectangle of the world, and where on the screen it is shown.
///
/// ```
/// # use phosphor2d::{Rect, View, vec2};
/// let minimap = View::new(vec2(500.0, 500.0), vec2(1000.0, 1000.0), Rect::new(0.0, 0.0, 100.0, 100.0));
/// assert_eq!(minimap.to_screen(vec2(1000.0, 0.0)), vec2(100.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The point of the world in the middle of the viewport.
    pub center: Vec2,
    /// How much of the world is shown, in world units.
    pub size: Vec2,
    /// The view's rotation in radians, clockwise. The world seems to turn the other way.
    pub rotation: f32,
    /// Where it is shown, in reference units. Nothing is drawn outside it.
    pub viewport: Rect,
    /// Whether the world is drawn one unit to a pixel and then enlarged, as by [`Camera::pixel_art`](crate::Camera::pixel_art).
    pub pixel_art: bool,
}

impl View {
    /// An unrotated view.
    pub fn new(center: Vec2, size: Vec2, viewport: Rect) -> Self {
        Self { center, size, rotation: 0.0, viewport, pixel_art: false }
    }

    /// With the rotation set.
    pub fn rotated(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    crate::setters::setters! {
        pixel_art: bool => pixel_art,
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.matrix().transform_point2(world)
    }

    /// Which point of the world is at a point of the screen, such as the pointer.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.center
            + Vec2::from_angle(self.rotation)
                .rotate((screen - self.viewport.center()) * self.size / self.viewport.size())
    }

    /// The box around the part of the world that is shown.
    pub fn visible(&self) -> Rect {
        Rect::from_center(Vec2::ZERO, self.size)
            .transformed(Affine2::from_angle_translation(self.rotation, self.center))
    }

    /// The view in which world and screen are the same.
    pub(crate) fn screen(size: Vec2) -> Self {
        Self::new(size / 2.0, size, Rect::from_corner(Vec2::ZERO, size))
    }

    pub(crate) fn matrix(&self) -> Affine2 {
        Affine2::from_translation(self.viewport.center())
            * Affine2::from_scale(self.viewport.size() / self.size)
            * Affine2::from_angle(-self.rotation)
            * Affine2::from_translation(-self.center)
    }

    /// Says why nothing shows through a view whose numbers are unusable. An empty viewport is no fault.
    pub(crate) fn check(&self, diagnostics: &Diagnostics) {
        if !self.is_finite() || (self.viewport.size().min_element() > 0.0 && !self.matrix().is_finite()) {
            diagnostics.report("a view is skipped: its centre, size, rotation or viewport is not a usable number");
        }
    }

    fn is_finite(&self) -> bool {
        self.center.is_finite() && self.size.is_finite() && self.rotation.is_finite() && self.viewport.is_finite()
    }

    pub(crate) fn blended_from(&self, previous: &Self, alpha: f32) -> Self {
        if !previous.is_finite() {
            return *self;
        }
        let back = 1.0 - alpha;
        Self {
            center: self.center + (previous.center - self.center) * back,
            size: self.size + (previous.size - self.size) * back,
            rotation: lerp_angle(self.rotation, previous.rotation, back),
            ..*self
        }
    }
}
