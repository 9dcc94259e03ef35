//! Particles and emitters.

use phosphor2d::DrawKind;
use phosphor2d::prelude::*;

use crate::sketch::*;

fn only(pool: &Particles) -> Particle {
    assert_eq!(pool.len(), 1);
    pool.iter().next().unwrap()
}

#[test]
fn an_update_accelerates_then_moves_then_removes_the_expired() {
    let mut pool = Particles::default();
    pool.emit(Particle::new(Vec2::ZERO, 0.5));
    pool.emit(Particle::new(vec2(1.0, 1.0), 1.0).velocity(vec2(2.0, 0.0)).acceleration(vec2(0.0, 8.0)));
    pool.update(0.5);
    assert_eq!((only(&pool).velocity, only(&pool).position), (vec2(2.0, 4.0), vec2(2.0, 3.0)));
    pool.update(0.5);
    assert!(pool.is_empty());
}

#[test]
fn survivors_keep_their_order_and_the_expired_leave_no_trace() {
    let mut play = blank(8, 8);
    let mut rng = Rng::new(1);
    let mut alive: Vec<(f32, u64)> = Vec::new();
    for tick in 0..400u64 {
        let label: f32 = tick as f32;
        let ticks: u64 = rng.range(1..200);
        let particle = Particle::new(vec2(100.0, label), ticks as f32 / 60.0);
        assert!(play.with_context(|cx| cx.particles.emit(particle)));
        alive.push((label, tick + ticks));
        alive.retain(|&(_, end)| end > tick + 1);
        let labels: Vec<f32> = play.step(1).with_context(|cx| cx.particles.iter().map(|it| it.position.y).collect());
        assert_eq!(labels, alive.iter().map(|&(label, _)| label).collect::<Vec<f32>>());
    }
    play.with_context(|cx| cx.particles.emit(Particle::new(vec2(4.0, 4.0), 0.01)));
    assert_eq!(count(&play.screenshot(), Color::BLACK), 48);
    assert_eq!(count(&play.step(1).screenshot(), Color::BLACK), 64);
}

#[test]
fn a_particle_fades_linearly() {
    let mut pool = Particles::default();
    pool.emit(Particle::new(Vec2::ZERO, 1.0));
    for alpha in [255, 191, 128, 64] {
        assert_eq!(only(&pool).color, Color { a: alpha, ..Color::WHITE });
        pool.update(0.25);
    }
}

#[test]
fn a_particle_is_drawn_as_a_square_or_as_its_texture() {
    let mut play = blank(16, 8);
    play.with_context(|cx| {
        cx.particles.emit(Particle::new(vec2(3.0, 3.0), 1.0).size(6.0));
        cx.particles.emit(Particle::new(vec2(12.0, 4.0), 1.0).texture("corners"));
    });
    let picture = play.step(30).screenshot();
    assert_eq!((count(&picture, grey(128)), count(&picture, Color::rgb(128, 0, 0))), (36, 4));
}

#[test]
fn emit_says_when_there_is_no_room_or_the_lifetime_is_unusable() {
    let mut pool = Particles::default();
    for lifetime in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(!pool.emit(Particle::new(Vec2::ZERO, lifetime)));
    }
    assert!((0..128).all(|_| pool.emit(Particle::new(Vec2::ZERO, 1.0))));
    assert!(!pool.emit(Particle::new(Vec2::ONE, 1.0)));
    assert!(pool.len() == 128 && pool.iter().all(|particle| particle.position == Vec2::ZERO));
    assert_eq!(Particles::new(3).burst(&Emitter::new(), Vec2::ZERO, 10), 3);
}

#[test]
fn the_scene_decides_when_particles_update_and_where_they_are_drawn() {
    let mut play = blank(16, 16);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("white")));
    play.with_context(|cx| cx.particles.emit(Particle::new(Vec2::ZERO, 0.1)));
    assert!(matches!(play.draw_commands()[1].kind, DrawKind::Particles { count: 1, .. }));
    play.with_context(|cx| (cx.particles.auto_update, cx.particles.z) = (false, -1));
    assert!(matches!(play.step(60).draw_commands()[0].kind, DrawKind::Particles { count: 1, .. }));
}

#[test]
fn a_burst_keeps_to_its_fan_speeds_and_radius() {
    let mut pool = Particles::default();
    pool.burst(&Emitter::new().aim(1.0, 0.5).speed(10.0..=20.0).radius(3.0), vec2(50.0, 0.0), 128);
    let angles: Vec<f32> = pool.iter().map(|particle| math::atan2(particle.velocity.y, particle.velocity.x)).collect();
    assert!(angles.iter().all(|angle| (0.749..1.251).contains(angle)));
    assert!(angles.iter().any(|&angle| angle < 0.8) && angles.iter().any(|&angle| angle > 1.2));
    assert!(pool.iter().all(|particle| (9.99..20.01).contains(&particle.velocity.length())));
    assert!(pool.iter().all(|particle| particle.position.distance(vec2(50.0, 0.0)) <= 3.001));
}

#[test]
fn an_emitter_gives_size_and_colour_over_life_a_texture_and_additive_blending() {
    let emitter = Emitter::new().lifetime(1.0..=1.0).sizes(2.0, 10.0).colors(Color::RED, Color::BLUE);
    let mut pool = Particles::default();
    pool.burst(&emitter.texture("white").blend(Blend::Additive), Vec2::ZERO, 1);
    pool.update(0.5);
    let Particle { size, color, texture, blend, .. } = only(&pool);
    assert_eq!((size, color, texture, blend), (6.0, Color::rgb(64, 0, 64), Some("white".into()), Blend::Additive));
}

#[test]
fn an_emitter_component_emits_at_its_rate_from_its_entity() {
    for rate in [1u8, 7, 25, 100] {
        let mut play = blank(16, 16);
        spawn(
            &mut play,
            (Transform::xy(5.0, 6.0), Emitter::new().rate(rate.into()).speed(0.0..=0.0).lifetime(9.0..=9.0)),
        );
        let places: Vec<Vec2> =
            play.step(60).with_context(|cx| cx.particles.iter().map(|each| each.position).collect());
        assert_eq!(places, vec![vec2(5.0, 6.0); rate.into()]);
    }
}

#[test]
fn entities_with_pools_of_their_own_do_not_emit_alike() {
    let mut play = blank(16, 16);
    let [a, b] =
        [(); 2].map(|()| spawn(&mut play, (Transform::IDENTITY, Emitter::new().rate(60.0), Particles::new(8))));
    play.step(1);
    assert_ne!(only(play.get(a)).velocity, only(play.get(b)).velocity);
    assert!(play.with_context(|cx| cx.particles.is_empty()));
}

#[test]
fn emitting_leaves_the_games_random_numbers_and_hash_alone() {
    let [without, with] = [0.0, 500.0].map(|rate| {
        let mut play = blank(16, 16);
        spawn(&mut play, (Transform::IDENTITY, Emitter::new().rate(rate)));
        (play.step(10).state_hash(), play.with_context(|cx| cx.rng.bits()))
    });
    assert_eq!(without, with);
}
