//! Where light does not reach.

use std::f32::consts::TAU;

use phosphor2d::collision::{Outline, StaticColliders};
use phosphor2d::glam::DVec2;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Light, Occluder};

use crate::sketch::*;

const SIDE: u32 = 96;

/// So strong that whatever it reaches is at the top level.
fn glaring(light: Light) -> Light {
    light.intensity(1000.0).falloff(0.0)
}

fn room() -> Harness {
    let mut play = Sketch::default().on(grey(100)).start(SIDE, SIDE);
    spawn(&mut play, (Light::ambient(Color::BLACK),));
    play
}

fn with_lamp(x: f32, y: f32) -> Harness {
    let mut play = room();
    spawn(&mut play, (Transform::xy(x, y), glaring(Light::point(Color::WHITE, 300.0))));
    play
}

fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)))
}

/// A plain ray cast: how often the way between two points crosses a polygon's sides.
fn crossings(polygon: &[DVec2], from: DVec2, to: DVec2) -> usize {
    let splits =
        |a: DVec2, b: DVec2, c: DVec2, d: DVec2| ((b - a).perp_dot(c - a) > 0.0) != ((b - a).perp_dot(d - a) > 0.0);
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.filter(|&(&a, &b)| splits(a, b, from, to) && splits(from, to, a, b)).count()
}

