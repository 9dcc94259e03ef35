//! Where a table's entities are shown between two ticks, found for all its rows at once.

use glam::{Vec2, vec2};

use crate::math::transform::Transform;
use crate::math::{fast_sin_cos_all, lerp_angle};

/// Rows are handled this many at a time, so that a second look at them finds them in the nearest cache.
const CHUNK: usize = 64;

/// A transform as a matrix.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    /// The two columns.
    pub axes: [Vec2; 2],
    pub position: Vec2,
}

/// Gives the matrices that [`Transform::blended_from`] and [`Transform::matrix`] would.
#[inline(always)]
pub(super) fn blend(transforms: &[Transform], previous: &[Transform], alpha: f32, poses: &mut Vec<Pose>) {
    let back = 1.0 - alpha;
    poses.resize(transforms.len(), Pose::default());
    for (poses, (transforms, previous)) in
        poses.chunks_mut(CHUNK).zip(transforms.chunks(CHUNK).zip(previous.chunks(CHUNK)))
    {
        let mut rotation_bits: u32 = 0;
        for (pose, (now, before)) in poses.iter_mut().zip(transforms.iter().zip(previous)) {
            let before = if now.teleported { now } else { before };
            let scale = now.scale + (before.scale - now.scale) * back;
            let position = now.position + (before.position - now.position) * back;
            *pose = Pose { axes: [vec2(scale.x, 0.0), vec2(0.0, scale.y)], position };
            rotation_bits |= now.rotation.to_bits() | before.rotation.to_bits();
        }
        if rotation_bits == 0 {
            continue;
        }
        let [mut angles, mut sines, mut cosines] = [[0.0; CHUNK]; 3];
        for (angle, (now, before)) in angles.iter_mut().zip(transforms.iter().zip(previous)) {
            *angle = if now.teleported { now.rotation } else { lerp_angle(now.rotation, before.rotation, back) };
        }
        fast_sin_cos_all(&angles, &mut sines, &mut cosines);
        for (Pose { axes, .. }, (&sine, &cosine)) in poses.iter_mut().zip(sines.iter().zip(&cosines)) {
            *axes = [vec2(cosine, sine) * axes[0].x, vec2(-sine, cosine) * axes[1].y];
        }
    }
}
