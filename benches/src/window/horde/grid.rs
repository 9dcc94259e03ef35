//! A uniform grid over the arena, filled anew in each tick by a counting sort.

use hecs::Entity;
use phosphor2d::Vec2;
use phosphor2d_demo::horde::rules::ENEMY_RADIUS;

const CELL: f32 = 2.0 * ENEMY_RADIUS;

pub struct Grid {
    side: usize,
    starts: Vec<u32>,
    unsorted: Vec<(usize, Vec2, Entity)>,
    /// By cell.
    pub discs: Vec<(Vec2, Entity)>,
}

impl Grid {
    pub fn new(arena_side: f32) -> Self {
        let side = (arena_side / CELL) as usize + 1;
        Self { side, starts: vec![0; side * side + 1], unsorted: Vec::new(), discs: Vec::new() }
    }

    fn cell(&self, at: Vec2) -> usize {
        let along = |at: f32| ((at * (1.0 / CELL)) as i32).clamp(1, self.side as i32 - 2) as usize;
        along(at.y) * self.side + along(at.x)
    }

    pub fn fill(&mut self, discs: impl Iterator<Item = (Vec2, Entity)>) {
        self.starts.fill(0);
        self.unsorted.clear();
        for (at, entity) in discs {
            let cell = self.cell(at);
            self.starts[cell] += 1;
            self.unsorted.push((cell, at, entity));
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.discs.resize(self.unsorted.len(), (Vec2::ZERO, Entity::DANGLING));
        for &(cell, at, entity) in &self.unsorted {
            self.starts[cell] -= 1;
            self.discs[self.starts[cell] as usize] = (at, entity);
        }
    }

    /// The discs in the nine cells around a point, as three rows.
    #[inline]
    pub fn around(&self, at: Vec2) -> [&[(Vec2, Entity)]; 3] {
        let own = self.cell(at);
        [own - self.side, own, own + self.side]
            .map(|middle| &self.discs[self.starts[middle - 1] as usize..self.starts[middle + 2] as usize])
    }
}
