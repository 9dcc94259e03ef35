//! The way to the nearest of some goals from everywhere around them.

use std::collections::VecDeque;
use std::fmt;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::walls::Walls;

/// One search that any number of walkers share, from [`Walls::field`].
///
/// ```
/// # use phosphor2d::prelude::*;
/// # #[derive(Clone, Debug)] struct Hero;
/// fn chase(cx: &mut Context) -> Result {
///     let heroes = cx.world.read::<&Transform>().with::<Hero>().map(|hero| hero.position);
///     let field = cx.map("floor")?.walls("walls")?.field(heroes, 20);
///     for (at, mut body) in cx.world.query::<(&Transform, &mut Body)>().without::<Hero>() {
///         body.velocity = field.direction(at.position) * 40.0;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct FlowField {
    walls: Walls,
    goals: Vec<Vec2>,
    steps: FxHashMap<IVec2, u32>,
}

impl Walls {
    /// Finds the way to the nearest of these points from every cell that is at most `reach` steps from one. Its cost
    /// grows with the number of those cells. A goal that is in a wall is left out.
    pub fn field(&self, goals: impl IntoIterator<Item = Vec2>, reach: u32) -> FlowField {
        let is_open = |goal: &Vec2| goal.is_finite() && !self.is_wall(self.cell_at(*goal));
        let goals: Vec<Vec2> = goals.into_iter().filter(is_open).collect();
        let mut edge: VecDeque<(IVec2, u32)> = goals.iter().map(|&goal| (self.cell_at(goal), 0)).collect();
        let mut steps: FxHashMap<IVec2, u32> = edge.iter().copied().collect();
        while let Some((cell, taken)) = edge.pop_front().filter(|&(_, taken)| taken < reach) {
            for next in self.neighbours(cell) {
                steps.entry(next).or_insert_with(|| edge.push_back_mut((next, taken + 1)).1);
            }
        }
        FlowField { walls: self.clone(), goals, steps }
    }
}

impl FlowField {
    /// How many cells a point is from the nearest goal, by their sides. There is none if it is out of reach.
    pub fn steps(&self, point: Vec2) -> Option<u32> {
        self.steps.get(&self.walls.cell_at(point)).copied().filter(|_| point.is_finite())
    }

    /// The unit direction in which to go from a point, or zero if it is out of reach. It goes diagonally where that
    /// cuts no corner.
    pub fn direction(&self, point: Vec2) -> Vec2 {
        let Some(steps) = self.steps(point) else { return Vec2::ZERO };
        let cell = self.walls.cell_at(point);
        let target = match self.downhill(cell, steps)[..] {
            [] => self.goals.iter().copied().find(|&goal| self.walls.cell_at(goal) == cell).unwrap_or(point),
            [only] => self.walls.center(only),
            [one, other, ..] => {
                // A cell beyond both can be made for directly, since the way passes between two that are open.
                let beyond_other = self.downhill(other, steps - 1);
                let shared = self.downhill(one, steps - 1).into_iter().find(|beyond| beyond_other.contains(beyond));
                self.walls.center(shared.unwrap_or(one))
            }
        };
        (target - point).normalize_or_zero()
    }

    /// The neighbours that are nearer to a goal than `cell`, which is `steps` away.
    fn downhill(&self, cell: IVec2, steps: u32) -> Vec<IVec2> {
        let mut neighbours = self.walls.neighbours(cell);
        neighbours.retain(|next| self.steps.get(next).is_some_and(|&its| its < steps));
        neighbours
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField({} cells around {:?})", self.steps.len(), self.goals)
    }
}
