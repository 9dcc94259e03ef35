//! Every way of drawing, under one effect after another.

use phosphor2d::prelude::*;

use super::witness;

#[derive(Clone, Debug)]
struct Spin(f32);

#[derive(Clone, Debug, Default)]
pub struct Gallery {
    shown: usize,
}

fn chains() -> [Vec<Effect>; 7] {
    [
        Vec::new(),
        vec![Bloom::new().into()],
        vec![Monitor::new().scanlines(36.0, 0.3).fringe(0.01).curvature(0.1).into()],
        vec![Glitch::new().distance(0.08).into()],
        vec![Effect::Inversion],
        vec![Material::new("wave").params([0.02, 0.6]).into()],
        Effects::preset().chain,
    ]
}

impl Scene for Gallery {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_out_music(1.0);
        cx.effects.chain.clear();
        cx.assets.add_render_texture("badge", 24, 24)?;
        cx.assets.set_filter("photo.jpg", Filter::Linear);
        let hero = Sprite::new("hero.png").source(Region::cell(0, 0, 24, 24));
        let sprites = [
            hero,
            hero.tint(Color::ORANGE.faded(0.6)).flip_y(true),
            hero.flash(Color::RED.faded(0.5)).origin(vec2(0.3, 0.6)),
            hero.blend(Blend::Additive),
            Sprite::new("photo.jpg"),
            Sprite::new("badge"),
        ];
        for (sprite, column) in sprites.into_iter().zip(0u8..) {
            let x = 18.0 + f32::from(column) * 27.0;
            cx.world.spawn((Transform::xy(x, 16.0), sprite));
            cx.world.spawn((Transform::xy(x + 0.3, 44.0).scaled(1.3), sprite, Spin(cx.rng.range(-2.0..2.0))));
        }
        let star = (0..10u8).map(|tip| Vec2::from_angle(f32::from(tip) * 0.63) * if tip % 2 == 0 { 14.0 } else { 6.0 });
        let shapes = [
            Shape::polygon(star.clone(), Color::YELLOW.faded(0.7)),
            Shape::polygon(star, Color::GREEN).outline(1.5),
            Shape::circle(11.0, Color::BLUE).outline(3.0),
            Shape::rect(vec2(22.0, 12.0), Color::MAGENTA).blend(Blend::Additive),
            Shape::line(vec2(-12.0, -5.0), vec2(12.0, 5.0), 2.5, Color::WHITE),
        ];
        for (shape, column) in shapes.into_iter().zip(0u8..) {
            cx.world.spawn((Transform::xy(18.0 + f32::from(column) * 25.0, 74.0), shape, Spin(0.7)));
        }
        let words = Text::new("Office waffles, Ελλάδα and Москва wrap here").size(11.0).wrap(130.0).align(Align::Right);
        let texts = [words, Text::new("سلام").size(14.0), Text::new("語 AV").font("pixel.ttf").size(8.0)];
        for (text, at) in texts.into_iter().zip([vec2(4.0, 92.0), vec2(140.0, 62.0), vec2(6.0, 130.0)]) {
            witness(cx, cx.assets.measure(&text));
            cx.world.spawn((Transform::at(at), text));
        }
        cx.world.spawn((Transform::xy(160.0, 110.0), Text::new("Turn").size(13.0).centered(), Spin(1.1)));
        cx.world.spawn((Transform::xy(186.0, 2.0), Text::default().size(10.0), Score(-7)));
        cx.world.spawn((Transform::xy(100.0, 100.0), Shape::circle(90.0, Color::RED), Hidden));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, spin) in cx.world.query::<(&mut Transform, &Spin)>() {
            transform.rotation += spin.0 * cx.time.dt();
        }
        if cx.input.pressed(Key::Tab) {
            self.shown += 1;
            cx.effects.chain = chains()[self.shown % 7].clone();
            cx.effects.hud_after = self.shown.is_multiple_of(2);
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x38404a));
        canvas.draw(&Shape::area(Rect::new(0.0, 36.0, 256.0, 40.0), Color::hex(0x806040)), Vec2::ZERO);
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw_into("badge", |badge| {
            badge.draw(&Shape::circle(11.0, Color::CYAN.faded(0.6)), vec2(12.0, 12.0));
            badge.draw(&Text::new(self.shown.to_string()).size(16.0).centered(), vec2(12.0, 12.0));
        });
        canvas.draw_world();
        canvas
            .set_view(View::new(vec2(80.0, 50.0), vec2(160.0, 120.0), Rect::new(188.0, 20.0, 64.0, 48.0)).rotated(0.2));
        canvas.fill(Color::BLACK.faded(0.5));
        canvas.draw_world();
        canvas.reset_view();
        canvas.set_clip(Some(Rect::new(196.0, 84.0, 44.0, 50.0)));
        canvas.set_material(Some(Material::new("wave").params([0.1, 1.0])));
        let hero = Sprite::new("hero.png").source(Region::cell(5, 0, 24, 24));
        canvas.draw(&hero, Transform::xy(220.0, 116.0).scaled(2.5));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.shown);
    }
}
