//! What a generated player does, and how a failing play-through is made as simple as it can be.

/// One thing that the player does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    /// The ticks since the previous move began. Moves overlap, as fingers do.
    pub wait: u64,
    pub action: usize,
    pub held_ticks: u64,
    pub point: (u16, u16),
}

/// Shrinking ends with what it has after this many play-throughs.
const MAX_RUNS: u32 = 2000;

/// Each number of a move, as what reads it and what sets it. The least of each is 0.
type Field = (fn(&Move) -> u64, fn(&mut Move, u64));
const FIELDS: [Field; 5] = [
    (|step| step.wait, |step, value| step.wait = value),
    (|step| step.held_ticks - 1, |step, value| step.held_ticks = value + 1),
    (|step| step.action as u64, |step, value| step.action = value as usize),
    (|step| step.point.0.into(), |step, value| step.point.0 = value as u16),
    (|step| step.point.1.into(), |step, value| step.point.1 = value as u16),
];

/// `fails` plays some moves, and says how many ticks into them the game broke, if it did.
pub(super) fn shrink(moves: Vec<Move>, fails: impl FnMut(&[Move]) -> Option<u64>) -> Vec<Move> {
    let mut shrinker = Shrinker { best: moves.clone(), fails, runs: 0 };
    shrinker.attempt(moves);
    loop {
        let before = shrinker.best.clone();
        shrinker.drop_moves();
        shrinker.lower_numbers();
        if shrinker.best == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    best: Vec<Move>,
    fails: F,
    runs: u32,
}

impl<F: FnMut(&[Move]) -> Option<u64>> Shrinker<F> {
    /// Takes `moves` for the best if they fail, less those that would begin after the failure.
    fn attempt(&mut self, mut moves: Vec<Move>) -> bool {
        self.runs += 1;
        let Some(ticks) = (self.runs <= MAX_RUNS).then(|| (self.fails)(&moves)).flatten() else { return false };
        let mut start = 0;
        moves.retain(|step| {
            start += step.wait;
            start <= ticks
        });
        self.best = moves;
        true
    }

    /// Long stretches first, since each play-through is slow and most moves have nothing to do with the failure.
    fn drop_moves(&mut self) {
        let mut length = self.best.len();
        while length > 0 {
            let mut end = self.best.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                let mut sooner = self.best.clone();
                let wait: u64 = sooner.drain(start..end).map(|step| step.wait).sum();
                let mut on_time = sooner.clone();
                if let Some(next) = on_time.get_mut(start) {
                    next.wait += wait;
                }
                let differs = on_time != sooner;
                _ = self.attempt(sooner) || (differs && self.attempt(on_time));
                end = start.min(self.best.len());
            }
            length = (length / 2).min(self.best.len());
        }
    }

    fn lower_numbers(&mut self) {
        for index in 0..self.best.len() {
            for (get, set) in FIELDS {
                // The least is tried first, and then the gap between what passes and what fails is halved.
                let mut least = 0;
                while let Some(now) = self.best.get(index).map(get).filter(|&now| least < now) {
                    let value = if least == 0 { 0 } else { least.midpoint(now) };
                    let mut moves = self.best.clone();
                    set(&mut moves[index], value);
                    if !self.attempt(moves) {
                        least = value + 1;
                    }
                }
            }
        }
    }
}
