//! The components that every side stores.

use phosphor2d::{Vec2, vec2};

/// Seconds per pass. With [`VELOCITY`] it gives steps that `f32` adds exactly.
pub const DT: f32 = 1.0 / 64.0;
/// Every moving entity's, in units per second.
pub const VELOCITY: Vec2 = vec2(64.0, 128.0);

macro_rules! components {
    ($($definition:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default)]
        #[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
        $definition
    )*};
}

components! {
    pub struct Position(pub Vec2);
    pub struct Velocity(pub Vec2);
    pub struct Health { _points: u32 }
    pub struct Look { _tint: [f32; 4] }
    pub struct Shield { _strength: u32 }
    /// Tells apart the kinds of a mixed world.
    pub struct Kind<const N: usize> { _data: u32 }
}

/// Entity `number` starts here, so a checksum can tell entities apart.
#[inline]
pub fn start(number: usize) -> Position {
    Position(vec2(number as f32, 0.0))
}

/// The four components of a uniform world.
#[inline]
pub fn uniform(number: usize) -> (Position, Velocity, Health, Look) {
    (start(number), Velocity(VELOCITY), Health { _points: 100 }, Look { _tint: [1.0; 4] })
}

/// Calls `$world.spawn` with one of eight kinds in turn, and then `$method`, if any. Even numbers move.
macro_rules! spawn_mixed {
    ($world:expr, $number:expr $(, $method:ident)?) => {{
        use $crate::ecs::components::{Kind, uniform};
        let (position, velocity, health, look) = uniform($number);
        match $number % 8 {
            0 => $world.spawn((position, velocity, Kind::<0>::default()))$(.$method())?,
            1 => $world.spawn((position, look, Kind::<1>::default()))$(.$method())?,
            2 => $world.spawn((position, velocity, look, Kind::<2>::default()))$(.$method())?,
            3 => $world.spawn((position, health, Kind::<3>::default()))$(.$method())?,
            4 => $world.spawn((position, velocity, health, Kind::<4>::default()))$(.$method())?,
            5 => $world.spawn((position, health, look, Kind::<5>::default()))$(.$method())?,
            6 => $world.spawn((position, velocity, health, look, Kind::<6>::default()))$(.$method())?,
            _ => $world.spawn((position, Kind::<7>::default()))$(.$method())?,
        }
    }};
}
pub(super) use spawn_mixed;
