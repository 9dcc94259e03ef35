//! Numbers that no game should use.

use std::time::Duration;

use phosphor2d::prelude::*;
use proptest::proptest;

use crate::folder::*;
use crate::sketch::*;

const ABSURD: [f32; 14] =
    [f32::NAN, f32::INFINITY, f32::MAX, 1e30, 1e19, 9e8, 1e7, 70_000.0, 1e-4, 1e-12, 1e-30, 1e-44, 0.0, 1.0];

/// Numbers that are mostly ordinary, so that an absurd one gets past the checks on the others.
struct Numbers {
    rng: Rng,
    share: f32,
}

impl Numbers {
    fn or(&mut self, ordinary: f32) -> f32 {
        let absurd = self.rng.pick(&ABSURD).unwrap() * self.rng.pick(&[1.0, 1.0, -1.0]).unwrap();
        if self.rng.chance(self.share) { absurd } else { ordinary }
    }

    fn pair(&mut self, ordinary: f32) -> Vec2 {
        vec2(self.or(ordinary), self.or(ordinary))
    }

    fn point(&mut self) -> Vec2 {
        let ordinary = self.rng.direction() * 12.0;
        vec2(self.or(ordinary.x), self.or(ordinary.y))
    }

    fn rect(&mut self) -> Rect {
        Rect { min: self.pair(1.0), max: self.pair(23.0) }
    }

    fn transform(&mut self) -> Transform {
        Transform::at(self.pair(9.0)).rotated(self.or(0.0)).stretched(self.pair(1.0))
    }

    fn shape(&mut self) -> Shape {
        let shape = match self.rng.range(0..4) {
            0 => Shape::area(self.rect(), Color::RED),
            1 => Shape::circle(self.or(5.0), Color::RED),
            2 => Shape::line(self.point(), self.point(), self.or(2.0), Color::RED),
            _ => Shape::polygon((0..self.rng.range(0..9)).map(|_| self.point()), Color::RED),
        };
        if self.rng.chance(0.5) { shape.outline(self.or(1.0)) } else { shape }
    }

    fn populate(&mut self, cx: &mut Context) {
        let sprite = Sprite::new("corners").origin(self.pair(0.5));
        let parent = cx.world.spawn((self.transform(), sprite));
        let slices = NineSlice::new(self.pair(9.0), *self.rng.pick(&[0, 1, u32::MAX]).unwrap());
        cx.world.spawn_child(parent, (self.transform(), sprite, slices)).unwrap();
        for _ in 0..4 {
            cx.world.spawn((self.transform(), self.shape()));
        }
        let mut text = Text::new("Ag b\nc").size(self.or(9.0)).line_height(self.or(1.0)).origin(self.pair(0.0));
        text.wrap = self.rng.chance(0.5).then(|| self.or(20.0));
        let label = cx.world.spawn((self.transform(), text.clone()));
        cx.world.spawn((self.transform(), text, Lives::new(3), Pips::default().size(self.pair(2.0)).gap(self.or(1.0))));
        let background = ScrollingBackground::new("corners", self.point()).at(self.point()).scale(self.or(4.0));
        cx.world.spawn((background.parallax(self.pair(0.5)).repeat(self.rng.chance(0.5), self.rng.chance(0.5)),));
        cx.world.spawn((self.transform(), MapView::new(*self.rng.pick(&MAPS).unwrap())));
        let emitter = Emitter::new().rate(self.or(200.0)).aim(self.or(0.0), self.or(1.0)).radius(self.or(1.0));
        let emitter = emitter.speed(self.or(1.0)..=self.or(9.0)).lifetime(self.or(0.5)..=self.or(1.0));
        let mut emitter = emitter.acceleration(self.point()).sizes(self.or(2.0), self.or(4.0));
        emitter.texture = self.rng.chance(0.5).then(|| "corners".into());
        cx.world.spawn((self.transform(), emitter));

        cx.camera.center = self.pair(12.0);
        cx.camera.zoom = self.or(1.0);
        cx.camera.rotation = self.or(0.0);
        cx.camera.lag = self.or(0.1);
        cx.camera.lead = self.pair(0.0);
        cx.camera.viewport = self.rng.chance(0.3).then(|| self.rect());
        cx.camera.bounds = self.rng.chance(0.3).then(|| self.rect());
        cx.camera.shake(self.or(1.0), self.or(1.0));
        if self.rng.chance(0.3) {
            cx.camera.follow(parent);
        }
        cx.screen_bounds(label);
        cx.sort_by_y(Layer::Game, self.rng.chance(0.5));
        cx.assets.set_filter("corners", *self.rng.pick(&[Filter::Nearest, Filter::Linear]).unwrap());
        let monitor = Monitor::new().scanlines(self.or(4.0), self.or(0.1)).vignette(self.or(0.1));
        cx.effects.set(monitor.fringe(self.or(0.0)).curvature(self.or(0.0)));
        cx.effects.set(Bloom::new().strength(self.or(1.0)).threshold(self.or(0.0)));
        cx.effects.set(Glitch::new().distance(self.or(0.1)).rate(self.or(9.0)));
    }
}

const MAPS: [&str; 4] = ["groups.tmx", "isometric-infinite.tmx", "hexagonal-x-odd.tmx", "objects-center.tmx"];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn absurd_numbers_still_give_an_opaque_picture(seed: u64, share in 0.02..0.3f32) {
        let mut numbers = Numbers { rng: Rng::new(seed), share };
        let view = View::new(numbers.pair(9.0), numbers.pair(24.0), numbers.rect()).rotated(numbers.or(0.0));
        let clip = numbers.rect();
        let shape = numbers.shape();
        let at = numbers.transform();
        let sketch = Sketch::rendering(move |canvas| {
            canvas.draw_world();
            canvas.set_view(view);
            canvas.set_clip(Some(clip));
            canvas.fill(Color::BLUE);
            canvas.draw(&shape, at);
            canvas.draw_world();
        });
        let mut play = start_in(fixture("maps"), sketch, 24, 24, &MAPS);
        play.with_context(|cx| numbers.populate(cx));
        let picture = play.advance(Duration::from_millis(40)).screenshot();
        assert!(picture.pixels().iter().all(|pixel| pixel.a == 255));
    }
}
