//! The cells that can be seen from a point.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::cell_set::CellSet;
use super::walls::Walls;

/// How often a ray looks where it is, for each cell's shorter side. The rays end as close together.
const STEPS_PER_CELL: f32 = 4.0;
const MAX_RANGE_IN_CELLS: f32 = 128.0;

impl Walls {
    /// The cells of which some part can be seen from `eye`, within `range` map pixels or 128 cells, with the walls that end
    /// the view. Add them to a [`CellSet`] for a fog of war. Its cost grows with the area that is seen.
    pub fn seen_from(&self, eye: Vec2, range: f32) -> CellSet {
        let mut seen = CellSet::default();
        let start = self.cell_at(eye);
        if !eye.is_finite() || range.is_nan() || self.is_wall(start) {
            return seen;
        }
        seen.insert(start);
        let step = self.cells().grid.cell_bounds(start).size().min_element() / STEPS_PER_CELL;
        let steps = (range / step).min(MAX_RANGE_IN_CELLS * STEPS_PER_CELL) as u32;
        // A multiple of four, so that the four sides are treated alike.
        let rays = ((TAU * steps as f32) as u32).next_multiple_of(4);
        for ray in 0..rays {
            let stride = Vec2::from_angle(TAU * ray as f32 / rays as f32) * step;
            let mut last = start;
            for cell in (1..=steps).map(|taken| self.cell_at(eye + stride * taken as f32)) {
                if cell == last {
                    continue;
                }
                if !self.cells().contains(cell) || (!self.is_wall(cell) && !self.has_gap(last, cell)) {
                    break;
                }
                seen.insert(cell);
                if self.is_wall(cell) {
                    break;
                }
                last = cell;
            }
        }
        seen
    }

    /// Whether there is a way between two open cells that touch. Two walls that meet at a corner leave none.
    fn has_gap(&self, from: IVec2, to: IVec2) -> bool {
        let around = self.neighbours(from);
        around.contains(&to) || self.neighbours(to).iter().any(|cell| around.contains(cell))
    }
}
