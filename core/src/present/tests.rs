//! The sprite order against the general way of drawing a sprite.

use std::time::Duration;

use crate::frame::Frame;
use crate::prelude::*;

/// Puts an entity in another table.
#[derive(Clone, Debug)]
struct Marked;

/// With a material whose shader is missing, sprites take the general way and look the same.
#[derive(Clone, Debug)]
struct Assorted {
    general: bool,
    entities: Vec<Entity>,
    saved: Option<(World, Vec<Entity>)>,
}

fn any_sprite(rng: &mut Rng) -> Sprite {
    let mut one_in = |odds: u32| rng.range(0..odds) == 0;
    let texture = if one_in(40) {
        "smooth"
    } else if one_in(40) {
        "late"
    } else {
        "block"
    };
    Sprite {
        source: one_in(5).then_some(Region { x: 1, y: 2, width: 3, height: 4 }),
        flip_x: one_in(3),
        flip_y: one_in(3),
        visible: !one_in(13),
        layer: if one_in(4) {
            Layer::Background
        } else if one_in(20) {
            Layer::Hud
        } else {
            Layer::Game
        },
        // Two large shelves, and many small ones.
        z: if one_in(10) { rng.range(-30..30) } else { rng.range(0..2) },
        origin: rng.direction(),
        ..Sprite::new(texture).tint(Color::CYAN.faded(rng.unit()))
    }
}

impl Assorted {
    fn spawn(&self, cx: &mut Context) -> Entity {
        let entity = cx.world.spawn((Transform::at(cx.rng.point_in(cx.screen.grown(40.0))), any_sprite(cx.rng)));
        if self.general {
            cx.world.insert(entity, Material::new("missing"));
        }
        entity
    }

    fn disturb(&mut self, cx: &mut Context) -> Option<()> {
        let number = cx.rng.range(0..self.entities.len());
        let entity = self.entities[number];
        match cx.rng.range(0..14) {
            0 | 1 => {
                cx.world.despawn(entity);
                self.entities[number] = self.spawn(cx);
            }
            2 => _ = cx.world.insert(entity, any_sprite(cx.rng)),
            3 => _ = cx.world.remove::<Sprite>(entity),
            4 => cx.world.get_mut::<Sprite>(entity)?.flash = Color::RED,
            5 => _ = cx.world.insert(entity, Marked),
            6 => _ = cx.world.remove::<Marked>(entity),
            7 => _ = cx.world.insert(entity, Hidden),
            8 => _ = cx.world.remove::<Hidden>(entity),
            9 => cx.world.get_mut::<Transform>(entity)?.rotation = cx.rng.range(-9.0..9.0),
            10 => cx.world.get_mut::<Transform>(entity)?.scale = cx.rng.direction() * 3.0,
            11 => cx.world.get_mut::<Transform>(entity)?.teleport(cx.rng.point_in(cx.screen)),
            12 => cx.world.get_mut::<Transform>(entity)?.scale.x = f32::INFINITY,
            _ => cx.world.get_mut::<Transform>(entity)?.position += cx.rng.direction() * 9.0,
        }
        Some(())
    }
}

impl Scene for Assorted {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("block", Image::new(9, 14, Color::RED));
        let smooth = cx.assets.add_texture("smooth", Image::new(7, 7, Color::BLUE));
        cx.assets.set_filter(smooth, Filter::Linear);
        cx.sort_by_y(Layer::Background, true);
        self.entities = (0..4000).map(|_| self.spawn(cx)).collect();
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        (0..400).for_each(|_| _ = self.disturb(cx));
        match cx.time.tick() {
            5 => _ = cx.assets.add_texture("late", Image::new(5, 8, Color::GREEN)),
            9 => _ = cx.assets.add_texture("block", Image::new(12, 10, Color::RED)),
            12 => self.saved = Some((cx.world.clone(), self.entities.clone())),
            15 => (*cx.world, self.entities) = self.saved.take().expect("it was saved"),
            18 => cx.world.query::<&mut Sprite>().slices().flatten().for_each(|sprite| sprite.flip_x ^= true),
            // From here, the largest bucket shares its band.
            21 => _ = cx.world.spawn((Transform::xy(80.0, 45.0), Shape::rect(Vec2::splat(30.0), Color::WHITE))),
            _ => {}
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&Shape::rect(Vec2::splat(20.0), Color::GRAY).z(1), vec2(40.0, 40.0));
    }
}

/// Each quad in the order drawn. Images are packed in the order met, so a source's corner is left out.
fn drawn(frame: &Frame) -> Vec<impl PartialEq + use<>> {
    let batches = frame.batches(&frame.passes()[0]).iter();
    let quads = batches.flat_map(|batch| frame.quads_of(batch).iter().map(move |quad| (quad, batch.filter)));
    let filter_of = |textured: bool, filter: Filter| textured.then_some(filter);
    quads
        .map(|(quad, filter)| {
            let [.., width, height] = quad.source;
            (quad.origin, quad.axes, [width, height], quad.tint, quad.flash, filter_of(quad.is_textured(), filter))
        })
        .collect()
}

#[test]
fn the_roster_gives_the_quads_of_the_general_way_whatever_changes() {
    let mut engines = [false, true].map(|general| {
        Engine::new(Config::new("Sprites", 160, 90), Assorted { general, entities: Vec::new(), saved: None })
    });
    let mut snapshots = Vec::new();
    for step in 0..60 {
        // Frames come twice in a tick, and sometimes miss several.
        let elapsed = Duration::from_millis(if step % 11 == 10 { 50 } else { 9 });
        engines.iter_mut().for_each(|engine| engine.advance(elapsed).unwrap());
        match step {
            40 => snapshots = engines.iter_mut().map(|engine| engine.snapshot().unwrap()).collect(),
            46 => engines.iter_mut().zip(&snapshots).for_each(|(engine, old)| engine.restore(old).unwrap()),
            52 => engines.iter_mut().for_each(Engine::reset_renderer),
            _ => {}
        }
        let [kept, general] = engines.each_mut().map(|engine| drawn(engine.frame().unwrap()));
        assert!((700..4000).contains(&kept.len()), "{} quads at step {step}", kept.len());
        assert!(kept == general, "at step {step}");
    }
    let messages = engines[0].diagnostics().messages();
    assert!(["not finite", "not loaded"].iter().all(|cause| messages.iter().any(|message| message.contains(cause))));
}

/// Every sprite has a z of its own, and a new one on each tick.
#[derive(Clone, Debug)]
struct Climbing;

impl Scene for Climbing {
    fn init(&mut self, cx: &mut Context) -> Result {
        let texture = cx.assets.add_texture("dot", Image::new(1, 1, Color::RED));
        (0..100).for_each(|z| _ = cx.world.spawn((Transform::xy(z as f32, 9.0), Sprite::new(texture).z(-z))));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.world.query::<&mut Sprite>().for_each(|mut sprite| sprite.z += 100);
        Ok(())
    }
}

#[test]
fn buckets_that_are_left_behind_do_not_pile_up() {
    let mut engine = Engine::new(Config::new("Sprites", 160, 90), Climbing);
    for _ in 0..100 {
        engine.tick().unwrap();
        let quads = &engine.frame().unwrap().quads[..100];
        assert!(quads.is_sorted_by(|a, b| a.origin.x > b.origin.x));
        let scene = engine.simulation_mut().shown().1.next().unwrap();
        assert!(scene.cache.sprite_order.store.buckets.len() < 1500);
    }
}
