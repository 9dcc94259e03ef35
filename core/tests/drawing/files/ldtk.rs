use phosphor2d::collision::StaticColliders;
use phosphor2d::map::{Property, Side};

use super::*;
use crate::sketch::spawn;

/// Two worlds. `Hall` is 3×2 cells of 4 pixels, and `Yard` has a file of its own.
const PROJECT: &str = r##"{"jsonVersion": "1.5.3", "levels": [], "defs": {
    "tilesets": [{"uid": 1, "identifier": "Spots", "relPath": "art/spots.png", "tileGridSize": 4, "spacing": 0, "padding": 0,
            "enumTags": [{"enumValueId": "Icy", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "slow"}]},
        {"uid": 2, "identifier": "Unused", "relPath": "gone.png", "tileGridSize": 4}],
    "layers": [{"uid": 10, "gridSize": 4}, {"uid": 12, "gridSize": 2, "intGridValues": [{"value": 1, "color": "#ff0000"}]},
        {"uid": 11, "gridSize": 4, "tilesetDefUid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": null}]}]},
    "worlds": [{"identifier": "Castle", "worldLayout": "Free", "levels": [
        {"identifier": "Hall", "iid": "h", "worldX": 5, "worldY": 6, "pxWid": 12, "pxHei": 8, "__bgColor": "#102030",
            "__neighbours": [{"levelIid": "y", "dir": "e"}], "bgRelPath": "art/spots.png", "bgPos": "Cover",
            "__bgPos": {"topLeftPx": [0, 4], "scale": [4, 4], "cropRect": [6, 6, 1, 1]},
            "fieldInstances": [{"__identifier": "odds", "__type": "Array<Int>", "__value": [1, null, 3]}],
            "layerInstances": [
                {"__identifier": "Things", "__type": "Entities", "layerDefUid": 10, "__gridSize": 4, "entityInstances": [
                    {"__identifier": "Door", "iid": "d1", "px": [6, 8], "__pivot": [0.5, 1], "width": 4, "height": 6, "__tags": ["exit"],
                        "__tile": {"tilesetUid": 1, "x": 4, "y": 0, "w": 4, "h": 8}, "fieldInstances": [
                        {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "d2"}},
                        {"__identifier": "key", "__type": "LocalEnum.Item", "__value": "Gold"},
                        {"__identifier": "unset", "__type": "Int", "__value": null},
                        {"__identifier": "lever", "__type": "Point", "__value": {"cx": 2, "cy": 0}}]}]},
                {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 11, "__gridSize": 4, "__tilesetDefUid": 1,
                    "intGridCsv": [1, 0, 0, 0, 0, 2], "autoLayerTiles": [
                    {"px": [0, 0], "src": [0, 0], "f": 0}, {"px": [0, 0], "src": [4, 0], "f": 3}, {"px": [3, 1], "src": [0, 4], "f": 1}]}]},
        {"identifier": "Yard", "iid": "y", "pxWid": 4, "pxHei": 2, "externalRelPath": "w/Yard.ldtkl", "layerInstances": null}]},
    {"identifier": "Moon", "levels": [{"identifier": "Hall", "iid": "m", "pxWid": 4, "pxHei": 4, "layerInstances": [
        {"__identifier": "Floor", "__type": "Tiles", "layerDefUid": 10, "__gridSize": 4, "__tilesetDefUid": 1,
            "gridTiles": [{"px": [0, 0], "src": [4, 0], "f": 0, "a": 0.5}]}]}]}]}"##;
const YARD: &str = r#"{"pxWid": 4, "pxHei": 2, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "layerDefUid": 10, "__gridSize": 4, "entityInstances": [
        {"__identifier": "Door", "iid": "d2", "px": [0, 0], "__pivot": [0, 0], "width": 4, "height": 4}]},
    {"__identifier": "Plan", "__type": "IntGrid", "layerDefUid": 12, "__gridSize": 2, "intGridCsv": [0, 1]}]}"#;

pub fn sample() -> Files {
    Files::new("w.ldtk", PROJECT).with("w/Yard.ldtkl", YARD).with("art/spots.png", spots(8, 8))
}

