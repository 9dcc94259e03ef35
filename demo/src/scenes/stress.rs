//! As many bouncing sprites as asked for.

use phosphor2d::prelude::*;

/// The most sprites that `--sprites` takes.
pub const MAX_SPRITES: u32 = 10_000_000;

const SIDE: u32 = 16;
const Z_VALUES: i32 = 16;
const COLORS: [u32; 8] = [0xff5a5a, 0xffa040, 0xffe060, 0x70e070, 0x50d8e8, 0x5a88ff, 0xb070ff, 0xff80c8];

/// In units a second.
#[derive(Clone, Debug)]
pub struct Drift(Vec2);
state_hash!(Drift(velocity));

/// 16×16 sprite entities from 8 images on 16 z values, with no effects.
#[derive(Clone, Debug)]
pub struct Stress {
    sprites: u32,
}

impl Stress {
    /// A scene with this many sprites.
    pub fn new(sprites: u32) -> Self {
        Self { sprites }
    }
}

impl Scene for Stress {
    fn init(&mut self, cx: &mut Context) -> Result {
        let balls = COLORS.map(|rgb| cx.assets.add_texture(&format!("ball {rgb:06x}"), ball(Color::hex(rgb))));
        for &texture in balls.iter().cycle().take(self.sprites as usize) {
            let position = cx.rng.point_in(cx.screen);
            let velocity = cx.rng.direction() * cx.rng.range(20.0..120.0);
            cx.world.spawn((
                Transform::at(position),
                Sprite::new(texture).z(cx.rng.range(0..Z_VALUES)),
                Drift(velocity),
            ));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let dt = cx.time.dt();
        let screen = cx.screen;
        for (transforms, drifts) in cx.world.query::<(&mut Transform, &mut Drift)>().slices() {
            for (transform, Drift(velocity)) in transforms.iter_mut().zip(drifts) {
                let next = transform.position + *velocity * dt;
                transform.position = screen.clamp(next);
                *velocity = Vec2::select(transform.position.cmpeq(next), *velocity, -*velocity);
            }
        }
        Ok(())
    }
}

/// A ball that is lit from the top left, with hard edges.
fn ball(color: Color) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let from_center = (vec2(x as f32, y as f32) + 0.5) / (SIDE / 2) as f32 - 1.0;
        let shade = from_center.distance(Vec2::splat(-0.4)) / 2.0;
        if from_center.length() > 1.0 { Color::TRANSPARENT } else { color.lerp(Color::BLACK, shade) }
    })
}
