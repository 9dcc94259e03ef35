//! x
pub mod scenes;
use phosphor2d::prelude::*;
use phosphor2d::{Flag, Launcher};
/// x
pub fn launcher() -> Launcher {
    Launcher::new().flag(Flag::value("scene", "S", "")).flag(Flag::value("sprites", "S", ""))
}
/// x
pub fn game(args: &Args) -> Result<Engine> {
    let c = Config::new("phosphor2d", 640, 360);
    Ok(match args.get("scene") {
        Some("stress") => Engine::new(c, scenes::stress::Stress::new(args.parse("sprites")?.unwrap_or(10000))),
        Some("circle") => Engine::new(c, scenes::circle::Circle),
        _ => Engine::new(c, scenes::testcard::TestCard),
    })
}
