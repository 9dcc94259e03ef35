//! Two circles meet. Space goes on from a line, and Escape skips the scene.

use phosphor2d::Sequence;
use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Meeting;

impl Scene for Meeting {
    fn init(&mut self, cx: &mut Context) -> Result {
        let hero = cx.world.spawn((Transform::xy(-20.0, 200.0), Shape::circle(14.0, Color::CYAN)));
        let guard = cx.world.spawn((Transform::xy(660.0, 200.0), Shape::circle(18.0, Color::ORANGE)));
        let caption = cx.world.spawn((Transform::xy(320.0, 140.0), Text::default().centered()));

        let walk = |who, x| Sequence::new().move_to(who, vec2(x, 200.0), 1.5, Ease::Out);
        let say = |line| Sequence::new().call(move |cx| _ = cx.world.insert(caption, Text::new(line).centered()));
        let ask = |line| say(line).until(|cx| cx.input.pressed(Key::Space));
        let scene = Sequence::new()
            .together([walk(hero, 290.0), walk(guard, 350.0)])
            .tween(Tween::new(1.0, 1.5, 0.4).ease(Ease::InOut), |cx, zoom| cx.camera.zoom = zoom)
            .then(ask("Who goes there?"))
            .then(ask("A friend."))
            .together([say("Pass."), walk(guard, 500.0)]);
        cx.world.spawn((scene,));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Escape) {
            cx.world.query::<&mut Sequence>().for_each(|mut scene| scene.skip());
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Cutscene", 640, 360).window_size(1280, 720), Meeting)),
        phosphor2d_demo::BACKENDS,
    )
}
