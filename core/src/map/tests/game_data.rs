use glam::{ivec2, uvec2};

use super::*;

#[test]
fn a_map_is_shareable_and_describes_itself_briefly() {
    fn shareable<T: Clone + Send + Sync + 'static>(_: &T) {}
    let map = load(r##"orientation="orthogonal" backgroundcolor="#102030" class="cave""##, "").unwrap().0;
    shareable(&map);
    assert_eq!(format!("{map:?}"), r#"TileMap("level.tmx", 4×2)"#);
    assert_eq!((map.size_in_tiles(), map.size(), map.tile_size()), (uvec2(4, 2), vec2(32.0, 16.0), vec2(8.0, 8.0)));
    assert_eq!((map.background(), map.class()), (Some(Color::hex(0x102030)), "cave"));
}

#[test]
fn properties_are_typed_and_sorted() {
    let map = map(r##"<properties>
        <property name="z" type="bool" value="true"/><property name="i" type="int" value="-4"/>
        <property name="f" type="float" value="0.5"/><property name="s">a &amp; b
c</property>
        <property name="c" type="color" value="#80ff0000"/><property name="unset" type="color" value=""/>
        <property name="p" type="file" value="..\sound/./a.ogg"/><property name="o" type="object" value="7"/>
        <property name="k" type="class" propertytype="Loot"><properties><property name="n" type="int" value="2"/></properties></property>
        </properties>"##);
    let all = map.properties();
    assert_eq!(
        all.iter().map(|(name, _)| name).collect::<Vec<&str>>(),
        ["c", "f", "i", "k", "o", "p", "s", "unset", "z"]
    );
    assert_eq!((all.bool("z"), all.int("i"), all.float("i"), all.int("f")), (Some(true), Some(-4), Some(-4.0), None));
    assert_eq!((all.string("s"), all.string("p")), (Some("a & b\nc"), Some("../sound/a.ogg")));
    assert_eq!((all.color("c"), all.color("unset")), (Some(Color::rgba(255, 0, 0, 128)), Some(Color::TRANSPARENT)));
    assert_eq!(all.get("o"), Some(&Property::Object(7)));
    assert!(
        matches!(all.get("k"), Some(Property::Class { name, members }) if name == "Loot" && members.int("n") == Some(2))
    );
}

#[test]
fn layers_take_on_the_settings_of_their_groups() {
    let map = TileMap::load("groups.tmx", &fixture).unwrap().0;
    let paths: Vec<(&str, bool)> = map.layers().iter().map(|layer| (layer.path.as_str(), layer.visible)).collect();
    assert_eq!(paths, [("sky", true), ("near/ground", true), ("hidden/ground", false)]);
    let near = map.layer("ground").unwrap();
    assert_eq!((near.kind(), near.offset, near.opacity), (LayerKind::Tiles, vec2(-2.0, 6.0), 0.7 * 0.8));
    assert_eq!(near.tint, Color::rgba(128, 192, 128, 192));
    assert_eq!(map.layer_index("hidden/ground"), Some(2));
}

#[test]
fn the_tile_at_a_point_allows_for_the_offset_of_its_layer() {
    let map = map(&format!("{SHEET}{}", layer(r#"offsetx="8""#, 2, &[3, 0])));
    assert_eq!(map.tile_at("ground", vec2(9.0, 1.0)).unwrap().id, 2);
    assert_eq!(map.tile_at("ground", vec2(1.0, 1.0)), None);
    assert_eq!(map.tile_at("ground", Vec2::INFINITY), None);
    assert_eq!(map.tile("sky", ivec2(0, 0)), None);
}

#[test]
fn objects_come_in_file_order_with_their_places_in_map_pixels() {
    let map = map(r#"<objectgroup name="things" offsetx="100">
        <object id="9" name="door" type="exit" x="1" y="20" width="4" height="2" rotation="90"/>
        <object id="2" class="exit" x="5" y="6"><point/></object>
        <object id="3" name="path" x="1" y="1"><polyline points="0,0 4,-2"/></object>
        <object id="4" width="8" height="8"><text>Hi</text></object></objectgroup>"#);
    assert_eq!(map.objects_in("things").iter().map(|object| object.id).collect::<Vec<u32>>(), [9, 2, 3, 4]);
    assert_eq!(map.objects_of_class("exit").count(), 2);
    let door = map.object("door").unwrap();
    assert_eq!((door.position, door.bounds), (vec2(101.0, 20.0), Rect::new(99.0, 20.0, 2.0, 4.0)));
    assert_eq!(door.rotation, std::f32::consts::FRAC_PI_2);
    assert_eq!(map.object("path").unwrap().shape, ObjectShape::Polyline(vec![vec2(101.0, 1.0), vec2(105.0, -1.0)]));
    assert_eq!(map.object_by_id(4).unwrap().shape, ObjectShape::Text("Hi".into()));
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile_and_overrides_both() {
    let number = |name: &str, value: i32| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    let tile =
        format!(r#"<tile id="1" type="coin"><properties>{}{}</properties></tile>"#, number("a", 1), number("b", 1));
    let template = format!(
        r#"<template>{}<object name="gold" gid="2" width="8" height="8"><properties>{}{}</properties></object></template>"#,
        sheet_with(&tile),
        number("b", 2),
        number("c", 2)
    );
    let objects = format!(
        r#"<objectgroup><object id="1" template="coin.tx" x="8" y="16"><properties>{}</properties></object>
        <object id="2" template="coin.tx" class="gem"/></objectgroup>"#,
        number("c", 3)
    );
    let map =
        load_files(&[("level.tmx", tmx(ORTHOGONAL, &objects).as_bytes()), ("coin.tx", template.as_bytes())]).unwrap().0;
    let coin = map.object("gold").unwrap();
    assert_eq!((coin.class.as_str(), coin.bounds), ("coin", Rect::new(8.0, 8.0, 8.0, 8.0)));
    assert_eq!(["a", "b", "c"].map(|name| coin.properties.int(name).unwrap()), [1, 2, 3]);
    assert_eq!(map.object_tile(coin).unwrap().id, 1);
    assert_eq!(map.objects()[1].class, "gem");
}

#[test]
fn an_isometric_object_is_projected_onto_its_cell() {
    let body = r#"<objectgroup><object id="1" x="16" y="8" width="8" height="8"/></objectgroup>"#;
    let map = load(r#"orientation="isometric""#, body).unwrap().0;
    assert_eq!(map.objects()[0].bounds, map.cell_bounds(ivec2(2, 1)));
}