fn showing(files: &Files, name: &str, width: u32, height: u32) -> Harness {
    let mut play = files.play(width, height);
    spawn(&mut play, (Transform::IDENTITY, MapView::new(name)));
    play
}

#[test]
fn stacked_flipped_and_shifted_tiles_are_drawn_in_order_over_the_background() {
    let expected = Image::from_fn(12, 8, |x, y| match (x / 4, y / 4) {
        _ if (3..7).contains(&x) && (1..5).contains(&y) => spot(6 - x, y + 3),
        (0, 0) => spot(7 - x, 3 - y),
        (0, _) => spot(6, 6),
        _ => Color::BLACK,
    });
    assert_eq!(showing(&sample(), "w.ldtk", 12, 8).screenshot().pixels(), expected.pixels());
}

#[test]
fn an_int_grid_with_no_tileset_shows_its_colours_and_follows_a_change() {
    let mut play = showing(&sample(), "w.ldtk#Yard", 4, 2);
    let ends = |play: &mut Harness| [0, 3].map(|x| play.screenshot().pixel(x, 1));
    assert_eq!(ends(&mut play), [Color::BLACK, Color::rgb(255, 0, 0)]);
    play.with_context(|cx| cx.map_mut("w.ldtk#y")?.set_value("Plan", ivec2(0, 0), 1)).unwrap();
    assert_eq!(ends(&mut play), [Color::rgb(255, 0, 0); 2]);
}

#[test]
fn levels_have_their_names_places_neighbours_and_fields() {
    let assets = sample().load().unwrap();
    let [hall, yard, moon] = assets.levels("w.ldtk").unwrap() else { panic!() };
    for (name, map) in [("", hall), ("#Hall", hall), ("#Castle/Hall", hall), ("#Moon/Hall", moon), ("#y", yard)] {
        assert_eq!(assets.map(&format!("w.ldtk{name}")).unwrap().id(), map.id());
    }
    let level = hall.level().unwrap();
    assert_eq!(
        (level.world.as_str(), level.position, hall.background()),
        ("Castle", vec2(5.0, 6.0), Some(Color::hex(0x102030)))
    );
    assert_eq!((level.neighbours[0].map, level.neighbours[0].side), (yard.id(), Side::East));
    assert_eq!(hall.properties().list("odds").unwrap(), [Property::Int(1), Property::Int(3)]);
    let tile = moon.tile("Floor", ivec2(0, 0)).unwrap();
    assert_eq!((tile.id, tile.class, tile.properties.string("data")), (1, "Icy", Some("slow")));
}

#[test]
fn entities_are_objects_that_refer_to_each_other_across_levels() {
    let assets = sample().load().unwrap();
    let hall = assets.map("w.ldtk").unwrap();
    let door = hall.objects_of_class("Door").next().unwrap();
    let fields = &door.properties;
    assert_eq!((door.position, door.bounds), (vec2(6.0, 8.0), Rect::new(4.0, 2.0, 4.0, 6.0)));
    assert_eq!(
        (fields.string("key"), fields.get("unset"), fields.point("lever")),
        (Some("Gold"), None, Some(vec2(10.0, 2.0)))
    );
    assert_eq!(fields.list("tags").unwrap(), [Property::String("exit".into())]);
    assert_eq!(hall.object_sprite(door), Some(Sprite::new("art/spots.png").source(Region::new(4, 0, 4, 8))));
    let (level, id) = fields.reference("to").unwrap();
    assert_eq!(assets.map(level).unwrap().object_by_id(id).unwrap().name, "d2");
}

