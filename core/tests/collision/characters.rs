//! What a `Character` does that a plain body does not.

use phosphor2d::collision::{Character, Motion, Outline, Slide};
use phosphor2d::prelude::*;

use crate::stage::{Stage, assert_near, polygon};

const BOX: Collider = Collider::rect(vec2(8.0, 16.0));
const GRAVITY: Vec2 = vec2(0.0, 0.25);

/// Drops a character on to a long slope that rises to the right through the origin.
fn on_slope(degrees: f32, rules: Character) -> (Stage, Entity, Slide) {
    let along = Vec2::from_angle(-degrees.to_radians()) * 500.0;
    let mut stage = Stage::default();
    stage.level([Outline::polygon([-along, along, vec2(along.x, -along.y)])]);
    let hero = stage.character(vec2(0.0, -30.0), BOX, rules);
    let slide = stage.slide(hero, vec2(0.0, 40.0));
    (stage, hero, slide)
}

fn walk(stage: &mut Stage, hero: Entity, step: Vec2, ticks: u32) -> Slide {
    (0..ticks).map(|_| stage.slide(hero, step)).last().unwrap()
}

#[test]
fn it_stands_up_to_its_limit_and_slides_beyond() {
    let rules = Character::new().max_slope(30f32.to_radians());
    let (stage, hero, slide) = on_slope(30.0, rules);
    assert_near(slide.floor_normal().unwrap(), vec2(-0.5, -0.866));
    assert_eq!(stage.position(hero).x, 0.0);

    let (mut stage, hero, slide) = on_slope(32.0, rules);
    let slid_to = stage.position(hero);
    assert!(slide.on_wall() && !slide.on_floor() && slid_to.x < -5.0);
    walk(&mut stage, hero, vec2(2.0, 0.25), 30);
    assert!(stage.position(hero).y >= slid_to.y - 0.01, "it climbed to {}", stage.position(hero));
}

#[test]
fn it_keeps_its_level_speed_or_its_speed_along_the_slope() {
    for heading in [2.0, -2.0] {
        let moved = |keeps: bool| {
            let (mut stage, hero, _) = on_slope(40.0, Character::new().keeps_speed(keeps));
            stage.slide(hero, vec2(heading, 0.25)).moved()
        };
        assert!((moved(false).x - heading).abs() < 0.001 && (moved(true).length() - 2.0).abs() < 0.001);
    }
}

#[test]
fn it_steps_up_and_down_a_low_ledge_but_not_a_high_one() {
    for collider in [BOX, Collider::capsule(vec2(8.0, 16.0)), Collider::circle(8.0)] {
        let mut stage = Stage::default();
        stage.tiles(
            [Rect::new(-99.0, 0.0, 400.0, 9.0), Rect::new(20.0, -5.0, 30.0, 5.0), Rect::new(90.0, -7.0, 30.0, 7.0)],
            false,
        );
        let hero = stage.character(vec2(0.0, -8.0), collider, Character::new().step_height(5.0));
        assert!((0..35).all(|_| stage.slide(hero, Vec2::X + GRAVITY).on_floor()), "{collider:?}");
        assert!((stage.position(hero).y + 13.0).abs() < 0.01, "{collider:?}");
        assert!((0..100).all(|_| stage.slide(hero, Vec2::X + GRAVITY).on_floor()), "{collider:?}");
        assert!((82.0..86.1).contains(&stage.position(hero).x), "{collider:?} is at {}", stage.position(hero));
    }
}

#[test]
fn a_jump_is_nudged_round_a_corner_that_it_barely_clips() {
    let jump = |x: f32| {
        let mut stage = Stage::default();
        stage.solid(Rect::new(0.0, -40.0, 50.0, 10.0));
        let hero = stage.character(vec2(x, 0.0), BOX, Character::new().corner_nudge(3.0));
        (stage.slide(hero, vec2(0.0, -60.0)).on_ceiling(), stage.position(hero))
    };
    assert_eq!(jump(-2.0), (false, vec2(-4.0, -60.0)));
    assert_eq!(jump(0.0), (true, vec2(0.0, -22.0)));
}

#[test]
fn a_one_way_slope_is_jumped_through_walked_up_and_dropped_from() {
    let mut stage = Stage::default();
    stage.level([Outline::chain([vec2(-40.0, 20.0), vec2(0.0, 0.0), vec2(40.0, -30.0), vec2(90.0, -30.0)]).one_way()]);
    let hero = stage.character(vec2(-20.0, 60.0), BOX, Character::new());
    assert_eq!(stage.slide(hero, vec2(0.0, -90.0)).moved(), vec2(0.0, -90.0));
    assert!(stage.slide(hero, vec2(0.0, 90.0)).on_floor());
    assert!((0..80).all(|_| stage.slide(hero, Vec2::X + GRAVITY).on_floor()));
    assert_near(stage.position(hero), vec2(60.0, -38.0));
    stage.slide(hero, Motion::new(GRAVITY).dropping(true));
    assert!(!walk(&mut stage, hero, Vec2::Y, 40).on_floor());
}

#[test]
fn a_turned_level_with_a_turned_up_gives_turned_motion() {
    for angle in [0.0, 0.7, 1.57, 3.0, -2.2] {
        let turn = Vec2::from_angle(angle);
        let mut hill =
            polygon(&[(-50.0, 0.0), (20.0, 0.0), (50.0, -20.0), (200.0, -20.0), (200.0, 50.0), (-50.0, 50.0)]);
        hill.points.iter_mut().for_each(|point| *point = turn.rotate(*point));
        let mut stage = Stage::default();
        stage.level([hill]);
        let rules = Character::new().up(turn.rotate(Vec2::NEG_Y));
        let hero = stage.character(turn.rotate(vec2(0.0, -6.0)), Collider::circle(6.0), rules);
        let slide = walk(&mut stage, hero, turn.rotate(Vec2::X + GRAVITY), 100);
        assert_near(stage.position(hero), turn.rotate(vec2(100.0, -26.0)));
        assert_near(slide.floor_normal().unwrap(), rules.up);
    }
}

#[test]
fn with_no_up_every_surface_is_a_wall() {
    let mut stage = Stage::default();
    stage.solid(Rect::new(-50.0, 10.0, 100.0, 10.0));
    let hero = stage.character(Vec2::ZERO, BOX, Character::top_down());
    let slide = stage.slide(hero, vec2(5.0, 5.0));
    assert_eq!((slide.on_floor(), slide.wall_normal(), slide.moved()), (false, Some(Vec2::NEG_Y), vec2(5.0, 2.0)));
}

#[test]
fn settings_that_make_no_sense_leave_it_finite_and_above_the_ground() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 1e30] {
        let rules = Character::new();
        for rules in [rules.up(Vec2::splat(bad)), rules.max_slope(bad), rules.step_height(bad), rules.corner_nudge(bad)]
        {
            let (mut stage, hero, _) = on_slope(20.0, rules);
            walk(&mut stage, hero, Vec2::X + GRAVITY, 20);
            let at = stage.position(hero);
            assert!(at.y + 8.0 <= -0.3639 * (at.x + 4.0) + 0.02, "{rules:?}: {at}");
        }
    }
}
