//! Where things land in the window: which way up, at what scale, and how many.

use phosphor2d::map::Tileset;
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

/// A map of 40,000 cells that are all in view, of which some change in each tick.
#[derive(Clone, Debug)]
struct FarMap;

impl Scene for FarMap {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("tiles", Image::from_fn(8, 2, |x, _| CORNERS[x as usize / 2]));
        let tiles = Tileset::new(cx.assets, "tiles", uvec2(2, 2))?;
        let mut map = TileMap::new(uvec2(200, 200), uvec2(2, 2))?.with_tileset(tiles).with_layer("ground");
        for index in 0..40_000 {
            map.set_tile("ground", ivec2(index % 200, index / 200), ("tiles", cx.rng.range(0..4)))?;
        }
        cx.world.spawn((Transform::IDENTITY, MapView::new("map")));
        cx.set_map("map", map)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let row = cx.time.tick() as i32 * 23;
        (0..200).try_for_each(|column| cx.map_mut("map")?.remove_tile("ground", ivec2(column, row)))
    }
}

/// Green frames of a sheet whose other frames are red, at every kind of place and size.
#[derive(Clone, Debug)]
struct Frames;

impl Scene for Frames {
    fn init(&mut self, cx: &mut Context) -> Result {
        let color = |x: u32, y: u32| if (x / 3, y / 3) == (661, 661) { Color::GREEN } else { Color::RED };
        let sprite = Sprite::new(cx.assets.add_texture("sheet", Image::from_fn(2000, 2000, color)));
        for index in 0..2000 {
            let place = (cx.rng.point_in(cx.screen) * 32.0).round() / 32.0;
            let sprite = sprite.source(Region::cell(661, 661, 3, 3)).flip_x(index % 2 == 0).flip_y(index % 3 == 0);
            cx.world.spawn((Transform::at(place).scaled(cx.rng.range(0.3..8.0)), sprite));
        }
        Ok(())
    }
}

pub fn many(args: &Args) -> Result<Engine> {
    let config = Config::new(TITLE, 400, 400);
    Ok(if args.get("case") == Some("map") { Engine::new(config, FarMap) } else { Engine::new(config, Frames) })
}

#[test]
fn a_map_whose_tiles_a_renderer_keeps_shows_each_change() {
    let game = |backend: &str| Game::probe("many", backend, "--case map --seed 1 --ticks 8 --unpaced");
    let [sdl2, miniquad, cpu] = assert_backends_agree(&Display::bare(), game).map(|run| run.picture());
    assert!(sdl2 == cpu && miniquad == cpu);
    assert!(cpu.pixel(9, 46 * 7) == Color::BLACK && cpu.pixel(9, 46 * 7 + 2) != Color::BLACK);
}

#[test]
fn no_sprite_shows_a_texel_of_its_neighbour_in_the_sheet() {
    for run in assert_backends_agree(&Display::bare(), |backend| Game::probe("many", backend, "--seed 1 --ticks 1")) {
        let count = |color: Color| run.picture().pixels().iter().filter(|&&pixel| pixel == color).count();
        assert!(count(Color::RED) == 0 && count(Color::GREEN) > 100_000, "{}", run.flags);
    }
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
