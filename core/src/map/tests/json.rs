//! Tiled's JSON, which must give what its XML gives.

use super::*;

#[track_caller]
fn assert_same(json: &Loaded, xml: &Loaded) {
    assert!(picture(json) == picture(xml));
    let (json, xml) = (&json.0, &xml.0);
    assert_eq!((json.objects(), json.properties(), json.bounds()), (xml.objects(), xml.properties(), xml.bounds()));
    for layer in xml.layers() {
        assert!(json.tiles(&layer.path).eq(xml.tiles(&layer.path)), "{layer:?}");
        assert_eq!(
            json.outlines(&layer.path).ok().map(|all| (all.rects, all.outlines)),
            xml.outlines(&layer.path).ok().map(|all| (all.rects, all.outlines))
        );
    }
}

fn tmj(members: &str) -> String {
    format!(
        r#"{{"version": 1, "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8, {members}}}"#
    )
}

#[test]
fn tileds_own_exports_give_the_picture_objects_and_colliders_of_their_xml() {
    for name in ["flips", "groups", "hexagonal-turns-y", "isometric-infinite", "objects-center"] {
        let [json, xml] = ["tmj", "tmx"].map(|end| TileMap::load(&format!("{name}.{end}"), &fixture).unwrap());
        assert_same(&json, &xml);
    }
}

#[test]
fn a_map_from_before_tiled_1_2_has_its_tiles_and_properties_under_their_keys() {
    let json = tmj(
        r##""properties": {"gold": "7", "sky": "#102030", "old": "x"}, "propertytypes": {"gold": "int", "sky": "color"},
        "tilesets": [{"firstgid": 1, "name": "sheet", "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
            "tiles": {"1": {"type": "ledge", "animation": [{"tileid": 2, "duration": 50}]}},
            "tileproperties": {"1": {"one_way": true}}, "tilepropertytypes": {"1": {"one_way": "bool"}}}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "encoding": "base64", "data": "AQAAAAIAAAA="},
            {"type": "imagelayer", "name": "sky", "image": "prop.png", "x": 3, "y": 1}]"##,
    );
    let tile = r#"<tile id="1" type="ledge"><properties><property name="one_way" type="bool" value="true"/></properties>
        <animation><frame tileid="2" duration="50"/></animation></tile>"#;
    let rest = r##"<imagelayer name="sky" offsetx="3" offsety="1"><image source="prop.png"/></imagelayer><properties>
        <property name="gold" type="int" value="7"/><property name="sky" type="color" value="#102030"/>
        <property name="old" value="x"/></properties>"##;
    let xml = load(ORTHOGONAL, &format!("{}{}{rest}", sheet_with(tile), layer("", 2, &[1, 2]))).unwrap();
    assert_same(&load_files(&[("level.json", json.as_bytes())]).unwrap(), &xml);
}

#[test]
fn shapes_classes_lists_and_templates_are_the_same_in_both() {
    let json = tmj(r#""layers": [{"type": "objectgroup", "name": "things", "objects": [
        {"id": 1, "x": 8, "y": 16, "template": "coin.tj"},
        {"id": 2, "class": "pit", "ellipse": true, "point": false, "width": 4, "height": 2},
        {"id": 3, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4.5}]},
        {"id": 4, "text": {"text": "Hi", "wrap": true}, "visible": false, "properties": [
            {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"n": 2, "odds": 0.5, "rare": true}},
            {"name": "ids", "type": "list", "value": [{"type": "object", "value": 2}]}]}]}]"#);
    let template = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "sheet.tsj"}, "object": {"name": "gold", "gid": 6}}"#;
    let xml = tmx(
        ORTHOGONAL,
        r#"<tileset firstgid="1" source="sheet.tsx"/><objectgroup name="things">
        <object id="1" x="8" y="16" name="gold" gid="2"/><object id="2" type="pit" width="4" height="2"><ellipse/></object>
        <object id="3"><polygon points="0,0 4,0 0,4.5"/></object><object id="4" visible="0"><text>Hi</text><properties>
        <property name="loot" type="class" propertytype="Loot"><properties><property name="n" type="int" value="2"/>
        <property name="odds" type="float" value="0.5"/><property name="rare" type="bool" value="true"/></properties></property>
        <property name="ids" type="list"><item type="object" value="2"/></property></properties></object></objectgroup>"#,
    );
    let json = load_files(&[("level.tmj", json.as_bytes()), ("coin.tj", template.as_bytes())]).unwrap();
    assert_same(&json, &load_files(&[("level.tmx", xml.as_bytes())]).unwrap());
}

#[test]
fn cells_that_are_no_numbers_are_named() {
    for (data, cause) in
        [("1, 2.5", "\"2.5\" is no tile"), ("1, 4294967296", "4294967296"), ("1,,2", "no tile"), ("1 2", "\"1 2\"")]
    {
        let json = tmj(&format!(r#""layers": [{{"type": "tilelayer", "width": 2, "height": 1, "data": [{data}]}}]"#));
        let error = load_files(&[("level.tmj", json.as_bytes())]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn numbers_that_a_script_has_quoted_or_given_a_point_are_the_same() {
    let json = tmj(r#""tilesets": [{"firstgid": 1.0, "source": "sheet.tsj"}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": "2", "height": 1, "data": ["1", "2"]}]"#);
    let xml = load(ORTHOGONAL, &format!("{SHEET}{}", layer("", 2, &[1, 2]))).unwrap();
    assert_same(&load_files(&[("level.tmj", json.as_bytes())]).unwrap(), &xml);
}
