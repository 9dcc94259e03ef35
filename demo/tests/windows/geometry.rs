//! Where things land in the window: which way up, at what scale, and how many.

use phosphor2d::prelude::*;

use crate::display::Display;
use crate::game::{Game, assert_backends_agree};
use crate::probe::TITLE;

/// Top left, top right, bottom left, bottom right.
const CORNERS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW];
const QUADS_PER_ROW: u32 = 400;

/// Fills each quarter of the screen with a colour.
#[derive(Clone, Debug)]
pub struct Corners;

impl Scene for Corners {
    fn render(&self, canvas: &mut Canvas) {
        let half = canvas.size() / 2.0;
        for (color, place) in CORNERS.into_iter().zip([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]) {
            canvas.draw(&Shape::area(Rect::from_corner(place * half, half), color).layer(Layer::Hud), Vec2::ZERO);
        }
    }
}

/// A 320×180 game whose case is its scaling.
pub fn corners(args: &Args) -> Result<Engine> {
    let scaling = match args.get("case") {
        Some("pixel-perfect") => Scaling::PixelPerfect,
        Some("stretch") => Scaling::Stretch,
        Some("expand") => Scaling::Expand,
        _ => Scaling::Fit,
    };
    Ok(Engine::new(Config::new(TITLE, 320, 180).scaling(scaling), Corners))
}

/// What [`Corners`] looks like in `area` of a window.
pub fn corners_picture(window: UVec2, area: Region) -> Image {
    Image::from_fn(window.x, window.y, |x, y| {
        let quarter = uvec2(x, y).wrapping_sub(area.corner()) / (area.size() / 2);
        if quarter.max_element() < 2 { CORNERS[(quarter.y * 2 + quarter.x) as usize] } else { Color::BLACK }
    })
}

#[derive(Clone, Debug)]
struct Quads(u32);

impl Scene for Quads {
    fn init(&mut self, cx: &mut Context) -> Result {
        let sprite = Sprite::new(cx.assets.add_texture("dot", Image::new(2, 2, Color::WHITE)));
        for index in 0..self.0 {
            let cell = uvec2(index % QUADS_PER_ROW, index / QUADS_PER_ROW);
            cx.world.spawn((Transform::at((cell * 2 + 1).as_vec2()), sprite));
        }
        Ok(())
    }
}

/// As many white 2×2 sprites, side by side, as its case says.
pub fn quads(args: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new(TITLE, QUADS_PER_ROW * 2, 502), Quads(args.parse("case")?.unwrap_or(0))))
}

#[test]
fn every_quad_is_drawn_whole_however_many_there_are() {
    let display = Display::bare();
    for count in [16_383, 16_384, 16_385, 65_537, 100_000] {
        let lit = |x: u32, y: u32| y / 2 * QUADS_PER_ROW + x / 2 < count;
        let expected = Image::from_fn(800, 502, |x, y| if lit(x, y) { Color::WHITE } else { Color::BLACK });
        let flags = format!("--case {count} --seed 1 --ticks 1");
        for run in assert_backends_agree(&display, |backend| Game::probe("quads", backend, &flags)) {
            assert!(run.picture() == expected, "{} is not drawn whole; see {}", run.flags, run.folder.display());
        }
    }
}

#[test]
fn the_picture_is_the_same_way_up_through_zero_to_three_effects() {
    let display = Display::bare();
    let bright = |color: Color| [color.r, color.g, color.b].map(|channel| channel > 127);
    for effects in ["none", "bloom", "bloom,monitor", "monitor,glitch,bloom"] {
        let flags = format!("--effects {effects} --seed 1 --ticks 1");
        for run in assert_backends_agree(&display, |backend| Game::probe("corners", backend, &flags)) {
            let picture = run.picture();
            let found = [(80, 45), (240, 45), (80, 135), (240, 135)].map(|(x, y)| picture.pixel(x, y));
            assert_eq!(found.map(bright), CORNERS.map(bright), "{}", run.flags);
        }
    }
}

#[test]
fn each_scaling_policy_places_the_picture_as_it_promises() {
    let display = Display::bare();
    for (scaling, area) in [
        ("fit", Region::new(0, 75, 800, 450)),
        ("pixel-perfect", Region::new(80, 120, 640, 360)),
        ("stretch", Region::new(0, 0, 800, 600)),
        ("expand", Region::new(0, 0, 800, 600)),
    ] {
        let flags = format!("--case {scaling} --size 800x600 --seed 1 --ticks 2");
        let expected = corners_picture(uvec2(800, 600), area);
        for run in assert_backends_agree(&display, |backend| Game::probe("corners", backend, &flags)) {
            assert!(run.picture() == expected, "{} is misplaced; see {}", run.flags, run.folder.display());
        }
    }
}