#[test]
fn values_are_walls_and_the_tiles_beside_them_are_not() {
    let mut play = sample().play(8, 8);
    let map = play.assets().map("w.ldtk").unwrap();
    let cells = [ivec2(0, 0), ivec2(1, 0), ivec2(2, 1)];
    assert_eq!(cells.map(|cell| map.value("Walls", cell)), [1, 0, 2]);
    assert_eq!(cells.map(|cell| map.walls("Walls").unwrap().is_wall(cell)), [true, false, true]);
    assert_eq!(cells.map(|cell| map.walls("Walls").unwrap().only("2").is_wall(cell)), [false, false, true]);
    spawn(&mut play, (Transform::IDENTITY, MapColliders::new("w.ldtk", "Walls").only("rock")));
    let boxes = |play: &Harness| play.single::<StaticColliders>().iter().map(|(rect, ..)| rect).collect::<Vec<_>>();
    assert_eq!(boxes(play.step(1)), [Rect::new(0.0, 0.0, 4.0, 4.0)]);
    play.with_context(|cx| cx.map_mut("w.ldtk#Hall")?.set_value("Walls", ivec2(1, 0), 1)).unwrap();
    assert_eq!(boxes(play.step(1)), [Rect::new(0.0, 0.0, 8.0, 4.0)]);
}

#[test]
fn an_aseprite_file_serves_as_a_tileset() {
    let file = crate::folder::aseprite(&[Color::GREEN, Color::RED], &[]);
    let files = sample().with("w.ldtk", PROJECT.replace("\"f\": 3", "\"f\": 0")).with("art/spots.png", file);
    assert_eq!(showing(&files, "w.ldtk", 4, 4).screenshot().pixel(0, 0), Color::GREEN);
}

#[test]
fn a_bad_project_names_the_file_and_the_cause() {
    assert_has(
        sample().with("w/Yard.ldtkl", "").error(),
        "the level w/Yard.ldtkl, which w.ldtk asks for: the file is empty",
    );
    assert_has(
        sample().with("w/Yard.ldtkl", YARD.replace("[0, 1]", "[0]")).error(),
        "line 4: there are 1 values for 2×1 cells",
    );
    assert_has(sample().with("art/spots.png", "").error(), "level \"Hall\": layer \"Walls\": the image art/spots.png");
}

#[test]
fn a_misspelt_value_is_named_and_one_that_the_level_lacks_is_not() {
    let mut play = Files::new("w.ldtk", PROJECT.replace("[1, 0, 0, 0, 0, 2]", "[0, 0, 0, 0, 0, 2]"))
        .with("w/Yard.ldtkl", YARD)
        .with("art/spots.png", spots(8, 8))
        .play(8, 8);
    spawn(&mut play, (Transform::IDENTITY, MapColliders::new("w.ldtk", "Walls").only("rock").only("rocks")));
    assert_eq!(play.step(1).diagnostics(), [r#"the IntGrid "Walls" has no value "rocks"; it has ["rock", "2"]"#]);
}

#[test]
fn spawned_objects_are_linked_by_their_references_within_the_level() {
    let lever = r#"{"__identifier": "Lever", "iid": "l", "px": [0, 0], "__pivot": [0, 0], "width": 4, "height": 4,
        "fieldInstances": [{"__identifier": "to", "__type": "Array<EntityRef>", "__value": [{"entityIid": "d2"}, {"entityIid": "d1"}]}]},"#;
    let door = r#"{"__identifier": "Door", "iid": "d1""#;
    let files = Files::new("w.ldtk", PROJECT.replace(door, &format!("{lever}{door}")));
    let assets = files.with("w/Yard.ldtkl", YARD).with("art/spots.png", spots(8, 8)).load().unwrap();
    for name in ["w.ldtk", "w.ldtk#Castle/Hall"] {
        let (map, mut world) = (assets.map(name).unwrap(), World::new());
        let spawned = map.spawn_objects(|object| Ok(world.spawn((object.class.clone(),)))).unwrap();
        let class = |entity| world.get::<String>(entity).unwrap().as_str();
        let links: Vec<_> = spawned.links("to").into_iter().map(|(from, to)| (class(from), class(to))).collect();
        assert_eq!(links, [("Lever", "Door")]);
        let only_levers = map.spawn_objects(|object| Ok((object.class == "Lever").then(|| world.spawn((1,)))));
        assert_eq!(only_levers.unwrap().links("to"), []);
        let error = map.spawn_objects(|_| Err::<Entity, _>(Error::new("no such thing"))).unwrap_err().to_string();
        assert!(error.ends_with("the object \"Lever\" at [0, 0]: no such thing"), "{error}");
    }
}
