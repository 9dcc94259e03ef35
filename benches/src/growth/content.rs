//! Assets, maps, sounds, saves and replays.

use std::time::Duration;

use phosphor2d::map::Tileset;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{EmbeddedAssets, Replay};

use super::{EVERY_LAYOUT, Layout, ONE_LAYOUT, Operation, Sketch, ticks};
use crate::swarm::config;
use crate::timed;

pub(super) const OPERATIONS: &[Operation] = &[
    ("growth-textures", 1000, EVERY_LAYOUT, textures),
    ("growth-map-cells", 2000, EVERY_LAYOUT, map_cells),
    ("growth-placed-sounds", 1000, ONE_LAYOUT, placed_sounds),
    ("growth-save-values", 2000, EVERY_LAYOUT, save_values),
    ("growth-replay-events", 2000, ONE_LAYOUT, replay_events),
];

/// Loads each from a file, draws them all, and unloads each.
fn textures(count: usize, layout: Layout) -> Duration {
    let png: &[u8] = Image::new(4, 4, Color::RED).encode_png().unwrap().leak();
    let files: Vec<(&str, &[u8])> = (0..count).map(|number| (&*format!("art/{number}.png").leak(), png)).collect();
    let paths = layout.order(files.iter().map(|&(path, _)| path).collect());
    let assets = EmbeddedAssets::new(files.leak());
    let mut play = Harness::new(move |_| Ok(Engine::new(config().assets(assets.clone()), Sketch::new(|_| {}))));
    timed(|| {
        play.with_context(|cx| cx.assets.load_all(paths.iter().copied())).unwrap();
        paths.iter().for_each(|&path| _ = play.world_mut().spawn((Transform::xy(9.0, 9.0), Sprite::new(path))));
        assert_eq!(play.engine().frame().unwrap().uploads().len(), count);
        assert!(play.with_context(|cx| paths.iter().all(|&path| cx.assets.unload_texture(path))));
    })
}

/// Sets them all in one tick, with colliders that follow.
fn map_cells(count: usize, layout: Layout) -> Duration {
    let cells: Vec<IVec2> = layout.places(count).iter().map(|&at| (at / 7.5).as_ivec2()).collect();
    let size = cells.iter().fold(IVec2::ZERO, |most, &cell| most.max(cell)).as_uvec2() + 1;
    let scene = Sketch::new(move |cx| {
        let tiles = Tileset::new(cx.assets, "dot", UVec2::splat(8)).unwrap();
        cx.set_map("map", TileMap::new(size, UVec2::splat(8)).unwrap().with_tileset(tiles).with_layer("walls"))
            .unwrap();
        cx.world.spawn((Transform::IDENTITY, MapColliders::new("map", "walls")));
    });
    let build = move |cx: &mut Context| {
        if cx.time.tick() == 2 {
            let mut map = cx.map_mut("map").unwrap();
            cells.iter().for_each(|&cell| map.set_tile("walls", cell, ("dot", 0)).unwrap());
        }
    };
    ticks(&mut scene.updating(build).start())
}

fn placed_sounds(count: usize, layout: Layout) -> Duration {
    let places = layout.places(count);
    let load = |cx: &mut Context| {
        _ = cx.assets.add_sound("coin", include_bytes!("../../../demo/assets/sound/coin.wav")).unwrap()
    };
    ticks(
        &mut Sketch::new(load)
            .updating(move |cx| places.iter().for_each(|&at| _ = cx.audio.play("coin").at(at)))
            .start(),
    )
}

fn save_values(count: usize, layout: Layout) -> Duration {
    let names = layout.order((0..count).map(|number| format!("door {number:06}")).collect());
    let mut play = Harness::for_scene(640, 360, Sketch::new(|_| {}));
    timed(|| {
        let mut data = SaveData::default();
        names.iter().for_each(|name| _ = data.set(name, true));
        play.with_context(|cx| cx.saves.store("doors", &data)).unwrap();
        let loaded = play.with_context(|cx| cx.saves.load("doors")).unwrap().unwrap();
        assert!(names.iter().all(|name| loaded.get(name) == Some(true)));
    })
}

fn replay_events(count: usize, _: Layout) -> Duration {
    let mut play = Harness::for_scene(640, 360, Sketch::new(|_| {}));
    timed(|| {
        (0..count / 2).for_each(|_| _ = play.press(Key::Space));
        assert!(Replay::decode(&play.recording().encode()).unwrap().events().len() >= count - 2);
    })
}
