use glam::ivec2;

use super::*;

const GRIDS: [(&str, usize); 6] = [
    (ORTHOGONAL, 4),
    (r#"orientation="isometric""#, 4),
    (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, 4),
    (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, 4),
    (r#"orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even""#, 6),
    (r#"orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd""#, 6),
];

#[test]
fn tiles_and_the_outside_are_walls() {
    let level = map(&(SHEET.to_owned() + &layer(r#"offsetx="100""#, 4, &[0, 1, 0, 0, 0, 0, 0, 2])));
    let walls = level.walls("ground").unwrap();
    assert!(
        [ivec2(1, 0), ivec2(-1, 0), ivec2(4, 0), IVec2::MIN, IVec2::MAX].into_iter().all(|cell| walls.is_wall(cell))
    );
    assert_eq!(walls.neighbours(ivec2(2, 0)), [ivec2(3, 0), ivec2(2, 1)]);
    assert_eq!(walls.neighbours(IVec2::MAX), []);
    assert_eq!((walls.center(ivec2(2, 0)), walls.cell_at(vec2(120.0, 4.0))), (vec2(120.0, 4.0), ivec2(2, 0)));
    assert!(level.walls("gruond").unwrap_err().to_string().contains("ground"));
}

#[test]
fn in_every_orientation_neighbours_share_a_whole_side() {
    for (attributes, sides) in GRIDS {
        let file =
            tmx(attributes, &(SHEET.to_owned() + &layer("", 4, &[0; 24]))).replace(r#"height="2""#, r#"height="6""#);
        let level = load_files(&[("level.tmx", file.as_bytes())]).unwrap().0;
        for cell in [ivec2(1, 2), ivec2(2, 3)] {
            let corners = level.0.grid.cell_corners(cell);
            let neighbours = level.walls("ground").unwrap().neighbours(cell);
            assert_eq!((corners.len(), neighbours.len()), (sides, sides), "{attributes}");
            for other in neighbours {
                let shared = level.0.grid.cell_corners(other).into_iter().filter(|corner| corners.contains(corner));
                assert_eq!(shared.count(), 2, "{attributes}: {cell} and {other}");
            }
        }
    }
}