#[test]
fn hard_shadows_match_a_ray_cast_from_each_pixel() {
    let (mut lit, mut dark) = (0, 0);
    for seed in 0..60 {
        let (mut rng, mut play) = (Rng::new(seed), room());
        let field = Rect::new(-20.0, -20.0, 136.0, 136.0);
        let view = play.with_context(|cx| {
            cx.camera.rotation = if seed % 2 == 0 { 0.0 } else { rng.range(0.0..TAU) };
            cx.camera.zoom = rng.range(0.8..1.5);
            cx.camera.view()
        });
        // Stars of any shape, concave and mirrored ones too, which may overlap.
        let polygons: Vec<Vec<DVec2>> = (0..rng.range(1..14))
            .map(|_| {
                let count = rng.range(3..9);
                let spoke = |index: i32| Vec2::from_angle(index as f32 * TAU / count as f32) * rng.range(2.0..12.0);
                let corners: Vec<Vec2> = (0..count).map(spoke).collect();
                let mut at = Transform::at(rng.point_in(field)).rotated(rng.range(0.0..TAU));
                at.scale.x = if rng.chance(0.5) { -1.0 } else { 1.5 };
                spawn(&mut play, (at, Shape::polygon(corners.clone(), Color::RED).visible(false), Occluder::new()));
                corners.iter().map(|&corner| at.matrix().transform_point2(corner).as_dvec2()).collect()
            })
            .collect();
        let (lamp, angle, is_sun) = (rng.point_in(field), rng.range(0.0..TAU), seed % 3 == 0);
        let light = if is_sun {
            Light::directional(Color::WHITE, angle)
        } else {
            Light::point(Color::WHITE, 400.0).angle(angle)
        };
        spawn(&mut play, (Transform::at(lamp), glaring(light)));

        let is_lit = |pixel: Vec2| {
            let point = view.to_world(pixel);
            let from = if is_sun { point - Vec2::from_angle(angle) * 1000.0 } else { lamp }.as_dvec2();
            let holds_lamp = |polygon: &[DVec2]| crossings(polygon, from, DVec2::new(9e3, 7e3)) % 2 == 1;
            // A ray is stopped where it leaves a solid, which is at its second crossing.
            polygons.iter().all(|polygon| holds_lamp(polygon) || crossings(polygon, from, point.as_dvec2()) < 2)
        };
        let picture = play.screenshot();
        for (x, y) in pixels() {
            let center = uvec2(x, y).as_vec2() + 0.5;
            let wanted = is_lit(center);
            if [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().all(|&way| is_lit(center + way * 0.1) == wanted) {
                assert_eq!(picture.pixel(x, y).r, if wanted { 199 } else { 0 }, "seed {seed} at {center}");
                *(if wanted { &mut lit } else { &mut dark }) += 1;
                if (x + 3 * y) % 97 == 0 {
                    assert_eq!(
                        play.with_context(|cx| cx.world.is_lit(cx.assets, view.to_world(center))),
                        wanted,
                        "seed {seed} at {center}"
                    );
                }
            }
        }
    }
    assert!(lit > 200_000 && dark > 50_000 && lit + dark > 530_000, "{lit} and {dark}");
}

#[test]
fn the_pieces_of_a_light_do_not_overlap() {
    let mut doubled = 0;
    for seed in 0..20 {
        let (mut rng, mut play) = (Rng::new(seed), room());
        let field = Rect::new(0.0, 0.0, 96.0, 96.0);
        (0..30).for_each(|_| {
            _ = spawn(&mut play, (Transform::at(rng.point_in(field)), Collider::circle(2.5), Occluder::new()))
        });
        spawn(&mut play, (Transform::at(rng.point_in(field)), Light::image("white", 200.0).intensity(0.5)));
        let picture = play.screenshot();
        doubled += 96 * 96 - count(&picture, grey(50)) - count(&picture, Color::BLACK);
    }
    // Corners snap to 1/32 px, which can fold a ray that is thinner than that over its neighbour.
    assert!(doubled <= 2, "{doubled} pixels of 184,320");
}

#[test]
fn no_light_leaks_between_wall_tiles_that_share_a_side_or_only_a_corner() {
    // A ring with straight and diagonal stretches.
    let is_wall = |&(x, y): &(i32, i32)| x.abs().max(y.abs()).max(x.abs() + y.abs() - 2) == 4;
    let cells = (-4..=4).flat_map(|x| (-4..=4).map(move |y| (x, y))).filter(is_wall);
    let tiles: Vec<Rect> =
        cells.map(|(x, y)| Rect::from_center(vec2(x as f32, y as f32) * 8.0, Vec2::splat(8.0))).collect();
    for seed in 0..90 {
        let (mut rng, mut play) = (Rng::new(seed), room());
        // Every other lamp is in line with the seams and corners.
        let is_aligned = seed % 2 == 0;
        let at =
            if is_aligned { Transform::xy(48.5, 48.5) } else { Transform::xy(48.3, 47.9).scaled(rng.range(0.9..1.1)) };
        let lamp = rng.point_in(Rect::default().grown(14.0));
        let lamp = at.position + if is_aligned { (lamp / 4.0).round() * 4.0 } else { lamp };
        match seed % 3 {
            0 => {
                _ = spawn(
                    &mut play,
                    (at, StaticColliders::new(tiles.iter().map(|&tile| (tile, false, 1))), Occluder::new()),
                )
            }
            1 => {
                _ = spawn(
                    &mut play,
                    (
                        at,
                        StaticColliders::from_outlines(tiles.iter().map(|&tile| Outline::rect(tile))),
                        Occluder::new(),
                    ),
                )
            }
            _ => {
                tiles.iter().for_each(|&tile| _ = spawn(&mut play, (at, Shape::area(tile, grey(100)), Occluder::new())))
            }
        }
        let softness = if seed % 5 == 0 { 6.0 } else { 0.0 };
        spawn(&mut play, (Transform::at(lamp), glaring(Light::point(Color::WHITE, 300.0)).softness(softness)));
        let picture = play.screenshot();
        for (x, y) in pixels() {
            let place = at.matrix().inverse().transform_point2(uvec2(x, y).as_vec2() + 0.5).abs();
            let in_wall = tiles.iter().any(|tile| tile.grown(0.1).contains(place));
            let cell = (place / 8.0).round();
            if !in_wall {
                let is_inside = cell.max_element().max(cell.element_sum() - 2.0) < 4.0;
                assert!(is_inside || picture.pixel(x, y) == Color::BLACK, "seed {seed} leaks at {x}, {y}");
                assert!(place.length() > 20.0 || picture.pixel(x, y).r == 199, "seed {seed} is dark at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_wall_is_lit_through_its_tiles_and_its_shadow_starts_behind_it() {
    let mut play = with_lamp(10.0, 48.0);
    let tiles =
        (0..24).map(|index| (Rect::new(40.0 + (index % 2 * 8) as f32, (index / 2 * 8) as f32, 8.0, 8.0), false, 1));
    spawn(&mut play, (Transform::IDENTITY, StaticColliders::new(tiles), Occluder::new()));
    assert_eq!(ink(&play.screenshot()), Rect::new(0.0, 0.0, 56.0, 96.0));
}

#[test]
fn every_kind_of_shape_and_collider_casts_a_shadow_unless_it_is_hidden_or_holds_the_lamp() {
    fn check(solid: impl phosphor2d::ecs::Component) {
        let mut play = with_lamp(10.0, 48.0);
        let entity = spawn(&mut play, (Transform::xy(30.0, 48.0), solid, Occluder::new()));
        let picture = play.screenshot();
        assert_eq!([picture.pixel(90, 40).r, picture.pixel(90, 5).r], [0, 199]);
        play.world_mut().insert(entity, Hidden);
        assert_eq!(play.screenshot().pixel(90, 40).r, 199);
        play.world_mut().remove::<Hidden>(entity);
        play.world_mut().insert(entity, Transform::xy(10.5, 48.0));
        assert_eq!((play.screenshot().pixel(90, 40).r, play.diagnostics().len()), (199, 0));
    }
    check(Shape::circle(5.0, Color::RED));
    check(Shape::rect(Vec2::splat(8.0), Color::RED));
    check(Shape::line(vec2(0.0, -5.0), vec2(0.0, 5.0), 2.0, Color::RED));
    check(Collider::circle(5.0));
    check(Collider::rect(Vec2::splat(8.0)));
}

#[test]
fn an_occluder_with_no_shape_is_reported() {
    let mut play = with_lamp(10.0, 48.0);
    spawn(&mut play, (Transform::xy(30.0, 48.0), Occluder::new()));
    play.screenshot();
    assert_one_diagnostic(&play, &["Occluder", "shape"]);
}

#[test]
fn a_soft_shadow_fades_in_more_widely_further_from_its_corner_and_a_light_can_cast_none() {
    for kind in [Light::image("white", 300.0).softness(6.0), Light::directional(Color::WHITE, 0.0).softness(30.0)] {
        let column = |light: Light, x: u32| -> Vec<u8> {
            let mut play = room();
            spawn(&mut play, (Transform::xy(0.0, 48.0), light));
            spawn(&mut play, (Transform::xy(20.0, 98.0), Collider::rect(vec2(4.0, 100.0)), Occluder::new()));
            let picture = play.screenshot();
            (0..SIDE).map(|y| picture.pixel(x, y).r).collect()
        };
        let blur = |levels: &[u8]| levels.iter().filter(|level| (1..100).contains(*level)).count();
        let (near, far) = (column(kind, 40), column(kind, 90));
        assert!(blur(&near) >= 4 && blur(&far) > 2 * blur(&near), "{near:?} {far:?}");
        assert!(far.is_sorted_by(|a, b| a >= b) && (far[0], far[48]) == (100, 0), "{far:?}");
        assert_eq!((blur(&column(kind.softness(0.0), 90)), column(kind.shadows(false), 90)[60]), (0, 100));
    }
}
