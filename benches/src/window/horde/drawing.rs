//! The picture, on macroquad. All images are one sheet, and only what is in view is sorted and drawn.

use macroquad::prelude as mq;
use phosphor2d::{Rect, Vec2, vec2};
use phosphor2d_demo::horde::rules::{FLASH_SECONDS, FLOOR_TILE, FRAME_SECONDS, TILE, WALL_TILE};

use super::game::{Coin, Enemy, Fleeting, Game, Number, Position, Shot};
use crate::swarm::{DT, SCREEN};

macro_rules! asset {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../demo/assets/", $path))
    };
}

/// The top of each image in the sheet, and the size of its frames.
type Strip = (f32, Vec2);
const TILES: Strip = (0.0, vec2(16.0, 16.0));
const HERO: Strip = (80.0, vec2(24.0, 24.0));
const COIN: Strip = (104.0, vec2(12.0, 12.0));
const SHOT: Strip = (116.0, vec2(14.0, 6.0));
const ENEMY: Strip = (122.0, vec2(20.0, 14.0));
/// The enemy in white, which is drawn over one that has been hit.
const FLASH: Strip = (136.0, ENEMY.1);

/// One who is sorted by y.
struct Walker {
    at: Vec2,
    frame: u8,
    is_flipped: bool,
    is_hero: bool,
    flash: f32,
}

pub struct Art {
    sheet: mq::Texture2D,
    font: mq::Font,
    walkers: Vec<Walker>,
}

impl Art {
    pub fn load() -> Self {
        let mut sheet = mq::Image::gen_image_color(512, 256, mq::BLANK);
        let files: [(&[u8], Strip); 6] = [
            (asset!("runner/tiles.png"), TILES),
            (asset!("runner/hero.png"), HERO),
            (asset!("runner/coin.png"), COIN),
            (asset!("shooter/shot.png"), SHOT),
            (asset!("runner/crawler.png"), ENEMY),
            (asset!("runner/crawler.png"), FLASH),
        ];
        for (bytes, strip) in files {
            let image = phosphor2d::Image::decode(bytes).unwrap();
            for (&phosphor2d::Color { r, g, b, a }, index) in image.pixels().iter().zip(0..) {
                let color = if strip == FLASH { [255, 255, 255, a] } else { [r, g, b, a] };
                sheet.set_pixel(index % image.size().x, strip.0 as u32 + index / image.size().x, color.into());
            }
        }
        let sheet = Box::leak(Box::new(mq::Texture2D::from_image(&sheet))).weak_clone();
        Self { sheet, font: mq::load_ttf_font_from_bytes(asset!("ui/pixel.ttf")).unwrap(), walkers: Vec::new() }
    }

    #[inline]
    fn sprite(&self, (top, size): Strip, frame: u32, at: Vec2, color: mq::Color, flip_x: bool, rotation: f32) {
        let source = Some(mq::Rect::new(frame as f32 * size.x, top, size.x, size.y));
        let params = mq::DrawTextureParams { source, flip_x, rotation, ..mq::DrawTextureParams::default() };
        mq::draw_texture_ex(&self.sheet, at.x - size.x / 2.0, at.y - size.y / 2.0, color, params);
    }

    fn text(&self, words: &str, at: Vec2, font_size: u16) {
        mq::draw_text_ex(
            words,
            at.x,
            at.y,
            mq::TextParams { font: Some(&self.font), font_size, ..mq::TextParams::default() },
        );
    }

    pub fn draw(&mut self, game: &Game) {
        let size = SCREEN.as_vec2() / 2.0 / game.arena.zoom;
        let center = game.hero.min(game.arena.center() * 2.0 - size / 2.0).max(size / 2.0);
        let view = Rect::from_center(center, size);
        mq::set_camera(&mq::Camera2D::from_display_rect(mq::Rect::new(view.min.x, view.max.y, size.x, -size.y)));
        let (first, end) = ((view.min / TILE).as_ivec2(), (view.max / TILE).ceil().as_ivec2());
        for y in first.y..end.y.min(game.arena.cells) {
            for x in first.x..end.x.min(game.arena.cells) {
                let tile = if game.walls[(y * game.arena.cells + x) as usize] { WALL_TILE } else { FLOOR_TILE };
                let at = (vec2(x as f32, y as f32) + 0.5) * TILE;
                self.sprite(((tile / 8) as f32 * TILE, TILES.1), tile % 8, at, mq::WHITE, false, 0.0);
            }
        }
        let near = view.grown(12.0);
        for (Position(at), life) in game.world.query::<(&Position, &Fleeting)>().with::<&Coin>().iter() {
            if near.contains(*at) {
                self.sprite(COIN, (life.0 / 0.11) as u32 % 6, *at, mq::WHITE, false, 0.0);
            }
        }
        self.draw_walkers(game, near);
        for (Position(at), Shot(angle)) in game.world.query::<(&Position, &Shot)>().iter() {
            self.sprite(SHOT, 1, *at, mq::WHITE, false, *angle);
        }
        for spark in game.sparks.iter().filter(|spark| near.contains(spark.position)) {
            let share = spark.left / spark.life;
            let side = 1.0 + 2.0 * share;
            let color = mq::Color::new(1.0 - 0.23 * share, 0.16 + 0.8 * share, 0.45, share);
            mq::draw_rectangle(spark.position.x - side / 2.0, spark.position.y - side / 2.0, side, side, color);
        }
        for (Position(at), Number(words)) in game.world.query::<(&Position, &Number)>().iter() {
            if near.contains(*at) {
                self.text(words, *at + vec2(-6.0, 4.0), 8);
            }
        }
        mq::set_default_camera();
        mq::draw_rectangle(20.0, 56.0, 200.0 * game.health, 10.0, mq::LIME);
        self.text(&format!("Coins {}", game.coins), vec2(20.0, 44.0), 32);
        self.text(&format!("Best {}", game.best), vec2(20.0, 92.0), 16);
    }

    fn draw_walkers(&mut self, game: &Game, near: Rect) {
        self.walkers.clear();
        for (&Position(at), enemy) in game.world.query::<(&Position, &Enemy)>().iter() {
            if near.contains(at) {
                let frame = ((enemy.clock * (1.0 / FRAME_SECONDS)) as u32 % 4) as u8;
                self.walkers.push(Walker {
                    at,
                    frame,
                    is_flipped: enemy.faces_right,
                    is_hero: false,
                    flash: enemy.flash,
                });
            }
        }
        let frame = 4 + ((game.ticks as f32 * DT / 0.09) as u32 % 6) as u8;
        self.walkers.push(Walker { at: game.hero, frame, is_flipped: false, is_hero: true, flash: 0.0 });
        // Every y is positive, so its bits are in its order.
        self.walkers.sort_unstable_by_key(|walker| walker.at.y.to_bits());
        for &Walker { at, frame, is_flipped, is_hero, flash } in &self.walkers {
            self.sprite(if is_hero { HERO } else { ENEMY }, frame.into(), at, mq::WHITE, is_flipped, 0.0);
            if flash > 0.0 {
                let white = mq::Color::new(1.0, 1.0, 1.0, flash / FLASH_SECONDS);
                self.sprite(FLASH, frame.into(), at, white, is_flipped, 0.0);
            }
        }
    }
}
