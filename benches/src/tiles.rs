//! A frame of a huge tile map beside one of a small map. Both fill the screen, so both should cost the same.

use phosphor2d::EmbeddedAssets;
use phosphor2d::prelude::*;

use crate::swarm::{SCREEN, SIDE, Work, config};
use crate::{OURS, Side, Workload, frames};

/// The row of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("tile-map-1000x1000", 1, || vec![side(OURS, 1000), side("ours, 100x100", 100)])]
}

#[derive(Clone, Debug)]
struct Level {
    tiles_across: u32,
}

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load("level.tmx")?;
        let middle = Vec2::splat((self.tiles_across * SIDE / 2) as f32);
        cx.world.spawn((Transform::at(cx.screen.center() - middle), MapView::new("level.tmx")));
        Ok(())
    }
}

fn side(name: &'static str, tiles_across: u32) -> Side {
    let cells = vec!["1"; (tiles_across * tiles_across) as usize].join(",");
    let size = format!(r#"width="{tiles_across}" height="{tiles_across}""#);
    let tile = format!(r#"tilewidth="{SIDE}" tileheight="{SIDE}""#);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} {tile}>
<tileset firstgid="1" name="tiles" {tile} tilecount="1" columns="1">
<image source="tile.png" width="{SIDE}" height="{SIDE}"/></tileset>
<layer id="1" name="ground" {size}><data encoding="csv">{cells}</data></layer></map>"#
    );
    let image = Work::Sprites.images()[0].encode_png().expect("a tile can be encoded");
    let files: Vec<(&str, &[u8])> = vec![("level.tmx", map.into_bytes().leak()), ("tile.png", image.leak())];
    let on_screen = (SCREEN / SIDE).element_product() as usize;
    let engine = Engine::new(config().assets(EmbeddedAssets::new(files.leak())), Level { tiles_across });
    frames::side(name, engine, on_screen..=on_screen * 5 / 4)
}
