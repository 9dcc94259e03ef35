//! Loading a map in each spelling, and changing one tile of a huge map beside one of a small map.

use std::hint::black_box;

use phosphor2d::map::Tileset;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Assets, EmbeddedAssets};

use crate::{OURS, Side, Workload, timed};

const TILE: UVec2 = uvec2(16, 16);
const LOADED_SIDE: usize = 500;
/// The changes in one round.
const CHANGES: usize = 200;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload::new("map-change", CHANGES, || {
            vec![changing(OURS, 2000, false), changing("ours, 100x100", 100, false)]
        }),
        Workload::new("map-change-solid", CHANGES, || {
            vec![changing(OURS, 2000, true), changing("ours, 100x100", 100, true)]
        }),
        Workload::new("map-load-json", LOADED_SIDE.pow(2), || {
            vec![loading(OURS, "a.tmj"), loading("ours, TMX", "a.tmx")]
        }),
    ]
}

fn sheet() -> Image {
    Image::new(16 * TILE.x, 16 * TILE.y, Color::GRAY)
}

/// In each tick it digs a random cell out, or fills it in.
#[derive(Clone, Debug)]
struct Mine {
    side: u32,
    is_solid: bool,
}

impl Scene for Mine {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("rock", sheet());
        let tiles = Tileset::new(cx.assets, "rock", TILE)?;
        let mut map = TileMap::new(UVec2::splat(self.side), TILE)?.with_tileset(tiles).with_layer("walls");
        for index in (0..self.side.pow(2)).filter(|_| cx.rng.chance(0.5)) {
            map.set_tile("walls", uvec2(index % self.side, index / self.side).as_ivec2(), ("rock", 0))?;
        }
        if self.is_solid {
            cx.world.spawn((Transform::IDENTITY, MapColliders::new("mine", "walls")));
        }
        cx.set_map("mine", map)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let mut map = cx.map_mut("mine")?;
        let cell = uvec2(cx.rng.range(0..self.side), cx.rng.range(0..self.side)).as_ivec2();
        if map.tile("walls", cell).is_some() {
            map.remove_tile("walls", cell)
        } else {
            map.set_tile("walls", cell, ("rock", 0))
        }
    }
}

fn changing(name: &'static str, side: u32, is_solid: bool) -> Side {
    let mut play = Harness::for_scene(64, 64, Mine { side, is_solid });
    let mut kept = play.snapshot();
    Side::new(name, move || {
        let before = play.with_context(|cx| format!("{:?}", cx.map("mine")));
        let engine = play.engine();
        let time = timed(|| {
            for _ in 0..CHANGES {
                engine.tick().expect("the cell is in the map");
                kept = engine.snapshot().expect("the game can be copied");
            }
        });
        black_box(&kept);
        assert_ne!(before, play.with_context(|cx| format!("{:?}", cx.map("mine"))));
        time
    })
}

/// The same cells, spaced as Tiled writes each spelling.
fn loading(name: &'static str, path: &'static str) -> Side {
    let mut rng = Rng::new(1);
    let cells: Vec<String> = (0..LOADED_SIDE.pow(2)).map(|_| rng.range(0..=256_u32).to_string()).collect();
    let rows = |comma: &str| cells.chunks(LOADED_SIDE).map(|row| row.join(comma)).collect::<Vec<String>>().join(",\n");
    let (size, xml, json) = (LOADED_SIDE, rows(","), rows(", "));
    let xml = format!(
        r#"<map orientation="orthogonal" width="{size}" height="{size}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>
<layer name="walls" width="{size}" height="{size}"><data encoding="csv">{xml}</data></layer></map>"#
    );
    let json = format!(
        r#"{{"orientation": "orthogonal", "width": {size}, "height": {size}, "tilewidth": 16, "tileheight": 16,
"tilesets": [{{"firstgid": 1, "name": "rock", "tilewidth": 16, "tileheight": 16, "image": "a.png"}}],
"layers": [{{"type": "tilelayer", "name": "walls", "width": {size}, "height": {size}, "data": [{json}]}}]}}"#
    );
    let image = sheet().encode_png().expect("a sheet can be encoded");
    let files: Vec<(&str, &[u8])> =
        vec![("a.tmx", xml.leak().as_bytes()), ("a.tmj", json.leak().as_bytes()), ("a.png", image.leak())];
    let source = EmbeddedAssets::new(files.leak());
    let tiles = cells.iter().filter(|cell| *cell != "0").count();
    Side::new(name, move || {
        let mut assets = Assets::standalone(source.clone());
        let time = timed(|| assets.load(path).expect("the map is valid"));
        assert_eq!(assets.map(path).expect("it is loaded").tiles("walls").count(), tiles);
        time
    })
}
