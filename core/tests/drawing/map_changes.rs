//! Maps that a game makes and changes.

use phosphor2d::collision::StaticColliders;
use phosphor2d::map::{Orientation, Terrain, TileId, Tileset};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Light, Occluder};

use crate::folder::*;
use crate::heap::live_bytes;
use crate::sketch::*;

const TILE: UVec2 = uvec2(2, 2);

/// The map `cave`, whose tileset `rock` has 16 tiles that are as grey as ten times their ids, and then some.
fn add_cave(cx: &mut Context, orientation: Orientation, side: u32, is_rock: impl Fn(IVec2) -> bool) -> Result {
    cx.assets.add_texture("rock", Image::from_fn(32, 2, |x, _| grey(100 + x as u8 / 2 * 10)));
    let tiles = Tileset::new(cx.assets, "rock", TILE)?;
    let mut map = TileMap::oriented(orientation, UVec2::splat(side), TILE)?.with_tileset(tiles).with_layer("walls");
    for cell in cells(side).filter(|&cell| is_rock(cell)) {
        map.set_tile("walls", cell, ("rock", 15))?;
    }
    cx.set_map("cave", map)
}

fn cells(side: u32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| uvec2(index % side, index / side).as_ivec2())
}

fn cave(side: u32, is_rock: impl Fn(IVec2) -> bool) -> Harness {
    let mut play = Sketch::default().on(grey(50)).start(80, 80);
    play.with_context(|cx| add_cave(cx, Orientation::Orthogonal, side, is_rock)).unwrap();
    play
}

fn change(play: &mut Harness, edit: impl FnOnce(&mut TileMap) -> Result) {
    play.with_context(|cx| edit(&mut *cx.map_mut("cave")?)).unwrap();
}

#[test]
fn a_change_is_drawn_hashed_and_rewound() {
    let mut play = cave(4, |_| true);
    spawn(&mut play, (Transform::IDENTITY, MapView::new("cave")));
    let (before, hash) = (play.snapshot(), play.state_hash());
    change(&mut play, |map| map.set_tile("walls", ivec2(1, 0), TileId::new("rock", 3).flip_x(true)));
    assert_eq!(play.screenshot().pixel(2, 0), grey(130));
    let changed = play.state_hash();
    assert_ne!(changed, hash);
    change(&mut play, |map| map.set_tile("walls", ivec2(1, 0), ("rock", 3)));
    assert_ne!(play.state_hash(), changed);
    change(&mut play, |map| map.set_tile("walls", ivec2(1, 0), ("rock", 15)));
    assert_eq!(play.state_hash(), hash);
    change(&mut play, |map| map.remove_tile("walls", ivec2(1, 0)));
    assert_eq!(play.screenshot().pixel(2, 0), grey(50));
    assert_eq!((play.restore(&before).state_hash(), play.screenshot().pixel(2, 0)), (hash, grey(250)));
}

#[test]
fn a_tile_that_is_flipped_diagonally_and_then_across_makes_a_quarter_turn_clockwise() {
    let mut play = cave(1, |_| true);
    let marked = Image::from_fn(2, 2, |x, y| if (x, y) == (0, 0) { Color::RED } else { Color::BLUE });
    play.with_context(|cx| {
        cx.assets.add_texture("marked", marked);
        let tiles = Tileset::new(cx.assets, "marked", TILE)?;
        let mut map = TileMap::new(UVec2::ONE, TILE)?.with_tileset(tiles).with_layer("walls");
        map.set_tile("walls", IVec2::ZERO, TileId::new("marked", 0).flip_diagonal(true).flip_x(true))?;
        cx.world.spawn((Transform::IDENTITY, MapView::new("turned")));
        cx.set_map("turned", map)
    })
    .unwrap();
    let picture = play.screenshot();
    assert_eq!([picture.pixel(0, 0), picture.pixel(1, 0)], [Color::BLUE, Color::RED]);
}

#[test]
fn a_door_in_a_tiled_map_opens_for_bodies_and_paths_in_that_tick_and_leaves_the_file_as_it_was() {
    let mut folder = Folder::new("door");
    folder.write("tiles.png", png(4, Color::GREEN)).write("level.tmx", tmx(&[0, 1, 0, 0, 1, 0, 0, 1, 0]));
    let open = Sketch::updating(|cx| {
        if cx.input.pressed(Key::Space) {
            cx.map_mut("level.tmx").unwrap().remove_tile("ground", ivec2(1, 1)).unwrap();
        }
    });
    let mut play = start_in(folder.path().into(), open, 8, 8, &["level.tmx"]);
    spawn(&mut play, (Transform::IDENTITY, MapColliders::new("level.tmx", "ground")));
    let hero = spawn(&mut play, (Transform::xy(2.0, 6.0), Collider::circle(1.0), Body::default()));
    let mut push = |key| {
        play.with_context(|cx| cx.world.query::<&mut Body>().for_each(|mut body| body.velocity.x = 300.0));
        play.hold(key).step(1).get::<Transform>(hero).position.x
    };
    assert!(push(Key::A) <= 3.0);
    assert!(push(Key::Space) > 7.0);
    let maps = play.with_context(|cx| [cx.map("level.tmx"), cx.assets.map("level.tmx")]);
    assert_eq!(maps.map(|map| map.unwrap().walls("ground").unwrap().is_wall(ivec2(1, 1))), [false, true]);
}

