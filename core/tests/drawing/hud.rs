//! Score, lives and pips, with no renderer.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{DrawCommand, DrawKind};

use crate::sketch::*;

/// Each pip's box, whether it is lit, and its colour.
fn pips(play: &mut Harness) -> Vec<(Rect, bool, Color)> {
    let pip = |command: DrawCommand| match command.kind {
        DrawKind::Pip { lit, color, .. } => Some((command.bounds, lit, color)),
        _ => None,
    };
    play.draw_commands().into_iter().filter_map(pip).collect()
}

fn display() -> (Harness, Entity) {
    let mut play = blank(2000, 200);
    let entity = spawn(&mut play, (Transform::xy(10.0, 20.0), Text::new("Ready")));
    (play, entity)
}

#[test]
fn the_content_is_the_score_or_else_the_lives_or_else_as_it_was() {
    let (mut play, entity) = display();
    assert_eq!(play.step(1).texts(), ["Ready"]);
    play.world_mut().insert(entity, Lives { current: 2, max: 3 });
    assert_eq!(play.step(1).texts(), ["Lives: 2/3"]);
    play.world_mut().insert(entity, Score(-42));
    assert_eq!(play.step(1).single::<Text>().content, "Score: -42");
    assert_eq!(pips(&mut play), []);
}

#[test]
fn only_living_entities_with_a_transform_and_a_text_are_handled() {
    let (mut play, entity) = display();
    spawn(&mut play, (Text::new("Nowhere"), Score(1)));
    play.world_mut().despawn(entity);
    assert_eq!(play.step(1).draw_commands(), []);
    assert_eq!(play.single::<Text>().content, "Nowhere");
}

#[test]
fn text_is_anchored_top_left_and_follows_the_transform() {
    let (mut play, entity) = display();
    let plain = shown(&mut play, entity);
    assert_near(plain.min, vec2(10.0, 20.0));
    play.world_mut().insert(entity, Transform::xy(100.0, 20.0).scaled(2.0).rotated(std::f32::consts::FRAC_PI_2));
    let turned = shown(&mut play, entity);
    assert_near(vec2(turned.max.x, turned.min.y), vec2(100.0, 20.0));
    assert_near(turned.size(), vec2(plain.size().y, plain.size().x) * 2.0);
}

#[test]
fn a_score_defaults_to_the_hud_layer_above_the_scene_and_ignores_the_camera() {
    let (mut play, plain) = display();
    let score = spawn(&mut play, (Transform::xy(10.0, 20.0), Text::default(), Score(0)));
    let above = spawn(&mut play, (Transform::IDENTITY, Sprite::new("white").z(i32::MAX)));
    play.with_context(|cx| cx.camera.center.x -= 50.0);
    assert_eq!(drawn(&mut play), [plain, above, score]);
    assert_near(shown(&mut play, score).min, vec2(10.0, 20.0));
}

#[test]
fn lives_default_to_the_hud_layer_unless_the_text_names_another() {
    let (mut play, entity) = display();
    for (text, layer) in [(Text::default(), Layer::Hud), (Text::default().layer(Layer::Game), Layer::Game)] {
        play.world_mut().insert_bundle(entity, (text, Lives::new(2)));
        let layers: Vec<Layer> = play.step(1).draw_commands().iter().map(|command| command.layer).collect();
        assert_eq!(layers, [layer; 3]);
    }
}

#[test]
fn pips_turn_with_their_text() {
    let (mut play, entity) = display();
    play.world_mut()
        .insert_bundle(entity, (Lives::new(2), Transform::xy(100.0, 0.0).rotated(std::f32::consts::FRAC_PI_2)));
    let boxes = pips(play.step(1));
    assert_near(boxes[0].0.min, vec2(56.0, 0.0));
    assert_near(boxes[1].0.min, vec2(56.0, 14.0));
}

#[test]
fn pips_lie_beneath_the_text_lit_for_each_life_left_and_dim_for_each_lost() {
    let (mut play, entity) = display();
    play.world_mut().insert(entity, Lives { current: 2, max: 3 });
    let red = Color::rgb(220, 60, 60);
    let dim = Pips::default().dim;
    let expected = [(10.0, true, red), (24.0, true, red), (38.0, false, dim)];
    assert_eq!(pips(play.step(1)), expected.map(|(x, lit, color)| (Rect::new(x, 54.0, 10.0, 10.0), lit, color)));
}

#[test]
fn pips_follow_their_settings_and_the_texts_size_and_transform() {
    let (mut play, entity) = display();
    let style = Pips::default().size(vec2(6.0, 3.0)).gap(1.0).lit(Color::GREEN).dim(Color::BLUE);
    let lives = Lives { current: 1, max: 2 };
    play.world_mut().insert_bundle(entity, (lives, style, Text::default().size(40.0), Transform::IDENTITY.scaled(2.0)));
    let boxes = [0.0, 14.0].map(|x| Rect::new(x, 102.0, 12.0, 6.0));
    assert_eq!(pips(play.step(1)), [(boxes[0], true, Color::GREEN), (boxes[1], false, Color::BLUE)]);
}

#[test]
fn absurd_counts_of_lives_stay_bounded() {
    let (mut play, entity) = display();
    play.world_mut().insert_bundle(entity, (Lives::new(u32::MAX), Pips::default().size(Vec2::ONE)));
    assert_eq!(pips(play.step(1)).len(), 100);
}

#[test]
fn with_a_missing_font_nothing_is_drawn_and_the_content_still_updates() {
    let (mut play, entity) = display();
    play.world_mut().insert_bundle(entity, (Text::default().font("absent"), Lives::new(3)));
    (0..2).for_each(|_| assert_eq!(play.step(1).draw_commands(), []));
    assert_eq!(play.single::<Text>().content, "Lives: 3/3");
    assert_one_diagnostic(&play, &["absent", "not loaded"]);
}
