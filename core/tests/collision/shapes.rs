//! Shapes that turn, and outlines.

use phosphor2d::collision::{ALL_LAYERS, Outline, StaticColliders};
use phosphor2d::prelude::*;

use crate::stage::{Stage, assert_near, polygon};

fn bad_polygons() -> [(Outline, &'static str); 4] {
    [
        (polygon(&[(0.0, 0.0), (8.0, 8.0), (8.0, 0.0), (0.0, 9.0)]), "crosses itself"),
        (polygon(&[(0.0, 0.0), (8.0, 8.0)]), "fewer than 3"),
        (polygon(&[(0.0, 0.0), (8.0, f32::NAN), (0.0, 8.0)]), "not finite"),
        (Outline::polygon((0..20_000).map(|n| vec2(n as f32, (n % 2) as f32))), "limit of 16384"),
    ]
}

#[test]
fn a_bad_polygon_is_skipped_with_its_entity_and_the_cause() {
    for (outline, cause) in bad_polygons() {
        for as_level in [false, true] {
            let mut stage = Stage::default();
            let entity = match as_level {
                true => stage.level([outline.clone(), Outline::rect(Rect::new(100.0, 50.0, 9.0, 9.0))]),
                false => stage.spawn(0.0, 0.0, Collider::polygon(outline.points.clone())),
            };
            stage.update();
            let said = format!("{:?}", stage.diagnostics.messages());
            assert!(said.contains(cause) && said.contains(&format!("{entity:?}")), "{said}");
            let hits = |center| stage.collisions.in_circle(&stage.world, center, 9.0, ALL_LAYERS).len();
            assert_eq!((hits(Vec2::ZERO), hits(vec2(100.0, 50.0))), (0, usize::from(as_level)));
        }
    }
}

#[test]
fn a_concave_outline_is_solid_only_where_it_is_filled() {
    let cup =
        [(0.0, 0.0), (10.0, 0.0), (10.0, 30.0), (30.0, 30.0), (30.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0)];
    let mut stage = Stage::default();
    stage.level([Outline::rect(Rect::new(90.0, 0.0, 1.0, 1.0)), polygon(&cup)]);
    stage.update();
    let hit = stage.collisions.ray(&stage.world, vec2(20.0, -50.0), vec2(20.0, 90.0), ALL_LAYERS).unwrap();
    assert_eq!((hit.point, hit.normal, hit.part), (vec2(20.0, 30.0), Vec2::NEG_Y, Some(1)));
    assert!(stage.collisions.at_point(&stage.world, vec2(20.0, 20.0), ALL_LAYERS).is_empty());

    let pieces = StaticColliders::from_outlines([polygon(&cup)]).pieces();
    let area = |points: &[Vec2]| {
        (0..points.len()).map(|n| points[n].perp_dot(points[(n + 1) % points.len()])).sum::<f32>() / 2.0
    };
    assert_eq!(pieces.iter().map(|(_, corners)| area(corners).abs()).sum::<f32>(), 1000.0);
}

#[test]
fn a_rotating_box_follows_its_entity_and_a_plain_body_slides_down_it() {
    let mut stage = Stage::default();
    let plank = stage.spawn(0.0, 0.0, Collider::rotating_rect(vec2(200.0, 2.0)));
    let ball = stage.spawn(0.0, -20.0, Collider::circle(4.0));
    stage.update();
    stage.world.get_mut::<Transform>(plank).unwrap().rotation = std::f32::consts::FRAC_PI_4;
    stage.update();
    stage.slide(ball, vec2(0.0, 40.0));
    assert_near(stage.position(ball), vec2(13.536, 6.464));
    stage.update();
    assert!(stage.collisions.touching(plank, ball));
}
