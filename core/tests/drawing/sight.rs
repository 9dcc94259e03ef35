//! The cells that can be seen from a point.

use phosphor2d::map::{CellSet, Orientation, Tileset, Walls};
use phosphor2d::prelude::*;

use crate::sketch::*;

const SIDE: i32 = 15;
const MIDDLE: IVec2 = ivec2(7, 7);

fn all() -> impl Iterator<Item = IVec2> {
    math::cells(IVec2::splat(SIDE - 1), IVec2::ZERO)
}

fn cave(orientation: Orientation, mut is_rock: impl FnMut(IVec2) -> bool) -> Walls {
    let build = |cx: &mut Context| {
        cx.assets.add_texture("rock", Image::new(8, 8, Color::GRAY));
        let tiles = Tileset::new(cx.assets, "rock", uvec2(8, 8))?;
        let map = TileMap::oriented(orientation, UVec2::splat(SIDE as u32), uvec2(8, 8))?;
        let mut map = map.with_tileset(tiles).with_layer("walls");
        all().filter(|&cell| is_rock(cell)).try_for_each(|cell| map.set_tile("walls", cell, ("rock", 0)))?;
        map.walls("walls")
    };
    Sketch::default().start(8, 8).with_context(build).unwrap()
}

#[test]
fn a_closed_room_shows_its_floor_and_its_walls_and_nothing_beyond() {
    let from_middle = |cell: IVec2| (cell - MIDDLE).abs();
    let diamond = |cell: IVec2| from_middle(cell).element_sum();
    // Its walls meet only at their corners.
    for orientation in [Orientation::Orthogonal, Orientation::Isometric] {
        let walls = cave(orientation, |cell| diamond(cell) == 4);
        let seen = walls.seen_from(walls.center(MIDDLE), f32::INFINITY);
        assert_eq!(seen, all().filter(|&cell| diamond(cell) <= 4).collect());
    }
}

#[test]
fn what_is_seen_is_in_range_and_has_every_cell_with_a_clear_line_to_it() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let walls = cave(Orientation::Orthogonal, |cell| cell != MIDDLE && rng.chance(0.15));
        let eye = walls.center(MIDDLE) + rng.direction() * 2.0;
        let seen = walls.seen_from(eye, 40.0);
        assert!(seen.iter().all(|cell| walls.center(cell).distance(eye) < 40.0 + 5.7));
        let is_open = |at: Vec2| {
            [vec2(1.0, 1.0), vec2(1.0, -1.0)]
                .iter()
                .flat_map(|&way| [at + way, at - way])
                .all(|at| !walls.is_wall(walls.cell_at(at)))
        };
        let is_clear = |cell: &IVec2| (0..=100).all(|step| is_open(eye.lerp(walls.center(*cell), step as f32 / 100.0)));
        let plain: Vec<IVec2> =
            all().filter(|&cell| walls.center(cell).distance(eye) < 38.0).filter(is_clear).collect();
        assert!(plain.len() > 1 && plain.iter().all(|&cell| seen.contains(cell)), "seed {seed}");
    }
}

#[test]
fn a_pillar_hides_what_is_behind_it_and_an_eye_that_is_nowhere_sees_nothing() {
    let walls = cave(Orientation::Orthogonal, |cell| cell == MIDDLE + IVec2::X);
    let seen = walls.seen_from(walls.center(MIDDLE), 500.0);
    assert_eq!([0, 1, 2, 7].map(|x| seen.contains(MIDDLE + IVec2::X * x)), [true, true, false, false]);
    assert!(seen.contains(IVec2::ZERO) && !seen.contains(IVec2::NEG_X));
    for eye in [Vec2::NAN, Vec2::splat(-50.0), walls.center(MIDDLE + IVec2::X)] {
        assert_eq!(walls.seen_from(eye, 50.0), CellSet::default());
    }
    assert_eq!(walls.seen_from(walls.center(MIDDLE), -1.0).len(), 1);
}

#[test]
fn a_set_of_cells_goes_row_by_row_and_comes_back_from_a_save() {
    let mut cells: CellSet = [ivec2(0, 1), ivec2(5, -1), ivec2(-2, 1)].into_iter().collect();
    assert!(cells.insert(IVec2::ZERO) && !cells.insert(IVec2::ZERO) && cells.remove(ivec2(0, 1)));
    assert!(cells.iter().eq([ivec2(5, -1), IVec2::ZERO, ivec2(-2, 1)]));
    let mut play = Sketch::default().start(8, 8);
    play.with_context(|cx| cx.saves.store_value("seen", &cells)).unwrap();
    assert_eq!(play.with_context(|cx| cx.saves.load_value("seen")).unwrap(), Some(cells));
}
