//! No release of a library may change what a game does, so core's dependencies are pinned exactly.

/// Those whose results cannot vary, or cannot reach a game.
const UNPINNED: [&[&str]; 3] = [
    // Casts and lossless codes, which have one right answer. They stay free to take security fixes.
    &["base64", "bytemuck", "crc32fast", "flate2", "ruzstd"],
    // Readers of data, whose formats also fix the answer. A game uses them too, and a pin would fight its versions.
    &["ciborium", "json-event-parser", "ron", "serde", "serde_json", "serde_path_to_error", "toml"],
    // The launcher and the test kit.
    &["color_quant", "directories", "gif", "lexopt", "log", "proptest", "signal-hook"],
];

/// The dependencies that `package` takes from `workspace` with a range of versions.
fn loose<'a>(package: &'a str, workspace: &str) -> Vec<&'a str> {
    let entries =
        package.lines().filter_map(|line| line.split_once(" = { workspace").or(line.split_once(".workspace")));
    let is_loose = |name: &&str| {
        let mut tables = workspace.split("[workspace.dependencies]").skip(1).flat_map(str::lines);
        tables.any(|line| line.starts_with(&format!("{name} = ")) && !line.contains("\"="))
    };
    let mut names: Vec<&str> = entries.map(|(name, _)| name).filter(is_loose).collect();
    names.sort_unstable();
    names.dedup();
    names
}

#[test]
fn every_dependency_that_can_change_a_result_is_pinned() {
    let mut allowed = UNPINNED.concat();
    allowed.sort_unstable();
    assert_eq!(loose(include_str!("../Cargo.toml"), include_str!("../../Cargo.toml")), allowed);
}

#[test]
fn a_loose_dependency_is_found() {
    let package = "glam.workspace = true\nlibm = { workspace = true, optional = true }";
    assert_eq!(loose(package, "[workspace.dependencies]\nglam = \"=0.34.4\"\nlibm = \"0.2\""), ["libm"]);
}
