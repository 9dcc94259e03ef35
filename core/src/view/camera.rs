//! A scene's default view.

use glam::{Vec2, vec2};

use super::View;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::transform::Transform;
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
    target: Option<Entity>,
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
            target: None,
            shake: Shake::default(),
            screen,
            previous: None,
        }
    }

    /// What the camera shows now, shake included.
    pub fn view(&self) -> View {
        let viewport = self.viewport.unwrap_or(Rect::from_corner(Vec2::ZERO, self.screen));
        View::new(self.center + self.shake.offset, viewport.size() / self.zoom, viewport).rotated(self.rotation)
    }

    /// Keeps `entity` in the middle from the end of this tick on, while it lives.
    pub fn follow(&mut self, entity: Entity) {
        self.target = Some(entity);
    }

    /// Stops following.
    pub fn unfollow(&mut self) {
        self.target = None;
    }

    /// Moves to `center` without showing the way there.
    pub fn teleport(&mut self, center: Vec2) {
        self.center = center;
        self.previous = None;
    }

    /// Shakes by up to `distance` world units, dying away over `seconds`. A weaker shake does not cut
    /// a stronger one short. It uses no random numbers, so it cannot change gameplay.
    pub fn shake(&mut self, distance: f32, seconds: f32) {
        if distance.is_finite() && distance >= self.shake.distance && seconds > 0.0 {
            self.shake.distance = distance;
            self.shake.fade_per_second = distance / seconds;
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
        if let Some((target, matrix)) = self.target.and_then(|target| Some((target, world.global_transform(target)?))) {
            let goal = matrix.translation + self.lead;
            let jumped = |entity: Entity| world.get::<Transform>(entity).is_some_and(|transform| transform.teleported);
            if !goal.is_finite() {
                self.previous = None;
            } else if self.previous.is_none() || !self.center.is_finite() || world.lineage(target).any(jumped) {
                self.teleport(goal);
            } else {
                self.center =
                    goal + (self.center - goal) * if self.lag > 0.0 { exp(-time.dt() / self.lag) } else { 0.0 };
            }
        }
        if let Some(bounds) = self.bounds {
            // Along an axis on which the bounds are smaller than the view, it is centred on them.
            let room = (bounds.size() - self.view().visible().size()).max(Vec2::ZERO);
            self.center = Rect::from_center(bounds.center(), room).clamp(self.center);
        }
        let shake = &mut self.shake;
        shake.offset = vec2(noise(time.tick(), 0), noise(time.tick(), 1)) * shake.distance;
        shake.distance = (shake.distance - shake.fade_per_second * time.unscaled_dt()).max(0.0);
    }

    pub(crate) fn view_at(&self, alpha: f32) -> View {
        self.previous.map_or(self.view(), |previous| self.view().blended_from(&previous, alpha))
    }
}
