//! Triangles whose corners have their own colours: gradients, and smooth edges.

use glam::{Affine2, Vec2};

use crate::frame::quad::Quad;

/// The square of how far a sharp corner's fringe can reach, in half pixels.
const MITER_LIMIT_SQUARED: f32 = 9.0;

/// One shape's triangles. Its room is kept from shape to shape.
#[derive(Debug, Default)]
pub(crate) struct Mesh {
    triangles: Vec<[Vec2; 3]>,
    /// The sides of the triangles, each with its triangle to the side of its `perp`.
    sides: Vec<[Vec2; 2]>,
    /// The corners of the border, each with the sum of the outward normals there, in pixels.
    normals: Vec<(u64, Vec2)>,
}

/// Equal corners have equal keys.
fn key(corner: Vec2) -> u64 {
    bytemuck::cast(corner + 0.0)
}

impl Mesh {
    pub fn clear(&mut self) {
        self.triangles.clear();
    }

    pub fn add(&mut self, [a, b, c]: [Vec2; 3]) {
        match (b - a).perp_dot(c - a) {
            0.0 => {}
            area => self.triangles.push(if area > 0.0 { [a, b, c] } else { [a, c, b] }),
        }
    }

    /// Gives the triangles through `matrix`, with each corner's tint.
    pub fn draw(&self, matrix: Affine2, tint: impl Fn(Vec2) -> [u8; 4], push: impl FnMut(Quad)) {
        let quad = |corners: &[Vec2; 3]| {
            Quad::shaded_triangle(corners.map(|corner| matrix.transform_point2(corner)), corners.map(&tint))
        };
        self.triangles.iter().map(quad).for_each(push);
    }

    /// The same, with a border that fades out over one pixel. `shown` leads from the triangles' space to pixels.
    pub fn draw_smooth(
        &mut self,
        matrix: Affine2,
        shown: Affine2,
        tint: impl Fn(Vec2) -> [u8; 4],
        mut push: impl FnMut(Quad),
    ) {
        self.find_border(shown);
        let from_pixels = shown.matrix2.inverse();
        // Half of the fade is inside the true border and half outside, so the shape keeps its size.
        let moved = |corner: Vec2, pixels: f32| {
            let found = self.normals.binary_search_by_key(&key(corner), |&(key, _)| key);
            let sum = found.map_or(Vec2::ZERO, |index| self.normals[index].1);
            let miter = sum * (2.0 / sum.length_squared().max(4.0 / MITER_LIMIT_SQUARED));
            matrix.transform_point2(corner + from_pixels * miter * pixels)
        };
        for corners in &self.triangles {
            push(Quad::shaded_triangle(corners.map(|corner| moved(corner, -0.5)), corners.map(&tint)));
        }
        for &[a, b] in &self.sides {
            let (inner, outer) = ([moved(a, -0.5), moved(b, -0.5)], [moved(a, 0.5), moved(b, 0.5)]);
            push(Quad::shaded_triangle([inner[0], inner[1], outer[0]], [tint(a), tint(b), [0; 4]]));
            push(Quad::shaded_triangle([outer[0], inner[1], outer[1]], [[0; 4], tint(b), [0; 4]]));
        }
    }

    /// Leaves in `sides` those that no other triangle shares.
    fn find_border(&mut self, shown: Affine2) {
        let Self { triangles, sides, normals } = self;
        let ends = |&[a, b]: &[Vec2; 2]| (key(a).min(key(b)), key(a).max(key(b)));
        sides.clear();
        sides.extend(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        sides.sort_unstable_by_key(ends);
        let (mut kept, mut index) = (0, 0);
        while let Some(&side) = sides.get(index) {
            let equals = sides[index..].iter().take_while(|other| ends(other) == ends(&side)).count();
            sides[kept] = side;
            kept += usize::from(equals == 1);
            index += equals;
        }
        sides.truncate(kept);

        let outwards = -shown.matrix2.determinant().signum();
        normals.clear();
        for &[a, b] in &*sides {
            let normal = (shown.matrix2 * (b - a)).perp().normalize_or_zero() * outwards;
            normals.extend([(key(a), normal), (key(b), normal)]);
        }
        // The normals break ties, so that a sum of more than two is made in one order everywhere.
        normals.sort_unstable_by_key(|&(corner, normal)| (corner, key(normal)));
        normals.dedup_by(|next, first| (next.0 == first.0).then(|| first.1 += next.1).is_some());
    }
}
