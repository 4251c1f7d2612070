//! Key contacts with bounce.

use std::rc::Rc;

use super::{SimulationContext, noise::Noise};

/// One edge in this many bounces on the next tick. Real bounce lasts a few milliseconds.
const EDGES_PER_BOUNCE: i32 = 4;

/// The contact under one key.
#[derive(Debug)]
pub struct KeyContact {
    context: Rc<SimulationContext>,
    key: usize,
    bounce: Noise,
}

impl KeyContact {
    /// Creates the contact of the key with index `key`. Key `a` is 0.
    pub fn new(context: &Rc<SimulationContext>, key: usize) -> Self {
        Self {
            context: context.clone(),
            key,
            bounce: context.derive_noise("bounce").at(key as i64),
        }
    }

    /// Whether the contact is closed. It may have the opposite state on the tick after an edge.
    pub fn is_closed(&self) -> bool {
        let world = self.context.world();
        let key = world.keys[self.key];
        let bounces = key.edge == Some(world.tick.wrapping_sub(1))
            && self.bounce.at(world.tick).sample_below(EDGES_PER_BOUNCE) == 0;
        key.is_down != bounces
    }
}
