//! Level geometry of any shape.

use glam::Vec2;

use crate::collision::polygon::{self, Fault};
use crate::math::rect::Rect;

/// A polygon or a chain of segments, for [`StaticColliders::from_outlines`](crate::collision::StaticColliders::from_outlines).
/// It can have 16,384 points.
///
/// ```
/// # use phosphor2d::{collision::{Outline, StaticColliders}, prelude::*};
/// let hill = Outline::polygon([vec2(0.0, 100.0), vec2(80.0, 60.0), vec2(120.0, 90.0), vec2(200.0, 40.0), vec2(200.0, 120.0)]);
/// let ramp = Outline::chain([vec2(20.0, 50.0), vec2(60.0, 20.0), vec2(90.0, 20.0)]).one_way();
/// World::new().spawn((Transform::IDENTITY, StaticColliders::from_outlines([hill, ramp])));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its points, in order.
    pub points: Vec<Vec2>,
    /// Whether it is a filled polygon, not a chain.
    pub filled: bool,
    /// Whether it blocks only bodies that come down on it from above.
    pub one_way: bool,
    /// The layers that it is on, one bit each. The default is 1.
    pub layer: u32,
}

impl Outline {
    /// A filled polygon, convex or concave, whose corners go round either way. It must not cross itself.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self { filled: true, ..Self::chain(corners) }
    }

    /// A line through these points, with no thickness.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), filled: false, one_way: false, layer: 1 }
    }

    /// A filled rectangle.
    pub fn rect(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, min.with_x(max.x), max, max.with_x(min.x)])
    }

    /// As a platform that bodies can jump up through.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// On the layers whose bits are set.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        Rect::around(&self.points)
    }

    /// Why it cannot collide, if it cannot.
    pub(crate) fn problem(&self) -> Option<String> {
        self.checked().err().map(|fault| fault.to_string())
    }

    /// Gives the corners of each convex piece: two, for a segment of a chain.
    pub(in crate::collision) fn split(&self, piece: impl FnMut(&[Vec2])) -> Result<(), Fault> {
        let points = self.checked()?;
        if self.filled {
            polygon::split(&points, piece)
        } else {
            points.windows(2).for_each(piece)
        }
        Ok(())
    }

    fn checked(&self) -> Result<Vec<Vec2>, Fault> {
        if self.filled { polygon::checked(&self.points) } else { polygon::distinct(&self.points, 2) }
    }
}

crate::state_hash!(Outline { points, filled, one_way, layer });
