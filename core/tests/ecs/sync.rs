//! Render sync and `interpolate`.

use phosphor2d::{Entity, Registry, RenderSync, Services, Transform, Vec2, World, interpolate, vec2};

use self::Call::{Apply, Create, Destroy};
use crate::fixtures::{Enemy, Health, Speed, assert_panics};

#[derive(Clone, Debug)]
struct Picture(char);

struct Node {
    picture: char,
    at: Vec2,
}

#[derive(Debug, PartialEq)]
enum Call {
    Create(char),
    Apply(char),
    Destroy(char),
}

type Mirror = RenderSync<Picture, Transform, Node>;

fn logging() -> Mirror {
    let mirror = Mirror::new("pictures", |cx| {
        let picture = cx.renderable.0;
        cx.service::<Vec<Call>>().push(Create(picture));
        Node { picture, at: Vec2::NAN }
    });
    mirror
        .service::<Vec<Call>>()
        .apply(|node, cx| {
            node.at = cx.transform.position;
            cx.service::<Vec<Call>>().push(Apply(node.picture));
        })
        .destroy(|node, services| services.get_mut::<Vec<Call>>().unwrap().push(Destroy(node.picture)))
}

struct Stage {
    world: World,
    services: Services,
    mirror: Mirror,
}

impl Stage {
    fn new(mirror: Mirror) -> Self {
        let mut services = Services::new();
        services.insert(Registry::<Node>::new());
        services.insert(Vec::<Call>::new());
        Self { world: World::new(), services, mirror }
    }

    /// With one entity, `a`, whose node is up to date.
    fn settled(mirror: Mirror) -> (Self, Entity) {
        let mut stage = Self::new(mirror);
        let entity = stage.spawn('a');
        assert_eq!(stage.sync(), [Create('a'), Apply('a')]);
        (stage, entity)
    }

    fn spawn(&mut self, picture: char) -> Entity {
        self.world.spawn((Picture(picture), Transform::IDENTITY))
    }

    fn sync(&mut self) -> Vec<Call> {
        self.mirror.run(&mut self.world, &mut self.services).unwrap();
        std::mem::take(self.services.get_mut().unwrap())
    }

    fn error(&mut self) -> String {
        self.mirror.run(&mut self.world, &mut self.services).unwrap_err().to_string()
    }

    fn node(&self, entity: Entity) -> Option<&Node> {
        self.services.get::<Registry<Node>>().unwrap().get(entity)
    }
}

#[test]
fn a_run_destroys_then_creates_then_updates() {
    let (mut stage, moved) = Stage::settled(logging());
    let doomed = stage.spawn('b');
    stage.sync();
    stage.world.insert(moved, Transform::xy(1.0, 2.0));
    stage.spawn('c');
    stage.world.despawn(doomed);
    assert_eq!(stage.sync(), [Destroy('b'), Create('c'), Apply('a'), Apply('c')]);
    assert_eq!(stage.node(moved).unwrap().at, vec2(1.0, 2.0));
}

#[test]
fn a_node_lives_as_long_as_its_renderable() {
    let mut stage = Stage::new(logging());
    let entity = stage.world.spawn((Transform::IDENTITY,));
    assert_eq!(stage.sync(), []);
    stage.world.insert(entity, Picture('a'));
    assert_eq!(stage.sync(), [Create('a'), Apply('a')]);
    stage.world.remove::<Picture>(entity);
    assert_eq!(stage.sync(), [Destroy('a')]);
    assert!(stage.node(entity).is_none());
}

#[test]
fn removing_and_adding_again_gives_a_fresh_node() {
    let (mut stage, entity) = Stage::settled(logging());
    stage.world.remove::<Picture>(entity);
    stage.world.insert(entity, Picture('b'));
    assert_eq!(stage.sync(), [Destroy('a'), Create('b'), Apply('b')]);
}

#[test]
fn a_new_node_is_applied_once_and_not_again_for_the_same_changes() {
    let mut stage = Stage::new(logging().redraw_on::<Health>());
    let entity = stage.spawn('a');
    stage.world.insert_bundle(entity, (Transform::xy(1.0, 0.0), Health(1)));
    assert_eq!([stage.sync(), stage.sync()], [vec![Create('a'), Apply('a')], vec![]]);
    stage.world.insert_bundle(entity, (Transform::xy(2.0, 0.0), Health(2)));
    assert_eq!([stage.sync(), stage.sync()], [vec![Apply('a')], vec![]]);
}

#[test]
fn after_apply_deferred_a_new_entity_shows_in_the_same_tick() {
    let mut stage = Stage::new(logging());
    stage.world.run(|world| world.commands().spawn((Picture('a'), Transform::IDENTITY)));
    assert_eq!(stage.sync(), []);
    stage.world.apply_deferred();
    assert_eq!(stage.sync(), [Create('a'), Apply('a')]);
}

