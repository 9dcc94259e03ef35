//! Sprites with no parent, material or nine-slice, in one tight loop. It gives the quads that
//! [`Brush::sprite`] would, with the arithmetic done four numbers at a time.

use glam::{Vec2, Vec4, Vec4Swizzles, vec4};

use crate::canvas::brush::{Brush, Mark};
use crate::canvas::list::{Item, Section, order_of};
use crate::canvas::pen::Pen;
use crate::canvas::sprite::Sprite;
use crate::frame::quad::Quad;
use crate::math::rect::Region;
use crate::math::transform::Transform;
use crate::math::{fast_sin_cos, lerp_angle};
use crate::simd::vectorised;
use crate::view::Layer;

/// The columns of one table.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub sprites: &'a [Sprite],
    pub transforms: &'a [Transform],
    pub previous: &'a [Transform],
    pub serials: &'a [u32],
}

/// What a pen holds for one layer.
struct Plane {
    /// The view's right and bottom edges, and its left and top edges negated.
    limits: Vec4,
    section: Section,
    state: u32,
    y_sorted: bool,
    wanted: bool,
}

pub(super) fn draw(brush: &mut Brush, pen: &Pen, with_hud: bool, alpha: f32, columns: Columns) {
    let planes: [Plane; 3] = [Layer::Background, Layer::Game, Layer::Hud].map(|layer| {
        let lens = pen.lens(layer);
        Plane {
            limits: (lens.visible.max, -lens.visible.min).into(),
            section: lens.section,
            state: lens.state,
            y_sorted: pen.y_sorted[layer as usize],
            wanted: with_hud || layer != Layer::Hud,
        }
    });
    let mut row: usize = 0;
    while let Some(unusual) = vectorised(
        #[inline(always)]
        |_| draw_usual(brush, &planes, 1.0 - alpha, columns, row),
    ) {
        let shown: Transform = columns.transforms[unusual].blended_from(&columns.previous[unusual], alpha);
        let mark = Mark { serial: columns.serials[unusual], entity: None };
        brush.sprite(pen, &columns.sprites[unusual], None, shown.matrix(), mark);
        row = unusual + 1;
    }
}

/// Draws from row `first` on. It stops at a sprite that needs packing or a diagnostic, and returns its row.
#[inline(always)]
fn draw_usual(brush: &mut Brush, planes: &[Plane; 3], back: f32, columns: Columns, first: usize) -> Option<usize> {
    let (list, atlas, sprites) = (&mut *brush.list, &*brush.atlas, columns.sprites);
    let rows: usize = sprites.len();
    let (transforms, previous) = (&columns.transforms[..rows], &columns.previous[..rows]);
    let serials: &[u32] = &columns.serials[..rows];
    for row in first..rows {
        let (sprite, serial): (&Sprite, u32) = (&sprites[row], serials[row]);
        let plane: &Plane = &planes[sprite.layer as usize];
        if !sprite.visible || !plane.wanted {
            continue;
        }
        let Some(placed) = atlas.recent(sprite.texture) else { return Some(row) };
        let Some(texels) = placed.part(sprite.source) else { return Some(row) };
        let (position, matrix) = blend(&transforms[row], &previous[row], back);
        let (origin, axes) = corners(sprite, texels, position, matrix);

        let center: Vec4 = origin + (axes.xyxy() + axes.zwzw()) * 0.5;
        let reach: Vec4 = (axes.abs().xyxy() + axes.abs().zwzw()) * 0.5;
        let edges: Vec4 = center * vec4(1.0, 1.0, -1.0, -1.0) - reach;
        if !(edges.cmplt(plane.limits) & edges.cmpgt(Vec4::NEG_INFINITY)).all() {
            if edges.is_finite() {
                continue;
            }
            return Some(row);
        }
        let item = Item {
            band: list.band(plane.section, sprite.layer, sprite.z),
            order: if plane.y_sorted { order_of(position.y) } else { serial },
            serial,
            state: plane.state,
            texture: placed.key,
        };
        let quad = Quad {
            origin: origin.xy(),
            axes: bytemuck::cast::<Vec4, [Vec2; 2]>(axes),
            source: [texels.x, texels.y, texels.width, texels.height],
            tint: sprite.blend.tint(sprite.tint),
            flash: sprite.flash,
        };
        list.push(item, quad);
    }
    None
}

