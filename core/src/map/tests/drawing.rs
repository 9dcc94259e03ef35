use glam::{ivec2, uvec2};

use super::*;

const STAGGERS: [&str; 4] = [
    r#"staggeraxis="x" staggerindex="odd""#,
    r#"staggeraxis="x" staggerindex="even""#,
    r#"staggeraxis="y" staggerindex="odd""#,
    r#"staggeraxis="y" staggerindex="even""#,
];

/// The attributes of every kind of grid.
fn grids() -> Vec<String> {
    let orders = ["right-down", "right-up", "left-down", "left-up"]
        .map(|order| format!(r#"{ORTHOGONAL} renderorder="{order}""#));
    let staggered = STAGGERS.map(|stagger| format!(r#"orientation="staggered" {stagger}"#));
    let hexagonal = STAGGERS.map(|stagger| format!(r#"orientation="hexagonal" hexsidelength="4" {stagger}"#));
    [&orders[..], &staggered, &hexagonal, &[r#"orientation="isometric""#.to_owned()]].concat()
}

fn differences_from_tiled(map: &str, reference: &str) -> usize {
    let tiled = Image::decode(&fixture(&format!("{reference}.png")).unwrap()).unwrap();
    differences(&picture(&TileMap::load(&format!("{map}.tmx"), &fixture).unwrap()), &tiled)
}

#[test]
fn maps_look_as_tiled_draws_them() {
    for name in [
        "left-up",
        "isometric",
        "isometric-infinite",
        "staggered-x-even",
        "staggered-y-odd-infinite",
        "hexagonal-x-odd",
        "hexagonal-y-even",
        "objects-center",
        "groups",
    ] {
        assert_eq!(differences_from_tiled(name, name), 0, "{name}");
    }
}

#[test]
fn hexagonal_tiles_turn_in_steps_of_sixty_degrees_as_in_tiled() {
    assert_eq!(differences_from_tiled("hexagonal-turns-y", "hexagonal-turns-y"), 0);
}

#[test]
fn the_comparison_with_tiled_fails_for_another_map() {
    assert!(differences_from_tiled("left-up", "objects-center") > 100);
}

#[test]
fn a_lopsided_tile_from_a_later_tileset_keeps_its_picture_and_properties_in_all_eight_flips() {
    let text = String::from_utf8(fixture("flips.tmx").unwrap()).unwrap();
    let properties = r#"<tile id="3" type="post"><properties><property name="hp" type="int" value="3"/></properties>"#;
    let loaded = load_files(&[("level.tmx", text.replace(r#"<tile id="3">"#, properties).as_bytes())]).unwrap();
    assert_eq!(differences(&picture(&loaded), &Image::decode(&fixture("flips.png").unwrap()).unwrap()), 0);
    for column in 0..8 {
        let tile = loaded.0.tile("ground", ivec2(column, 0)).unwrap();
        assert_eq!((tile.tileset, tile.id, tile.class, tile.properties.int("hp")), ("props", 3, "post", Some(3)));
        let Flips { horizontal, vertical, diagonal, .. } = tile.flips;
        assert_eq!([horizontal, vertical, diagonal], [4, 2, 1].map(|bit| column & bit != 0));
    }
}

#[test]
fn a_view_gets_exactly_the_tiles_that_touch_it_in_draw_order() {
    let tall = r#"<tileset firstgid="5" tilewidth="24" tileheight="16"><tileoffset x="-30" y="9"/><image source="tall.png"/></tileset>"#;
    let numbers: Vec<u32> = (0..1600).map(|index| (index % 7 % 6) | (index % 16) << 28).collect();
    for grid in grids() {
        let map =
            load(&grid, &format!("{SHEET}{tall}{}", layer(r#"offsetx="13" x="-20" y="-20""#, 40, &numbers))).unwrap().0;
        let all = draws(&map, 0, Rect::new(-1e30, -1e30, 2e30, 2e30), 0, false);
        assert_eq!(all.len(), map.tiles("ground").count());
        for step in -12..12 {
            let view = Rect::new(step as f32 * 13.3, step as f32 * -7.1, 30.0, 20.0);
            let touching = all.iter().filter(|draw| geometry::box_of(draw.matrix).overlaps(view));
            assert_eq!(draws(&map, 0, view, 0, false), touching.copied().collect::<Vec<TileDraw>>(), "{grid}");
        }
    }
}

#[test]
fn cells_and_points_convert_both_ways_in_every_orientation() {
    for grid in grids() {
        let map = load(&grid, "").unwrap().0;
        for cell in (0..49).map(|index| ivec2(index % 7 - 3, index / 7 - 3)) {
            for away in
                [vec2(0.0, 0.0), vec2(3.8, 0.0), vec2(-3.8, 0.0), vec2(0.0, 3.8), vec2(0.0, -3.8), vec2(1.9, -1.9)]
            {
                assert_eq!(map.cell_at(map.cell_center(cell) + away), cell, "{grid}, {away}");
            }
        }
    }
}

#[test]
fn a_huge_map_looks_at_as_many_cells_as_a_small_one() {
    let looked_at = |side: usize| {
        let map = map(&format!("{SHEET}{}", layer("", side, &vec![1; side * side])));
        let Content::Tiles(cells) = &map.layers()[0].content else { unreachable!() };
        let mut count: usize = 0;
        cells.near(Rect::new(300.0, 300.0, 320.0, 180.0), |_, _| count += 1);
        count
    };
    assert_eq!(looked_at(1000), looked_at(100));
}

#[test]
fn an_infinite_map_can_have_chunks_millions_of_cells_apart() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">2</chunk>"#);
    let body = format!(
        r#"{SHEET}<layer name="far" width="4" height="2"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-1_000_000),
        chunk(1_000_000)
    );
    let map = load(r#"orientation="orthogonal" infinite="1""#, &body).unwrap().0;
    assert_eq!((map.first_cell(), map.size_in_tiles()), (IVec2::splat(-1_000_000), UVec2::splat(2_000_016)));
    assert_eq!(draws(&map, 0, map.bounds(), 0, false).len(), 2);
    assert_eq!(map.tile("far", IVec2::splat(-1_000_000)).unwrap().id, 1);
    assert_eq!(map.tile("far", IVec2::MIN), None);
}

#[test]
fn an_animated_tile_follows_the_clock_and_stops_at_a_frame_with_no_duration() {
    let corners = |last_ms: u32| {
        let frames = format!(r#"<frame tileid="1" duration="100"/><frame tileid="2" duration="{last_ms}"/>"#);
        let map = map(
            &(sheet_with(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#)) + &layer("", 1, &[1]))
        );
        [0, 99, 100, 150].map(|time_ms| draws(&map, 0, map.bounds(), time_ms, false)[0].source.corner())
    };
    assert_eq!(corners(50), [uvec2(8, 0), uvec2(8, 0), uvec2(0, 8), uvec2(8, 0)]);
    assert_eq!(corners(0)[3], uvec2(0, 8));
}

#[test]
fn parallax_is_measured_from_the_origin_to_the_centre_of_the_view_and_can_be_switched_off() {
    let body =
        format!(r#"{SHEET}<group parallaxx="0.5">{}</group>"#, layer(r#"parallaxx="0.5" parallaxy="2""#, 1, &[1]));
    let map = load(r#"orientation="orthogonal" parallaxoriginx="20""#, &body).unwrap().0;
    let view = Rect::from_center(vec2(60.0, 10.0), vec2(200.0, 200.0));
    assert_eq!(draws(&map, 0, view, 0, true)[0].matrix.translation, vec2(30.0, -10.0));
    assert_eq!(draws(&map, 0, view, 0, false)[0].matrix.translation, Vec2::ZERO);
}

#[test]
fn a_tile_can_be_part_of_an_image_and_be_fitted_to_the_grid() {
    let tileset = r#"<tileset firstgid="1" tilewidth="4" tileheight="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="0" x="3" y="5" width="4" height="2"><image source="sheet.png"/></tile></tileset>"#;
    let map = map(&format!("{tileset}{}", layer("", 1, &[1])));
    let draw = draws(&map, 0, map.bounds(), 0, false)[0];
    assert_eq!(
        (draw.source, geometry::box_of(draw.matrix)),
        (crate::Region::new(3, 5, 4, 2), Rect::new(0.0, 2.0, 8.0, 4.0))
    );
}

#[test]
fn an_image_that_is_changed_gets_a_name_of_its_own() {
    let (_, images) = TileMap::load("groups.tmx", &fixture).unwrap();
    let names: Vec<&str> = images.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["sheet.png", "tall.png#key=ff00ff", "prop.png", "prop.png#repeat=x"]);
}
