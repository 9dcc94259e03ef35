//! A hunter finds its way to you through a maze, with the `pathfinding` crate. The arrows move you, and what you have not
//! seen yet is dark.

use pathfinding::prelude::bfs;
use phosphor2d::collision::Character;
use phosphor2d::map::CellSet;
use phosphor2d::prelude::*;

const MAP: &str = "maze/maze.tmx";

#[derive(Clone, Debug)]
struct Prey;

#[derive(Clone, Debug)]
struct Hunter;

#[derive(Clone, Debug, Default)]
struct Maze {
    explored: CellSet,
}

impl Scene for Maze {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        cx.assets.load(MAP)?;
        cx.world.spawn((Transform::IDENTITY, MapView::new(MAP), MapColliders::new(MAP, "walls")));
        let mut spawn = |x: f32, y: f32, color: Color| {
            let rules = Character::top_down().corner_nudge(5.0);
            cx.world.spawn((
                Transform::xy(x, y),
                Shape::circle(6.0, color),
                Collider::circle(6.0),
                Body::default(),
                rules,
            ))
        };
        let prey = spawn(24.0, 24.0, Color::CYAN);
        let hunter = spawn(376.0, 216.0, Color::RED);
        cx.world.insert(prey, Prey);
        cx.world.insert(hunter, Hunter);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut body in cx.world.query::<&mut Body>().with::<Prey>() {
            body.velocity = cx.input.vector("x", "y") * 70.0;
        }
        let walls = cx.assets.map(MAP)?.walls("walls")?;
        let prey = cx.world.require::<Transform>(cx.world.entity::<Prey>()?)?.position;
        self.explored.extend(walls.seen_from(prey, 96.0).iter());
        let goal = walls.cell_at(prey);
        for (hunter, mut body) in cx.world.query::<(&Transform, &mut Body)>().with::<Hunter>() {
            let path = bfs(&walls.cell_at(hunter.position), |&cell| walls.neighbours(cell), |&cell| cell == goal);
            let next = path.and_then(|path| path.get(1).copied()).map_or(prey, |cell| walls.center(cell));
            body.velocity = (next - hunter.position).normalize_or_zero() * 55.0;
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        let Ok(map) = canvas.assets().map(MAP) else { return };
        let all = math::cells(IVec2::ZERO, map.size_in_tiles().as_ivec2() - 1);
        for cell in all.filter(|&cell| !self.explored.contains(cell)) {
            canvas.draw(&Shape::area(map.cell_bounds(cell), Color::BLACK.faded(0.8)).z(1), Vec2::ZERO);
        }
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Maze", 400, 240).window_size(1200, 720), Maze::default())),
        phosphor2d_demo::BACKENDS,
    )
}