/// The position, twice over, and the two columns of the matrix, `back` of the way to `previous`.
#[inline(always)]
fn blend(current: &Transform, previous: &Transform, back: f32) -> (Vec4, Vec4) {
    let previous: &Transform = if current.teleported { current } else { previous };
    let [now, before]: [Vec4; 2] =
        [(current.position, current.scale).into(), (previous.position, previous.scale).into()];
    let shown: Vec4 = now + (before - now) * back;
    let turn: Vec4 = if current.rotation.to_bits() | previous.rotation.to_bits() == 0 {
        vec4(1.0, 0.0, 0.0, 1.0)
    } else {
        let (sine, cosine) = fast_sin_cos(lerp_angle(current.rotation, previous.rotation, back));
        vec4(cosine, sine, -sine, cosine)
    };
    (shown.xyxy(), turn * shown.zzww())
}

/// A quad's origin, twice over, and its two axes.
#[inline(always)]
fn corners(sprite: &Sprite, texels: Region, position: Vec4, matrix: Vec4) -> (Vec4, Vec4) {
    let (width, height): (f32, f32) = (texels.width.into(), texels.height.into());
    let mut axes: Vec4 = matrix * vec4(width, width, height, height);
    let shift: Vec4 = axes * vec4(sprite.origin.x, sprite.origin.x, sprite.origin.y, sprite.origin.y);
    let mut origin: Vec4 = position - shift.xyxy() - shift.zwzw();
    if sprite.flip_x {
        (origin, axes) = (origin + axes.xyxy(), axes * vec4(-1.0, -1.0, 1.0, 1.0));
    }
    if sprite.flip_y {
        (origin, axes) = (origin + axes.zwzw(), axes * vec4(1.0, 1.0, -1.0, -1.0));
    }
    (origin, axes)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::frame::quad::Quad;
    use crate::prelude::*;

    /// With a material whose shader is missing, sprites take the general way and look the same.
    #[derive(Clone, Debug)]
    struct Assorted {
        general: bool,
    }

    impl Scene for Assorted {
        fn init(&mut self, cx: &mut Context) -> Result {
            let texture = cx.assets.add_texture("block", Image::new(9, 14, Color::RED));
            cx.sort_by_y(Layer::Background, true);
            for number in 0..3000_usize {
                let sprite = Sprite {
                    source: (number % 5 == 0).then_some(Region { x: 1, y: 2, width: 3, height: 4 }),
                    origin: cx.rng.direction(),
                    flip_x: number % 7 < 3,
                    flip_y: number % 11 < 3,
                    visible: number % 13 > 0,
                    layer: [Layer::Background, Layer::Game, Layer::Hud][number % 3],
                    ..Sprite::new(texture).z(cx.rng.range(0..3)).tint(Color::CYAN.faded(cx.rng.unit()))
                };
                let entity: Entity = cx.world.spawn((Transform::at(cx.rng.point_in(cx.screen.grown(40.0))), sprite));
                if self.general {
                    cx.world.insert(entity, Material::new("missing"));
                }
            }
            Ok(())
        }

        fn update(&mut self, cx: &mut Context) -> Result {
            for (number, mut transform) in cx.world.query::<&mut Transform>().enumerate() {
                transform.position += cx.rng.direction() * 9.0;
                match number % 8 {
                    0 | 1 => transform.rotation = cx.rng.range(-9.0..9.0),
                    2 => transform.scale = cx.rng.direction() * 3.0,
                    3 => transform.teleport(cx.rng.point_in(cx.screen)),
                    4 => transform.scale.x = f32::INFINITY,
                    _ => {}
                }
            }
            Ok(())
        }
    }

    #[test]
    fn the_tight_loop_gives_the_quads_of_the_general_way() {
        let [tight, general]: [Vec<_>; 2] = [false, true].map(|general| {
            let mut engine = Engine::new(Config::new("Sprites", 160, 90), Assorted { general });
            engine.advance(Duration::from_millis(40)).unwrap();
            let fields = |quad: &Quad| (quad.origin, quad.axes, quad.source, quad.tint, quad.flash);
            engine.frame().unwrap().quads.iter().map(fields).collect()
        });
        assert!((500..2500).contains(&tight.len()) && tight == general);
    }
}
