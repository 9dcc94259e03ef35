//! How a table's entities are shown between two ticks: what [`Transform::blended_from`] and [`Transform::matrix`]
//! would give, four numbers at a time.

use glam::{Vec4, vec4};

use crate::math::transform::Transform;
use crate::math::{fast_sin_cos_all, lerp_angle};

/// Rows are turned this many at a time, so that a second look at them finds them in the nearest cache.
pub(super) const CHUNK: usize = 64;
const UNTURNED: [Vec4; CHUNK] = [vec4(1.0, 0.0, 0.0, 1.0); CHUNK];

/// The position in x and y, and the scale in z and w.
#[inline(always)]
pub(super) fn position_and_scale(now: &Transform, before: &Transform, alpha: f32) -> Vec4 {
    let before = if now.teleported { now } else { before };
    let [to, from] = [Vec4::from((now.position, now.scale)), Vec4::from((before.position, before.scale))];
    to + (from - to) * (1.0 - alpha)
}

/// The two columns of each rotation.
#[inline(always)]
pub(super) fn turns<'a>(
    transforms: &[Transform],
    previous: &[Transform],
    alpha: f32,
    room: &'a mut [Vec4; CHUNK],
) -> &'a [Vec4; CHUNK] {
    let rows = transforms.iter().zip(previous);
    if rows.clone().fold(0, |bits, (now, before)| bits | now.rotation.to_bits() | before.rotation.to_bits()) == 0 {
        return &UNTURNED;
    }
    let [mut angles, mut sines, mut cosines] = [[0.0; CHUNK]; 3];
    for (angle, (now, before)) in angles.iter_mut().zip(rows) {
        *angle = if now.teleported { now.rotation } else { lerp_angle(now.rotation, before.rotation, 1.0 - alpha) };
    }
    fast_sin_cos_all(&angles, &mut sines, &mut cosines);
    for (turn, (&sine, &cosine)) in room.iter_mut().zip(sines.iter().zip(&cosines)) {
        *turn = vec4(cosine, sine, -sine, cosine);
    }
    room
}
