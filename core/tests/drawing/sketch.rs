//! A scene made of closures, and ways to read what it draws.

use std::fmt;
use std::rc::Rc;

use phosphor2d::ecs::Bundle;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use proptest::test_runner::RngSeed;

type Drawing = Rc<dyn Fn(&mut Canvas)>;
type Update = Rc<dyn Fn(&mut Context)>;

/// The colours of the texture `corners`, which is 2×2, row by row.
pub const CORNERS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW];

/// It starts with the textures `corners` and `white`, which is 4×4.
#[derive(Clone, Default)]
pub struct Sketch {
    pub update: Option<Update>,
    pub clear: Option<Drawing>,
    pub render: Option<Drawing>,
}

impl Sketch {
    pub fn rendering(render: impl Fn(&mut Canvas) + 'static) -> Self {
        Self { render: Some(Rc::new(render)), ..Self::default() }
    }

    pub fn updating(update: impl Fn(&mut Context) + 'static) -> Self {
        Self { update: Some(Rc::new(update)), ..Self::default() }
    }

    pub fn on(self, background: Color) -> Self {
        Self { clear: Some(Rc::new(move |canvas| canvas.fill(background))), ..self }
    }

    pub fn start(self, width: u32, height: u32) -> Harness {
        Harness::for_scene(width, height, self)
    }

    pub fn start_with(self, config: impl Fn() -> Config + 'static) -> Harness {
        Harness::new(move |_| Ok(Engine::new(config(), self.clone())))
    }
}

impl Scene for Sketch {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("corners", Image::from_fn(2, 2, |x, y| CORNERS[(y * 2 + x) as usize]));
        cx.assets.add_texture("white", Image::new(4, 4, Color::WHITE));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.update.iter().for_each(|update| update(cx));
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        self.clear.iter().for_each(|clear| clear(canvas));
    }

    fn render(&self, canvas: &mut Canvas) {
        self.render.iter().for_each(|render| render(canvas));
    }

    fn shows_below(&self) -> bool {
        true
    }
}

impl fmt::Debug for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sketch")
    }
}

pub fn blank(width: u32, height: u32) -> Harness {
    Sketch::default().start(width, height)
}

pub fn spawn(play: &mut Harness, bundle: impl Bundle) -> Entity {
    play.with_context(|cx| cx.world.spawn(bundle))
}

pub fn add_texture(play: &mut Harness, name: &str, image: Image) {
    play.with_context(|cx| cx.assets.add_texture(name, image));
}

/// The entities that are drawn, from back to front.
pub fn drawn(play: &mut Harness) -> Vec<Entity> {
    play.draw_commands().iter().filter_map(|command| command.entity).collect()
}

/// Where an entity is drawn on the screen.
#[track_caller]
pub fn shown(play: &mut Harness, entity: Entity) -> Rect {
    let commands = play.draw_commands();
    commands.iter().find(|command| command.entity == Some(entity)).expect("the entity is drawn").bounds
}

pub fn count(picture: &Image, color: Color) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == color).count()
}

/// The box around the pixels that are not black.
#[track_caller]
pub fn ink(picture: &Image) -> Rect {
    let width = picture.size().x;
    let lit = picture.pixels().iter().zip(0u32..).filter(|(pixel, _)| **pixel != Color::BLACK);
    let boxes = lit.map(|(_, index)| Rect::from_corner(uvec2(index % width, index / width).as_vec2(), Vec2::ONE));
    boxes.reduce(|a, b| a.union(b)).expect("something is drawn")
}

/// The picture's corner pixels, in the order of [`CORNERS`].
pub fn corners(picture: &Image) -> [Color; 4] {
    let last = picture.size() - 1;
    [(0, 0), (last.x, 0), (0, last.y), (last.x, last.y)].map(|(x, y)| picture.pixel(x, y))
}

pub fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 0.02), "expected {expected}, and it is {actual}");
}

#[track_caller]
pub fn assert_one_diagnostic(play: &Harness, parts: &[&str]) {
    let messages = play.diagnostics();
    assert!(messages.len() == 1 && parts.iter().all(|part| messages[0].contains(part)), "{messages:?}");
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = RngSeed::Fixed(2);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// Each channel is within `tolerance`.
#[track_caller]
pub fn assert_color(actual: Color, expected: Color, tolerance: u8) {
    let differences = [actual.r.abs_diff(expected.r), actual.g.abs_diff(expected.g), actual.b.abs_diff(expected.b)];
    assert!(
        differences.iter().all(|&difference| difference <= tolerance),
        "expected {expected:?}, and it is {actual:?}"
    );
}

/// Adds a shader under the name `test`.
pub fn material(play: &mut Harness, glsl: &str) -> Material {
    Material::new(play.with_context(|cx| cx.assets.add_shader("test", Shader::new(glsl))))
}