#[test]
fn a_slot_reused_while_sync_sleeps_gets_its_own_node() {
    let (mut stage, old) = Stage::settled(logging());
    stage.world.despawn(old);
    (0..100).for_each(|_| stage.world.run(World::apply_deferred));
    let new = stage.spawn('b');
    assert_eq!([stage.sync(), stage.sync()], [vec![Destroy('a'), Create('b'), Apply('b')], vec![]]);
    assert!(stage.node(old).is_none() && stage.node(new).is_some());
}

#[test]
fn only_components_named_by_redraw_on_apply_a_node_again() {
    let (mut stage, entity) = Stage::settled(logging().redraw_on::<Health>().select::<Speed>());
    stage.world.insert_bundle(entity, (Speed(1), Enemy, Picture('z')));
    assert_eq!(stage.sync(), []);
    for points in [1, 2] {
        stage.world.insert(entity, Health(points));
        assert_eq!(stage.sync(), [Apply('a')]);
    }
    stage.world.remove::<Health>(entity);
    assert_eq!(stage.sync(), [Apply('a')]);
}

#[test]
fn the_context_has_the_id_and_what_was_named() {
    let mirror = logging().select::<Health>().select::<Enemy>().resource::<Speed>().apply(|node, cx| {
        assert!(cx.get::<Enemy>().is_none());
        node.at = vec2(cx.get::<Health>().unwrap().0 as f32, cx.resource::<Speed>().0 as f32);
        *cx.service::<Option<Entity>>() = Some(cx.entity);
    });
    let mut stage = Stage::new(mirror.service::<Option<Entity>>());
    stage.services.insert(None::<Entity>);
    stage.world.insert_resource(Speed(4));
    let entity = stage.world.spawn((Picture('a'), Transform::IDENTITY, Health(3)));
    stage.sync();
    assert_eq!((stage.node(entity).unwrap().at, stage.services.get()), (vec2(3.0, 4.0), Some(&Some(entity))));
}

#[test]
fn whatever_is_missing_is_an_error_that_names_the_system_and_the_type() {
    let mut stage = Stage::new(logging().resource::<Speed>().service::<Health>());
    stage.spawn('a');
    stage.services.remove::<Registry<Node>>();
    assert!(stage.error().contains("`pictures` needs the resource `Speed`"));
    stage.world.insert_resource(Speed(1));
    assert!(stage.error().contains("`pictures` needs the service `Health`"));
    stage.services.insert(Health(1));
    assert!(stage.error().contains("`pictures` needs the registry `Registry<Node>`"));
    stage.services.insert(Registry::<Node>::new());
    assert_eq!(stage.sync(), [Create('a'), Apply('a')]);
}

#[test]
fn using_what_was_not_named_panics_with_the_cure() {
    for (method, mirror) in [
        ("select", logging().apply(|_, cx| _ = cx.get::<Speed>())),
        ("resource", logging().apply(|_, cx| _ = cx.resource::<Speed>())),
        ("service", logging().select::<Speed>().apply(|_, cx| _ = cx.service::<Speed>())),
    ] {
        let mut stage = Stage::new(mirror);
        stage.spawn('a');
        assert_panics(&format!("`pictures` must name `Speed` with `.{method}`"), || stage.sync());
    }
}

#[test]
fn restoring_a_clone_rebuilds_every_node() {
    let (mut stage, entity) = Stage::settled(logging());
    let snapshot = stage.world.clone();
    stage.world.insert(entity, Transform::xy(9.0, 9.0));
    stage.sync();
    stage.world = snapshot;
    (0..10).for_each(|_| stage.world.run(World::apply_deferred));
    assert_eq!([stage.sync(), stage.sync()], [vec![Destroy('a'), Create('a'), Apply('a')], vec![]]);
    assert_eq!(stage.node(entity).unwrap().at, Vec2::ZERO);
}

#[test]
fn interpolate_places_each_node_between_previous_and_current() {
    #[derive(Clone, Debug)]
    struct Before(Vec2);
    let system = interpolate(
        "glide",
        |before: &Before| before.0,
        |now: &Transform| now.position,
        |node: &mut Node, at, _| node.at = at,
    );
    let (mut stage, no_history) = Stage::settled(logging());
    let entity = stage.world.spawn((Picture('b'), Transform::xy(20.0, 8.0), Before(vec2(12.0, 0.0))));
    stage.sync();
    for (alpha, expected) in [(0.0, vec2(12.0, 0.0)), (0.25, vec2(14.0, 2.0))] {
        system.run(&stage.world, &mut stage.services, alpha).unwrap();
        assert_eq!([entity, no_history].map(|entity| stage.node(entity).unwrap().at), [expected, Vec2::ZERO]);
    }
    let error = system.run(&stage.world, &mut Services::new(), 0.0).unwrap_err().to_string();
    assert!(error.contains("`glide` needs the registry `Registry<Node>`"), "{error}");
}