#[test]
fn colliders_that_follow_random_changes_equal_new_ones_and_cover_just_the_tiles() {
    let mut rng = Rng::new(4);
    for (orientation, outlines) in
        [(Orientation::Orthogonal, false), (Orientation::Orthogonal, true), (Orientation::Isometric, true)]
    {
        let mut play = blank(8, 8);
        play.with_context(|cx| add_cave(cx, orientation, 70, |cell| cell.x < 20 && cell.y % 5 < 3)).unwrap();
        let solid = MapColliders::new("cave", "walls");
        let solid = (Transform::IDENTITY, if outlines { solid.outlines() } else { solid });
        let level = spawn(&mut play, solid.clone());
        for _ in 0..150 {
            let cell = ivec2(rng.range(0..70), rng.range(0..70));
            let fills = rng.chance(0.5);
            change(&mut play, |map| {
                if fills { map.set_tile("walls", cell, ("rock", 1)) } else { map.remove_tile("walls", cell) }
            });
        }
        play.with_context(|cx| {
            let map = cx.map("cave").unwrap();
            let boxes: Vec<_> = cx.world.get::<StaticColliders>(level).unwrap().iter().collect();
            for cell in cells(70) {
                let middle = map.cell_center(cell);
                let hits = cx.collisions.ray_all(cx.world, middle, middle + 0.01, ALL_LAYERS);
                assert_eq!(
                    !cx.collisions.at_point(cx.world, middle, ALL_LAYERS).is_empty(),
                    map.tile("walls", cell).is_some()
                );
                assert!(hits.iter().all(|hit| boxes[hit.part.unwrap()].0.contains(middle)));
            }
        });
        let fresh = spawn(&mut play, solid);
        assert_eq!(play.get::<StaticColliders>(level), play.get::<StaticColliders>(fresh));
    }
}

#[test]
fn shadows_follow_a_change_and_show_no_seam_between_patches() {
    for outlines in [false, true] {
        let mut play = cave(40, |cell| (12..24).contains(&cell.x) && (8..36).contains(&cell.y));
        spawn(&mut play, (Light::ambient(Color::BLACK),));
        spawn(&mut play, (Transform::xy(5.0, 33.0), Light::point(Color::WHITE, 300.0)));
        let solid = MapColliders::new("cave", "walls");
        let level =
            spawn(&mut play, (Transform::IDENTITY, if outlines { solid.outlines() } else { solid }, Occluder::new()));
        assert_eq!(play.screenshot().pixel(70, 33), Color::BLACK);
        (12..24).for_each(|x| change(&mut play, |map| map.remove_tile("walls", ivec2(x, 16))));
        let patched = play.screenshot();
        assert_ne!(patched.pixel(70, 33), Color::BLACK);
        let whole = play.with_context(|cx| cx.map("cave")?.colliders("walls")).unwrap();
        play.with_context(|cx| cx.world.despawn(level));
        spawn(
            &mut play,
            (
                Transform::IDENTITY,
                StaticColliders::new(whole.rects.iter().map(|tile| (tile.rect, false, 1))),
                Occluder::new(),
            ),
        );
        assert!(play.screenshot() == patched);
    }
}

