//! Skips the iterations of a loop that only polls one register.
//!
//! If the core's registers are identical after two reads with no side effect between them, every
//! further iteration repeats that one until the value read changes.

use crate::machine::Machine;

#[derive(Clone, Copy, PartialEq)]
struct Counts {
    cycles: u64,
    instructions: u64,
    side_effects: u64,
}

struct Sample<R> {
    registers: R,
    stable_until: u64,
    counts: Counts,
    /// The cost of the iteration that ended here, if it changed nothing.
    period: Option<Counts>,
}

pub struct PollDetector<R>(Option<Sample<R>>);

impl<R: Clone + PartialEq> PollDetector<R> {
    pub fn new() -> Self {
        Self(None)
    }

    /// Called after an instruction whose read is stable before cycle `stable_until`. Advances
    /// `machine` by whole iterations, to a cycle before both `stable_until` and `cycle_limit`.
    pub fn skip_iterations(
        &mut self,
        registers: &R,
        machine: &mut Machine,
        stable_until: u64,
        cycle_limit: u64,
    ) {
        let previous = self
            .0
            .as_ref()
            .filter(|sample| sample.stable_until == stable_until && sample.registers == *registers);
        let period = previous
            .map(|sample| Counts {
                cycles: machine.cycle - sample.counts.cycles,
                instructions: machine.instruction_count - sample.counts.instructions,
                side_effects: machine.side_effect_count - sample.counts.side_effects,
            })
            // The read itself is the one side effect.
            .filter(|period| period.side_effects == 1 && period.cycles > 0);
        // Two equal periods show that the instruction cache has reached its steady state.
        if let Some(period) = period
            && previous.is_some_and(|sample| sample.period == Some(period))
        {
            let available = stable_until.min(cycle_limit).saturating_sub(machine.cycle + 1);
            let iteration_count = available / period.cycles;
            machine.cycle += iteration_count * period.cycles;
            machine.instruction_count += iteration_count * period.instructions;
            machine.memory.delay_prefetches(iteration_count * period.cycles);
        }
        let counts = Counts {
            cycles: machine.cycle,
            instructions: machine.instruction_count,
            side_effects: machine.side_effect_count,
        };
        self.0 = Some(Sample { registers: registers.clone(), stable_until, counts, period });
    }
}
