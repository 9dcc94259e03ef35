use super::*;

const TILES: &str = r#"
    <tile id="1" type="ledge"><properties><property name="one_way" type="bool" value="true"/></properties>
        <objectgroup><object id="1" width="8" height="2"/></objectgroup></tile>
    <tile id="2"><objectgroup><object id="1" x="1" y="2"><polygon points="0,0 2,0 2,1 0,1"/></object></objectgroup></tile>
    <tile id="3"><objectgroup><object id="1" name="slope"><polygon points="0,8 8,0 8,8"/></object></objectgroup></tile>"#;

fn colliders(width: usize, numbers: &[u32]) -> Colliders {
    map(&(sheet_with(TILES) + &layer("", width, numbers))).colliders("ground").unwrap()
}

fn rects(colliders: &Colliders) -> Vec<Rect> {
    colliders.rects.iter().map(|collider| collider.rect).collect()
}

#[test]
fn equal_neighbours_merge_along_rows_and_keep_their_class_and_one_way_flag() {
    let found = colliders(4, &[1, 1, 2, 2, 1, 0, 1, 1]);
    let expected = [
        (Rect::new(0.0, 0.0, 16.0, 8.0), "", false),
        (Rect::new(16.0, 0.0, 16.0, 2.0), "ledge", true),
        (Rect::new(0.0, 8.0, 8.0, 8.0), "", false),
        (Rect::new(16.0, 8.0, 16.0, 8.0), "", false),
    ];
    assert_eq!(found.rects, expected.map(|(rect, class, one_way)| TileCollider { rect, class: class.into(), one_way }));
    assert!(found.skipped.is_empty());
}

#[test]
fn a_shape_is_flipped_with_its_tile() {
    let flipped = |bits: u32| rects(&colliders(1, &[3 | bits << 29]))[0];
    assert_eq!(flipped(0b000), Rect::new(1.0, 2.0, 2.0, 1.0));
    assert_eq!(flipped(0b100), Rect::new(5.0, 2.0, 2.0, 1.0));
    assert_eq!(flipped(0b010), Rect::new(1.0, 5.0, 2.0, 1.0));
    assert_eq!(flipped(0b001), Rect::new(2.0, 1.0, 1.0, 2.0));
    assert_eq!(flipped(0b101), Rect::new(5.0, 1.0, 1.0, 2.0));
}

#[test]
fn a_shape_that_is_no_rectangle_is_left_out_and_reported_once_by_name() {
    let found = colliders(3, &[4, 4, 1]);
    assert_eq!((found.rects.len(), found.skipped.len()), (1, 1));
    assert!(found.skipped[0].contains(r#"the polygon "slope" (id 1) of tile 3 in tileset "sheet""#));
    let diamonds = load(r#"orientation="isometric""#, &format!("{SHEET}{}", layer("", 1, &[1]))).unwrap().0;
    assert!(diamonds.colliders("ground").unwrap().skipped[0].contains("Isometric cell"));
}

#[test]
fn an_object_layer_gives_its_rectangles_and_the_shapes_of_its_tiles() {
    let objects = r#"<objectgroup name="walls" offsety="1"><object id="1" width="4" height="4"/>
        <object id="2" gid="2" x="8" y="16" width="16" height="16"/>
        <object id="3" width="4" height="4" rotation="30"/></objectgroup>"#;
    let found = map(&(sheet_with(TILES) + objects)).colliders("walls").unwrap();
    assert_eq!(rects(&found), [Rect::new(0.0, 1.0, 4.0, 4.0), Rect::new(8.0, 1.0, 16.0, 4.0)]);
    assert!(found.skipped[0].contains("slanted rectangle (id 3)"));
}

#[test]
fn a_wrong_layer_name_gives_the_right_ones() {
    let error = map(&layer("", 1, &[0])).colliders("floor").unwrap_err().to_string();
    assert!(error.contains("\"floor\"") && error.contains("\"ground\""), "{error}");
}

#[test]
fn a_dropped_shape_names_the_switch_that_brings_it() {
    assert!(colliders(1, &[4]).skipped[0].ends_with("does not collide without `MapColliders::outlines`"));
}

#[test]
fn a_slope_is_flipped_with_its_tile() {
    let slope = |bits: u32| {
        let found = map(&(sheet_with(TILES) + &layer("", 2, &[1, 4 | bits << 29]))).outlines("ground").unwrap();
        assert_eq!((rects(&found), found.skipped), (vec![Rect::new(0.0, 0.0, 8.0, 8.0)], vec![]));
        found.outlines[0].points.clone()
    };
    assert_eq!(slope(0b000), [vec2(8.0, 8.0), vec2(16.0, 0.0), vec2(16.0, 8.0)]);
    assert_eq!(slope(0b100), [vec2(16.0, 8.0), vec2(8.0, 0.0), vec2(8.0, 8.0)]);
    assert_eq!(slope(0b010), [vec2(8.0, 0.0), vec2(16.0, 8.0), vec2(16.0, 0.0)]);
}

#[test]
fn objects_of_every_shape_become_outlines() {
    let objects = r#"<objectgroup name="walls" offsety="1">
        <object id="1" width="20" height="10"><ellipse/></object>
        <object id="2" width="20" height="10"><capsule/></object>
        <object id="3" width="10" height="10" rotation="45"/>
        <object id="4" x="5"><polyline points="0,0 8,-4 16,0"/>
            <properties><property name="one_way" type="bool" value="true"/></properties></object></objectgroup>"#;
    let found = map(objects).outlines("walls").unwrap();
    let [ellipse, capsule, diamond, line] = &found.outlines[..] else { panic!("{found:?}") };
    let area = |points: &[Vec2]| {
        (0..points.len()).map(|n| points[n].perp_dot(points[(n + 1) % points.len()])).sum::<f32>() / 2.0
    };
    let pi = std::f32::consts::PI;
    for (outline, exact) in [(ellipse, 50.0 * pi), (capsule, 100.0 + 25.0 * pi), (diamond, 100.0)] {
        assert!((area(&outline.points) / exact - 1.0).abs() < 0.01, "{outline:?}");
    }
    assert_eq!([ellipse.bounds(), capsule.bounds()], [Rect::new(0.0, 1.0, 20.0, 10.0); 2]);
    assert_eq!(*line, crate::collision::Outline::chain([vec2(5.0, 1.0), vec2(13.0, -3.0), vec2(21.0, 1.0)]).one_way());
}

#[test]
fn a_bad_polygon_is_skipped_by_name_and_the_rest_stay() {
    let objects = r#"<objectgroup name="walls">
        <object id="1" name="bow"><polygon points="0,0 8,8 8,0 0,9"/></object>
        <object id="2" name="stub"><polygon points="0,0 8,8"/></object>
        <object id="3"><polygon points="0,0 8,8 0,8"/></object></objectgroup>"#;
    let found = map(objects).outlines("walls").unwrap();
    assert_eq!((found.outlines.len(), found.skipped.len()), (1, 2));
    assert!(
        found.skipped[0].contains(r#""bow" (id 1) does not collide"#) && found.skipped[0].contains("crosses itself")
    );
    assert!(found.skipped[1].contains(r#""stub" (id 2) does not collide"#), "{:?}", found.skipped);
}
