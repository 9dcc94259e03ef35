//! A frame of a huge tile map beside one of a small map. Both fill the screen, so both should cost the same.

use phosphor2d::map::Tileset;
use phosphor2d::prelude::*;

use crate::swarm::{SCREEN, SIDE, Work};
use crate::{OURS, Side, Workload, frames};

/// The row of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("tile-map-1000x1000", 1, || vec![side(OURS, 1000), side("ours, 100x100", 100)])]
}

/// A square map that is full of one tile.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub tiles_across: u32,
    /// Whether it is shrunk to fit the screen.
    pub is_whole: bool,
}

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        let tile = UVec2::splat(SIDE);
        cx.assets.add_texture("tile", Work::Sprites.images().remove(0));
        let tiles = Tileset::new(cx.assets, "tile", tile)?;
        let mut map = TileMap::new(UVec2::splat(self.tiles_across), tile)?.with_tileset(tiles).with_layer("ground");
        for index in 0..self.tiles_across * self.tiles_across {
            map.set_tile(
                "ground",
                uvec2(index % self.tiles_across, index / self.tiles_across).as_ivec2(),
                ("tile", 0),
            )?;
        }
        let scale = if self.is_whole { cx.screen.size().y / map.size().y } else { 1.0 };
        let corner = cx.screen.center() - map.size() * scale / 2.0;
        cx.world.spawn((Transform::at(corner).scaled(scale), MapView::new("level")));
        cx.set_map("level", map)
    }

    /// The camera sways, so that no frame is the last one again.
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.camera.teleport(cx.screen.center() + Vec2::X * (cx.time.tick() % 8) as f32);
        Ok(())
    }
}

fn side(name: &'static str, tiles_across: u32) -> Side {
    let on_screen = (SCREEN / SIDE).element_product() as usize;
    frames::side(name, frames::started(Level { tiles_across, is_whole: false }), on_screen..=on_screen * 5 / 4)
}
