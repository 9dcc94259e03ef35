//! Pictures that must come out as one flat colour, so that any bleeding, fringe or seam shows.

use phosphor2d::prelude::*;

use crate::display::Display;
use crate::game::{Game, assert_backends_agree};
use crate::probe::TITLE;

const SIDE: u32 = 256;
const MID_TONE: Color = Color::rgb(119, 128, 37);
const CASES: [(&str, Color); 4] =
    [("bleed", Color::RED), ("mid-tone", MID_TONE), ("fringe", Color::WHITE), ("seams", Color::GREEN)];

#[derive(Clone, Debug)]
struct Flat(String);

impl Scene for Flat {
    fn init(&mut self, cx: &mut Context) -> Result {
        let framed = |middle: Color, rim: Color| {
            Image::from_fn(12, 12, |x, y| if (x / 4, y / 4) == (1, 1) { middle } else { rim })
        };
        for filter in [Filter::Nearest, Filter::Linear] {
            for (name, image) in [
                ("red", Image::new(8, 8, Color::RED)),
                ("green", Image::new(8, 8, Color::GREEN)),
                ("red-in-green", framed(Color::RED, Color::GREEN)),
                ("green-in-magenta", framed(Color::GREEN, Color::MAGENTA)),
                ("ghost", framed(Color::WHITE.faded(0.5), Color::TRANSPARENT)),
                ("white", Image::new(8, 8, Color::WHITE)),
                ("tone", Image::new(8, 8, MID_TONE)),
            ] {
                let texture = cx.assets.add_texture(&format!("{name} {filter:?}"), image);
                cx.assets.set_filter(texture, filter);
            }
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        let (_, color) = CASES.into_iter().find(|(case, _)| *case == self.0).unwrap();
        canvas.fill(if self.0 == "seams" { Color::MAGENTA } else { color });
    }

    fn render(&self, canvas: &mut Canvas) {
        for cell in 0..64u32 {
            let filter = if cell % 2 == 0 { Filter::Nearest } else { Filter::Linear };
            let sprite = |name: &str| Sprite::new(&format!("{name} {filter:?}"));
            let middle = |name: &str| sprite(name).source(Region::cell(1, 1, 4, 4));
            let corner = uvec2(cell % 8, cell / 8).as_vec2() * 32.0;
            let step = cell as f32;
            let at = Transform::at(corner + 16.0 + step / 64.0).scaled(0.4 + step / 23.0).rotated(step % 3.0 * step);
            match self.0.as_str() {
                "bleed" => {
                    canvas.draw(&sprite("green").tint(Color::TRANSPARENT), at);
                    canvas.draw(&sprite("red"), at);
                    canvas.draw(&middle("red-in-green"), at);
                }
                "mid-tone" => match cell % 3 {
                    0 => canvas.draw(&Shape::rect(Vec2::splat(8.0), MID_TONE), at),
                    1 => canvas.draw(&sprite("white").tint(MID_TONE), at),
                    _ => canvas.draw(&sprite("tone"), at),
                },
                "fringe" => {
                    canvas.draw(&sprite("ghost"), at);
                    canvas.draw(&Text::new("ag").size(12.0), at);
                }
                // Each cell is a window on a grid of tiles, at a zoom and an offset of its own.
                _ => {
                    let zoom = 0.25 * (1 + cell % 12) as f32;
                    let viewport = Rect::from_corner(corner, Vec2::splat(32.0));
                    let view = View::new(Vec2::splat(step / 64.0 / zoom), Vec2::splat(32.0 / zoom), viewport);
                    canvas.set_view(view);
                    for tile in 0..40 * 40 {
                        let place = (uvec2(tile % 40, tile / 40).as_vec2() - 20.0) * 4.0;
                        canvas.draw(&middle("green-in-magenta"), place);
                    }
                }
            }
        }
    }
}

pub fn flat(args: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new(TITLE, SIDE, SIDE), Flat(args.get("case").unwrap_or_default().to_owned())))
}

#[test]
fn no_renderer_shows_a_neighbours_colour_a_shifted_tone_a_dark_fringe_or_a_seam() {
    let display = Display::bare();
    for (case, color) in CASES {
        let flags = format!("--case {case} --seed 1 --ticks 1");
        for run in assert_backends_agree(&display, |backend| Game::probe("flat", backend, &flags)) {
            let is_flat = run.picture() == Image::new(SIDE, SIDE, color);
            assert!(is_flat, "{} is not one colour; see {}", run.flags, run.folder.display());
        }
    }
}