#[test]
fn a_terrain_picks_the_edges_of_a_cell_and_its_neighbours_and_can_be_learnt_from_a_map() {
    let mut play = cave(12, |_| true);
    let mut map = play.with_context(|cx| cx.map("cave")).unwrap();
    let untouched = map.clone();
    let listed = Terrain::sides("rock", 0);
    map.erase("walls", ivec2(1, 1), &listed).unwrap();
    let id = |map: &TileMap, x, y| map.tile("walls", ivec2(x, y)).map(|tile| tile.id);
    let around = [(1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (0, 0)].map(|(x, y)| id(&map, x, y));
    assert_eq!(around, [None, Some(15 - 4), Some(15 - 8), Some(15 - 1), Some(15 - 2), Some(15)]);

    let learnt = Terrain::like(&map, "walls", "").unwrap();
    let mut twin = map.clone();
    map.erase("walls", ivec2(7, 6), &listed).unwrap();
    twin.erase("walls", ivec2(7, 6), &learnt).unwrap();
    assert!(twin.tiles("walls").eq(map.tiles("walls")));
    [ivec2(1, 1), ivec2(7, 6)].into_iter().for_each(|cell| twin.paint("walls", cell, &learnt).unwrap());
    assert!(twin.tiles("walls").eq(untouched.tiles("walls")));
}

#[test]
fn a_change_and_its_snapshot_take_about_the_same_memory_in_any_map() {
    let [small, large] = [50, 500].map(|side| {
        let mut play = cave(side, |_| true);
        spawn(&mut play, (Transform::IDENTITY, MapColliders::new("cave", "walls")));
        let _kept = play.snapshot();
        let before = live_bytes();
        change(&mut play, |map| map.remove_tile("walls", ivec2(24, 24)));
        let _second = play.snapshot();
        live_bytes() - before
    });
    assert!(large < 2 * small, "{small} {large}");
}

#[test]
fn a_bad_change_names_its_cause() {
    let mut play = cave(4, |_| false);
    let mut map = play.with_context(|cx| cx.map("cave")).unwrap();
    let errors = [
        (map.set_tile("floor", IVec2::ZERO, ("rock", 0)), "cave has no tile layer \"floor\""),
        (map.set_tile("walls", IVec2::ZERO, ("ice", 0)), "no tileset \"ice\""),
        (map.set_tile("walls", IVec2::ZERO, ("rock", 16)), "has no tile 16"),
        (map.set_tile("walls", ivec2(4, 0), ("rock", 0)), "the cell (4, 0) is outside"),
        (map.paint("walls", IVec2::MIN, &Terrain::sides("rock", 0)), "is outside"),
        (map.set_value("walls", IVec2::ZERO, 1), "is no IntGrid"),
        (TileMap::new(uvec2(9000, 9000), TILE).map(drop), "the limit is"),
        (play.with_context(|cx| cx.map_mut("cave").and_then(|_held| cx.map("cave")).map(drop)), "still held"),
    ];
    for (outcome, cause) in errors {
        assert!(outcome.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{outcome:?}");
    }
    assert_eq!((map.remove_tile("walls", IVec2::MAX), map.tiles("walls").count()), (Ok(()), 0));
}

#[test]
fn an_infinite_map_grows_to_hold_a_tile() {
    let play = start_in(fixture("maps"), Sketch::default(), 8, 8, &["isometric-infinite.tmj"]);
    let mut map = play.assets().map("isometric-infinite.tmj").unwrap();
    let (layer, far) = (map.layers()[0].name.clone(), ivec2(-900, 700));
    let tile = TileId::from(map.tiles(&layer).next().unwrap().1);
    map.set_tile(&layer, far, tile).unwrap();
    assert!(map.contains(far) && map.bounds().contains(map.cell_center(far)) && map.tile(&layer, far).is_some());
}

#[test]
fn a_field_leads_every_cell_in_reach_to_the_nearest_goal_without_touching_a_wall() {
    for (seed, orientation) in
        (0..8).zip([Orientation::Orthogonal, Orientation::Isometric, Orientation::Hexagonal].into_iter().cycle())
    {
        let mut rng = Rng::new(seed);
        let rocks: Vec<IVec2> = cells(14).filter(|_| rng.chance(0.25)).collect();
        let mut assets = phosphor2d::Assets::standalone(phosphor2d::EmbeddedAssets::new(&[]));
        assets.add_texture("rock", Image::from_fn(16, 16, |_, _| Color::GRAY));
        let tiles = Tileset::new(&mut assets, "rock", uvec2(16, 16)).unwrap();
        let mut map = TileMap::oriented(orientation, uvec2(14, 14), uvec2(16, 16))
            .unwrap()
            .with_tileset(tiles)
            .with_layer("walls");
        rocks.iter().for_each(|&cell| map.set_tile("walls", cell, ("rock", 0)).unwrap());
        let walls = map.walls("walls").unwrap();
        let open: Vec<Vec2> = cells(14).filter(|&cell| !walls.is_wall(cell)).map(|cell| walls.center(cell)).collect();
        let goals = [open[open.len() / 4], open[open.len() * 3 / 4]];
        let field = walls.field(goals.into_iter().chain([walls.center(rocks[0]), Vec2::NAN]), 9);
        let alone = goals.map(|goal| walls.field([goal], u32::MAX));
        for &start in &open {
            let nearest = alone.iter().filter_map(|field| field.steps(start)).min();
            assert_eq!(field.steps(start), nearest.filter(|&steps| steps <= 9));
            let mut at = start;
            for _ in 0..400 {
                at += field.direction(at) * 0.8;
                assert!(!walls.is_wall(walls.cell_at(at)), "from {start} with seed {seed}");
            }
            let has_arrived = goals.iter().any(|goal| goal.distance(at) < 0.81);
            assert!(
                if field.steps(start).is_some() { has_arrived } else { at == start },
                "from {start} with seed {seed}"
            );
        }
    }
}

#[test]
fn a_field_crosses_an_open_room_diagonally() {
    let walls = cave(6, |_| false).with_context(|cx| cx.map("cave")?.walls("walls")).unwrap();
    let field = walls.field([walls.center(ivec2(4, 4))], 20);
    assert_eq!(field.steps(walls.center(IVec2::ZERO)), Some(8));
    assert_eq!(field.direction(walls.center(IVec2::ZERO)), Vec2::ONE.normalize());
}
