//! Dig through a generated cave. The arrows move you, into rock too. F3 opens the overlay, in which F5 rewinds.

use phosphor2d::collision::Character;
use phosphor2d::map::{Terrain, Tileset};
use phosphor2d::prelude::*;
use phosphor2d::{Light, Occluder};

const TILE: UVec2 = uvec2(16, 16);
const CELLS: UVec2 = uvec2(60, 40);

#[derive(Clone, Debug)]
struct Cave {
    rock: Terrain,
}

impl Scene for Cave {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        let tiles = Tileset::new(cx.assets, "examples/rock.png", TILE)?;
        let mut map = TileMap::new(CELLS, TILE)?.with_tileset(tiles).with_layer("walls");
        for index in 0..CELLS.element_product() {
            map.paint("walls", uvec2(index % CELLS.x, index / CELLS.x).as_ivec2(), &self.rock)?;
        }
        // A drunkard's walk from the middle makes the tunnels.
        let start = (CELLS / 2).as_ivec2();
        let mut cell = start;
        for _ in 0..1500 {
            map.erase("walls", cell, &self.rock)?;
            let step = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][cx.rng.range(0..4_usize)];
            cell = (cell + step).clamp(IVec2::ONE, CELLS.as_ivec2() - 2);
        }

        cx.world.spawn((
            Transform::IDENTITY,
            MapView::new("cave"),
            MapColliders::new("cave", "walls"),
            Occluder::new(),
        ));
        cx.world.spawn((Light::ambient(Color::hex(0x38384c)),));
        let miner = cx.world.spawn((
            Transform::at(map.cell_center(start)),
            Shape::circle(6.0, Color::WHITE),
            Light::point(Color::hex(0xffd9a0), 150.0).intensity(1.5),
            Collider::circle(6.0),
            Body::default(),
            Character::top_down().corner_nudge(5.0),
        ));
        cx.camera.follow(miner);
        cx.camera.bounds = Some(map.bounds());
        cx.set_map("cave", map)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let way = cx.input.vector("x", "y");
        let mut map = cx.map_mut("cave")?;
        for (at, mut body) in cx.world.query::<(&Transform, &mut Body)>() {
            body.velocity = way * 60.0;
            let ahead = map.cell_at(at.position + way * 9.0);
            let is_rim = !map.contains(ahead - 1) || !map.contains(ahead + 1);
            if !is_rim && cx.time.tick().is_multiple_of(10) {
                map.erase("walls", ahead, &self.rock)?;
            }
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x6b5a4e));
    }
}

fn game(_: &Args) -> Result<Engine> {
    let config = Config::new("Digging", 400, 225).window_size(1200, 675).overlay(true);
    Ok(Engine::new(config, Cave { rock: Terrain::sides("examples/rock.png", 0) }))
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(game, phosphor2d_demo::BACKENDS)
}

#[cfg(test)]
mod tests {
    use phosphor2d::testing::Harness;

    use super::*;

    #[test]
    fn the_miner_digs_to_the_rim_and_a_rewind_brings_the_rock_back() {
        let mut play = Harness::new(game);
        let rock = |play: &mut Harness| play.with_context(|cx| cx.map("cave")).unwrap().tiles("walls").count();
        let before = play.keep_history().step(1).screenshot();
        play.hold(Key::Right).step(900).assert_deterministic();
        assert!(play.get::<Transform>(play.entity::<Body>()).position.x > 920.0);
        let dug = rock(&mut play);
        assert!(play.seek(1).screenshot() == before && rock(&mut play) > dug);
    }
}
