//! A scene's default view.

use glam::{Affine2, Vec2, vec2};

use super::View;
use super::following::Following;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::{exp, noise};
use crate::time::Time;

/// A scene's default view. It starts with the world and the screen the same.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn example(cx: &mut Context, player: Entity) {
/// cx.camera.follow(player);
/// cx.camera.bounds = Some(Rect::new(0.0, 0.0, 4000.0, 720.0));
/// let aim = cx.camera.view().to_world(cx.input.pointer());
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub center: Vec2,
    /// How many times larger the world looks.
    pub zoom: f32,
    /// In radians, clockwise.
    pub rotation: f32,
    /// Where the view is shown, in reference units, if not on the whole screen.
    pub viewport: Option<Rect>,
    /// The part of the world that the view stays within.
    pub bounds: Option<Rect>,
    /// The seconds in which a following camera covers about two thirds of the way. 0 keeps up exactly.
    pub lag: f32,
    /// What a following camera looks at, relative to its entity.
    pub lead: Vec2,
    /// The size of a box in the middle of the view, in world units, within which a followed entity moves freely.
    pub dead_zone: Vec2,
    /// Looks at where a followed entity will be in this many seconds along each axis, but no further than a third of
    /// the view.
    pub look_ahead: Vec2,
    /// Zooms out whenever that is needed to show this many world units around each followed entity.
    pub framing: Option<f32>,
    /// Draws the world one unit to a pixel, and then enlarges that picture and shifts it by the camera's fraction. So
    /// everything shares one grid of pixels, and still scrolls smoothly.
    pub pixel_art: bool,
    following: Following,
    /// How many times more of the world it shows for the sake of framing.
    widening: f32,
    shake: Shake,
    screen: Vec2,
    /// The view when this tick began, unless the camera has jumped since.
    previous: Option<View>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    distance: f32,
    fade_per_second: f32,
    offset: Vec2,
}

impl Camera {
    pub(crate) fn new(resolution: Vec2, screen: Vec2) -> Self {
        Self {
            center: resolution / 2.0,
            zoom: 1.0,
            rotation: 0.0,
            viewport: None,
            bounds: None,
            lag: 0.0,
            lead: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            framing: None,
            pixel_art: false,
            following: Following::default(),
            widening: 1.0,
            shake: Shake::default(),
            screen,
            previous: None,
        }
    }

    /// What the camera shows now, shake included.
    pub fn view(&self) -> View {
        let viewport = self.viewport.unwrap_or(Rect::from_corner(Vec2::ZERO, self.screen));
        let size = viewport.size() / self.zoom * self.widening;
        View::new(self.center + self.shake.offset, size, viewport).rotated(self.rotation).pixel_art(self.pixel_art)
    }

    /// Keeps `entity` in the middle from the end of this tick on, while it lives.
    pub fn follow(&mut self, entity: Entity) {
        self.follow_all([entity]);
    }

    /// Follows the middle of the box around those of `entities` that live. See also [`framing`](Self::framing).
    pub fn follow_all(&mut self, entities: impl IntoIterator<Item = Entity>) {
        self.following.set(entities);
    }

    /// Stops following.
    pub fn unfollow(&mut self) {
        self.follow_all([]);
    }

    /// Moves to `center` without showing the way there.
    pub fn teleport(&mut self, center: Vec2) {
        self.center = center;
        self.previous = None;
    }

    /// Centres on `area` of the world, and zooms to show it as large as fits within `margin` screen units of the view's
    /// sides, and of its top and bottom. Call it in each tick if the screen can change its shape. An empty area or view
    /// changes no zoom.
    pub fn fit(&mut self, area: Rect, margin: Vec2) {
        let room = self.viewport.map_or(self.screen, |viewport| viewport.size()) - 2.0 * margin;
        let zoom = (room / area.transformed(Affine2::from_angle(-self.rotation)).size()).min_element();
        if zoom.is_finite() && zoom > 0.0 {
            self.zoom = zoom;
        }
        self.center = area.center();
    }

    /// Shakes by up to `distance` world units, dying away over `seconds`. A weaker shake does not cut
    /// a stronger one short. It uses no random numbers, so it cannot change gameplay.
    pub fn shake(&mut self, distance: f32, seconds: f32) {
        if distance.is_finite() && distance >= self.shake.distance && seconds > 0.0 {
            self.shake.distance = distance;
            self.shake.fade_per_second = distance / seconds;
        }
    }

    /// Shakes at least as much as `other` does.
    pub(crate) fn shake_with(&mut self, other: &Self) {
        if other.shake.distance > self.shake.distance {
            self.shake = other.shake;
        }
    }

    pub(crate) fn set_screen(&mut self, screen: Vec2) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.previous = None;
        }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.previous = Some(self.view());
    }

    pub(crate) fn update(&mut self, world: &World, time: &Time) {
        let targets = self.following.area(world);
        // The share of the way to a goal that is left after this tick.
        let rest = if self.lag > 0.0 { exp(-time.dt() / self.lag) } else { 0.0 };
        if let Some((area, alive)) = targets {
            let focus = if alive == 1 { area.min } else { area.center() };
            if !(focus + self.lead).is_finite() {
                self.previous = None;
            } else if self.previous.is_none() || !self.center.is_finite() || self.following.has_jumped(world, alive) {
                self.following.start_at(focus, alive);
                self.teleport(focus + self.lead);
            } else {
                let limit = self.view().size.abs() / 3.0;
                self.following.advance((focus, alive), self.dead_zone, self.look_ahead, limit, time.dt());
                let goal = self.following.anchor + self.following.ahead + self.lead;
                self.center = goal + (self.center - goal) * rest;
            }
        }
        // It widens at once, so that nobody is lost from sight, and narrows with the lag.
        let needed = targets.zip(self.framing).map_or(1.0, |((area, _), margin)| self.widening_for(area.grown(margin)));
        self.widening = needed + (self.widening - needed).max(0.0) * rest;
        if let Some(bounds) = self.bounds {
            // Along an axis on which the bounds are smaller than the view, it is centred on them.
            let room = (bounds.size() - self.view().visible().size()).max(Vec2::ZERO);
            self.center = Rect::from_center(bounds.center(), room).clamp(self.center);
        }
        let shake = &mut self.shake;
        shake.offset = vec2(noise(time.tick(), 0), noise(time.tick(), 1)) * shake.distance;
        shake.distance = (shake.distance - shake.fade_per_second * time.unscaled_dt()).max(0.0);
    }

    fn widening_for(&self, area: Rect) -> f32 {
        let Rect { min, max } = area.moved(-self.center).transformed(Affine2::from_angle(-self.rotation));
        let needed = (2.0 * min.abs().max(max.abs()) * self.widening / self.view().size.abs()).max_element();
        if needed.is_finite() { needed.max(1.0) } else { 1.0 }
    }

    pub(crate) fn view_at(&self, alpha: f32) -> View {
        self.previous.map_or(self.view(), |previous| self.view().blended_from(&previous, alpha))
    }
}
