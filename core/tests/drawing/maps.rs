//! Tile maps in the world.

use phosphor2d::collision::StaticColliders;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{DrawKind, ivec2};

use crate::folder::*;
use crate::sketch::*;

/// Whether the map, drawn on grey, is Tiled's own picture of `reference` to within rounding.
fn matches_tiled(name: &str, reference: &str) -> bool {
    let path = format!("{name}.tmx");
    let tiled = Image::open(fixture(&format!("maps/{reference}.png"))).unwrap();
    let size = tiled.size();
    let mut play = start_in(fixture("maps"), Sketch::default().on(Color::GRAY), size.x, size.y, &[&path]);
    let corner = play.with_context(|cx| cx.assets.map(&path)).unwrap().bounds().min;
    spawn(&mut play, (Transform::at(-corner), MapView::new(&path)));
    play.screenshot().pixels().iter().zip(tiled.pixels()).all(|(ours, &theirs)| {
        let theirs = Color::GRAY.lerp(Color { a: 255, ..theirs }, f32::from(theirs.a) / 255.0);
        ours.r.abs_diff(theirs.r).max(ours.g.abs_diff(theirs.g)).max(ours.b.abs_diff(theirs.b)) <= 3
    })
}

fn with_map(name: &str, cells: &[u8]) -> Harness {
    Folder::new(name).write("tiles.png", png(4, Color::GREEN)).write("level.tmx", tmx(cells)).start(&["level.tmx"])
}

#[test]
fn maps_look_as_tiled_draws_them() {
    for name in ["left-up", "isometric", "staggered-x-even", "hexagonal-x-odd", "objects-center", "groups"] {
        assert!(matches_tiled(name, name), "{name}");
    }
    assert!(!matches_tiled("left-up", "groups"));
}

#[test]
fn a_lopsided_tile_from_a_later_tileset_is_right_in_all_eight_flips() {
    assert!(matches_tiled("flips", "flips"));
    let mut play = start_in(fixture("maps"), Sketch::default(), 8, 8, &["flips.tmx"]);
    let map = play.with_context(|cx| cx.assets.map("flips.tmx")).unwrap();
    assert!((0..8).all(|column| {
        map.tile("ground", ivec2(column, 0)).is_some_and(|tile| (tile.tileset, tile.id) == ("props", 3))
    }));
}

#[test]
fn a_solid_map_shows_no_seam_as_the_view_sweeps_at_any_zoom() {
    let mut folder = Folder::new("seams");
    let sheet = Image::from_fn(8, 8, |x, y| if x.max(y) < 4 { Color::GREEN } else { Color::MAGENTA });
    folder.write("tiles.png", sheet.encode_png().unwrap()).write("level.tmx", tmx(&[1; 64 * 64]));
    for at in [Transform::IDENTITY, Transform::xy(0.3, -7.7).scaled(1.1)] {
        let mut play = start_in(folder.path().into(), Sketch::default().on(Color::MAGENTA), 32, 32, &["level.tmx"]);
        spawn(&mut play, (at, MapView::new("level.tmx")));
        for (zoom, step) in
            [0.25, 0.5, 0.7, 1.0, 1.5, 2.3, 3.0].into_iter().flat_map(|zoom| (0..64u8).map(move |step| (zoom, step)))
        {
            play.with_context(|cx| {
                (cx.camera.center, cx.camera.zoom) = (Vec2::splat(128.0 + f32::from(step) / 64.0 / zoom), zoom)
            });
            assert_eq!(count(&play.screenshot(), Color::GREEN), 32 * 32, "at zoom {zoom}, step {step}, {at:?}");
        }
    }
}

#[test]
fn a_scaled_map_far_from_the_origin_shows_no_seam() {
    let mut play = with_map("far", &[1; 16 * 16]);
    let mut rng = Rng::new(1);
    let map = spawn(play.resize(64, 64), (MapView::new("level.tmx"),));
    for _ in 0..300 {
        let at = Transform::at(rng.direction() * 20_000.0).scaled(rng.range(0.3..1.0));
        play.world_mut().insert(map, at);
        play.with_context(|cx| cx.camera.center = at.position + 9.0);
        assert_eq!(count(&play.screenshot(), Color::GREEN), 64 * 64, "{at:?}");
    }
}

#[test]
fn only_the_tiles_in_view_are_drawn() {
    let mut play = with_map("culling", &[1; 100 * 100]);
    spawn(&mut play, (Transform::xy(-200.0, -200.0), MapView::new("level.tmx")));
    let frame = play.engine().frame().unwrap();
    assert_eq!(frame.batches(&frame.passes()[0])[0].instance_count(), 4);
}

#[test]
fn a_view_can_choose_layers_and_groups() {
    let view = || MapView::new("groups.tmx");
    for (view, expected) in
        [(view(), &["sky", "ground"][..]), (view().only("near"), &["ground"]), (view().except("near"), &["sky"])]
    {
        let mut play = start_in(fixture("maps"), Sketch::default(), 64, 64, &["groups.tmx"]);
        spawn(&mut play, (Transform::IDENTITY, view));
        let name = |kind: DrawKind| if let DrawKind::MapLayer { name, .. } = kind { name } else { String::new() };
        assert_eq!(
            play.draw_commands().into_iter().map(|command| name(command.kind)).collect::<Vec<String>>(),
            expected
        );
    }
}

#[test]
fn a_map_that_cannot_be_drawn_or_made_solid_leaves_one_diagnostic() {
    let here = Transform::IDENTITY;
    let level = MapView::new("level.tmx");
    for (at, view, layer, cause) in [
        (here, MapView::new("absent.tmx"), "ground", "not loaded"),
        (here, level.clone().only("roof"), "ground", "roof"),
        (here.rotated(f32::NAN), level.clone(), "ground", "not finite"),
        (here, level, "walls", "not solid"),
    ] {
        let mut play = with_map("problems", &[1]);
        spawn(&mut play, (at, view));
        spawn(&mut play, (here, MapColliders::new("level.tmx", layer)));
        (0..2).for_each(|_| drop(play.step(1).screenshot()));
        assert_one_diagnostic(&play, &[cause]);
    }
}

#[test]
fn map_colliders_make_a_layer_solid_at_the_entitys_place() {
    let mut play = with_map("solid", &[0, 0, 1, 1]);
    spawn(&mut play, (Transform::xy(100.0, 0.0), MapColliders::new("level.tmx", "ground").layer(4)));
    assert_eq!(
        play.single::<StaticColliders>().iter().collect::<Vec<_>>(),
        [(Rect::new(0.0, 4.0, 8.0, 4.0), false, 4)]
    );
    let hits = [2.0, 6.0].map(|y| play.with_context(|cx| cx.collisions.at_point(cx.world, vec2(102.0, y), 4).len()));
    assert_eq!(hits, [0, 1]);
}
