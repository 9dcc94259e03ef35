//! How time and memory grow from n things to ten times as many.

mod collision;
mod content;
mod drawing;
mod ecs;
mod heap;

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use phosphor2d::prelude::*;

pub use self::heap::Counting;
use crate::swarm::config;
use crate::timed;

/// The most that ten times the work may cost.
pub const TIME_LIMIT: f64 = 20.0;
/// The same for memory.
pub const MEMORY_LIMIT: f64 = 11.0;
/// Odd, so that the median is a round that really ran.
const ROUNDS: usize = 11;

/// Where things are, or in what order they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Side by side, or in their order.
    Bunched,
    /// Far apart, or shuffled.
    Scattered,
    /// All on one line, or backwards.
    Degenerate,
}

const EVERY_LAYOUT: &[Layout] = &[Layout::Bunched, Layout::Scattered, Layout::Degenerate];
/// For work that has no places and no order.
const ONE_LAYOUT: &[Layout] = &[Layout::Bunched];

impl Layout {
    /// The places of things that are 8 wide. Each has as many neighbours whatever their number.
    fn places(self, count: usize) -> Vec<Vec2> {
        let across = count.isqrt();
        let mut rng = Rng::new(1);
        let place = |number: usize| match self {
            Self::Bunched => vec2((number % across) as f32, (number / across) as f32) * 7.5,
            Self::Scattered => rng.point_in(Rect::from_corner(Vec2::ZERO, Vec2::splat(across as f32 * 200.0))),
            Self::Degenerate => vec2(0.0, number as f32 * 7.5),
        };
        (0..count).map(place).collect()
    }

    fn order<T>(self, mut things: Vec<T>) -> Vec<T> {
        match self {
            Self::Bunched => {}
            Self::Scattered => Rng::new(1).shuffle(&mut things),
            Self::Degenerate => things.reverse(),
        }
        things
    }
}

/// Sets up some number of things, and returns the time of the operation on them. It panics unless that was done.
type Run = fn(usize, Layout) -> Duration;
/// A name, the smaller number, and the layouts.
type Operation = (&'static str, usize, &'static [Layout], Run);

/// One operation in one layout.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What the filter and the report call it.
    pub name: &'static str,
    /// The smaller number of things.
    pub count: usize,
    /// How they lie.
    pub layout: Layout,
    run: Run,
}

/// One row's result.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// What was run.
    pub row: Row,
    /// The time for each thing at the larger number, in nanoseconds.
    pub ns: f64,
    /// How many times the time the larger number takes.
    pub time: f64,
    /// The same for the most memory that is held, the things' own included.
    pub memory: f64,
}

/// Every row, in the order that they are reported.
pub fn rows() -> Vec<Row> {
    let operations = [ecs::OPERATIONS, collision::OPERATIONS, drawing::OPERATIONS, content::OPERATIONS].concat();
    let in_layouts =
        |(name, count, layouts, run): Operation| layouts.iter().map(move |&layout| Row { name, count, layout, run });
    operations.into_iter().flat_map(in_layouts).collect()
}

impl Row {
    /// Runs both numbers in turn. It needs [`Counting`] as the allocator.
    pub fn measure(self) -> Growth {
        // After this glibc keeps large blocks as it does small ones, so that both numbers are spared page faults.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
        let counts = [self.count, 10 * self.count];
        let rounds: Vec<[Duration; 2]> =
            (0..ROUNDS).map(|_| counts.map(|count| (self.run)(count, self.layout))).collect();
        let [small, large] = [0, 1].map(|side| {
            let mut times: Vec<Duration> = rounds.iter().map(|round| round[side]).collect();
            times.sort_unstable();
            times[ROUNDS / 2].as_secs_f64()
        });
        // A list's room doubles, so at one size the ratio would be 8 or 16 by luck. Three sizes, a third of a
        // doubling apart, even that out.
        let [less, more] = counts.map(|count| {
            let peak = |share: usize| heap::peak_bytes(|| _ = (self.run)(count * share / 1000, self.layout));
            [1000, 794, 630].map(peak).iter().sum::<usize>() as f64
        });
        Growth { row: self, ns: large * 1e9 / counts[1] as f64, time: large / small, memory: more / less }
    }
}

/// A scene that is made of closures.
#[derive(Clone)]
struct Sketch {
    init: Rc<dyn Fn(&mut Context)>,
    update: Rc<dyn Fn(&mut Context)>,
    render: Rc<dyn Fn(&mut Canvas)>,
}

impl Sketch {
    fn new(init: impl Fn(&mut Context) + 'static) -> Self {
        Self { init: Rc::new(init), update: Rc::new(|_| {}), render: Rc::new(|_| {}) }
    }

    /// With something spawned at each place.
    fn with_each(places: Vec<Vec2>, spawn: impl Fn(&mut Context, usize, Transform) + 'static) -> Self {
        Self::new(move |cx| places.iter().enumerate().for_each(|(number, &at)| spawn(cx, number, Transform::at(at))))
    }

    fn updating(self, update: impl Fn(&mut Context) + 'static) -> Self {
        Self { update: Rc::new(update), ..self }
    }

    /// An engine that has run one tick.
    fn start(self) -> Engine {
        let mut engine = Engine::new(config(), self);
        engine.tick().expect("the scene starts");
        engine
    }
}

impl Scene for Sketch {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("dot", Image::new(8, 8, Color::WHITE));
        (self.init)(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        (self.update)(cx);
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        (self.render)(canvas);
    }
}

impl fmt::Debug for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sketch")
    }
}

/// The time of a few ticks, in which nothing may be skipped.
fn ticks(engine: &mut Engine) -> Duration {
    let time = timed(|| (0..3).for_each(|_| engine.tick().expect("the tick runs")));
    assert_eq!(engine.diagnostics().messages(), [""; 0]);
    time
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_passes_its_checks() {
        for row in rows() {
            assert!((row.run)(row.count / 10, row.layout) > Duration::ZERO, "{row:?}");
        }
    }
}
