//! How much light falls on a point, as part of the simulation.

use glam::{Affine2, Vec2, Vec3};

use super::hidden::is_hidden;
use crate::assets::Assets;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::light::outlines::{Outlines, stops};
use crate::light::{Kind, Light};
use crate::math::rect::Rect;
use crate::scenery::occluder;

/// Light.
///
/// These see the world's [`Light`] components where they are now, and no light that is drawn directly. Shadows count
/// as hard, and normal maps and glow play no part. `assets` has the images of those that have one.
impl World {
    /// How bright the light at a point of the world is, in its brightest channel: 0 is darkness, and 1 leaves a colour
    /// as it is.
    pub fn light_at(&self, assets: &Assets, point: Vec2) -> f32 {
        let ambients = self.lights().filter(|(light, _)| light.kind == Kind::Ambient);
        let ambient = ambients.map(|(light, _)| light.strength()).reduce(|a, b| a + b);
        (ambient.unwrap_or(Vec3::ONE) + self.direct_light(assets, point)).max_element()
    }

    /// Whether any light but the ambient one reaches a point of the world, however faintly.
    pub fn is_lit(&self, assets: &Assets, point: Vec2) -> bool {
        self.direct_light(assets, point) != Vec3::ZERO
    }

    fn lights(&self) -> impl Iterator<Item = (&Light, Affine2)> {
        let shown = self.read::<(Entity, &Light)>().filter(|&(entity, _)| !is_hidden(self, entity));
        shown.filter_map(|(entity, light)| {
            let matrix = self.global_transform(entity).or(light.is_everywhere().then_some(Affine2::IDENTITY))?;
            (light.is_finite() && matrix.is_finite()).then_some((light, matrix))
        })
    }

    fn direct_light(&self, assets: &Assets, point: Vec2) -> Vec3 {
        let rays: Vec<Ray> = self.lights().filter_map(|(light, matrix)| ray(assets, light, matrix, point)).collect();
        let around = |ray: &Ray| Rect::around(&[ray.start, point]);
        let areas: Vec<Rect> = rays.iter().filter(|ray| ray.light.shadows).map(around).collect();
        let mut outlines = Outlines::default();
        if !areas.is_empty() {
            let place = |table: usize, row: usize| {
                let entity = self.tables()[table].entities()[row];
                self.global_transform(entity).filter(|_| !is_hidden(self, entity))
            };
            occluder::gather(self, place, &areas, &mut outlines, assets.diagnostics());
        }
        let all = outlines.seal();
        let arrives = |ray: &&Ray| {
            let mut is_stopped = false;
            let lamp = (ray.light.kind != Kind::Directional).then_some(ray.start);
            outlines.near(all.clone(), around(ray), lamp, |edges| {
                is_stopped |= edges.iter().any(|&edge| stops(edge, ray.start, point));
            });
            !(ray.light.shadows && is_stopped)
        };
        rays.iter().filter(arrives).map(|ray| ray.strength).sum()
    }
}

/// What a light would bring to a point if nothing were in the way, unless that is nothing.
fn ray(assets: &Assets, light: &Light, matrix: Affine2, point: Vec2) -> Option<Ray> {
    let image = match light.kind {
        Kind::Ambient => return None,
        Kind::Image(id) => Some(assets.image(id)?),
        _ => None,
    };
    let space = light.space(matrix, image.map(|image| image.size().as_vec2()))?;
    let place = space.matrix2.inverse() * (point - space.translation);
    let mut strength = light.strength() * light.share_at(place);
    if let Some(image) = image {
        let texel = ((place * 0.5 + 0.5) * image.size().as_vec2()).as_uvec2().min(image.size() - 1);
        strength *= Light::ambient(image.pixel(texel.x, texel.y)).strength();
    }
    let start = if light.kind == Kind::Directional { point - space.matrix2.x_axis } else { space.translation };
    (strength.max_element() > 0.0).then_some(Ray { light: *light, start, strength })
}

struct Ray {
    light: Light,
    start: Vec2,
    strength: Vec3,
}
