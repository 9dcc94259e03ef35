//! A clip, tweens and a timer. Hold Space for slow motion, and press Enter to fade to a fresh scene.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Parade(Timer);

impl Scene for Parade {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load("runner/hero.png")?;
        let run = Animation::new(Clip::strip("runner/hero.png", uvec2(24, 24), 4..10, 0.08));
        for (ease, y) in
            [Ease::Linear, Ease::InOut, Ease::Back, Ease::Bounce].into_iter().zip([60.0, 140.0, 220.0, 300.0])
        {
            let path = Tween::new(vec2(180.0, y), vec2(540.0, y), 2.0).ease(ease).ping_pong();
            cx.world.spawn((Transform::at(path.value()).scaled(2.0), run.sprite(), run.clone(), path));
            cx.world.spawn((Transform::xy(20.0, y - 14.0), Text::new(format!("{ease:?}"))));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.time.set_scale(if cx.input.held(Key::Space) { 0.2 } else { 1.0 });
        self.0.tick(cx.time.dt());
        for (mut path, mut transform, mut sprite) in cx.world.query::<(&mut Tween<Vec2>, &mut Transform, &mut Sprite)>()
        {
            let next = path.tick(cx.time.dt());
            sprite.flip_x = next.x < transform.position.x;
            sprite.flash = Color::WHITE.faded(1.0 - 5.0 * self.0.progress());
            transform.position = next;
        }
        if cx.input.pressed(Key::Enter) {
            cx.scenes.fade(0.6).switch(self.clone());
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Animation", 640, 360).window_size(1280, 720), Parade(Timer::repeating(1.0)))),
        phosphor2d_demo::BACKENDS,
    )
}
