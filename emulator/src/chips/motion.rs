//! Conversion of the board's pose to motion sensor samples.

use tiltcade_firmware::spec::Mounting;

use super::{SimulationContext, noise::Noise};

/// Transforms `vector` from screen axes to the axes of a sensor with the given `mounting`.
pub(super) fn transform_to_chip_axes(mounting: Mounting, vector: [i64; 3]) -> [i64; 3] {
    let mut sensed = [0; 3];
    for (axis, value) in mounting.0.into_iter().zip(vector) {
        sensed[axis.index()] = if axis.is_negated() { -value } else { value };
    }
    sensed
}

/// Clips a measurement to a 16-bit register pair.
pub(super) fn saturate(counts: i64) -> i16 {
    counts.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// An accelerometer's proof mass, with offset and noise. Accelerations are in micro-g.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProofMass {
    mounting: Mounting,
    offset: [i32; 3],
    noise: Noise,
    noise_per_root_hertz: i32,
}

impl ProofMass {
    pub fn new(
        context: &SimulationContext,
        mounting: Mounting,
        max_offset: [i32; 3],
        noise_per_root_hertz: i32,
    ) -> Self {
        let unit = context.derive_noise("accelerometer offset");
        let offset = [0, 1, 2].map(|axis| unit.at(axis as i64).sample_symmetric(max_offset[axis]));
        Self {
            mounting,
            offset,
            noise: context.derive_noise("accelerometer"),
            noise_per_root_hertz,
        }
    }

    /// Returns this tick's sample, in counts.
    pub fn sample(
        &self,
        context: &SimulationContext,
        counts_per_g: i64,
        bandwidth_hertz: i32,
    ) -> [i16; 3] {
        let world = context.world();
        // Unlike std's sine, libm's gives the same result on every platform.
        let sine_cosine = |angle: i32| libm::sincos((f64::from(angle) / 100.0).to_radians());
        let ((sin_x, cos_x), (sin_y, cos_y)) =
            (sine_cosine(world.pose.x), sine_cosine(world.pose.y));
        let gravity = [sin_x, cos_x * sin_y, cos_x * cos_y].map(|part| (part * 1e6) as i64);
        let force = transform_to_chip_axes(self.mounting, gravity);
        let deviation = self.noise_per_root_hertz * (100 * bandwidth_hertz).isqrt() / 10;
        let noise = self.noise.at(world.tick);
        [0, 1, 2].map(|axis| {
            let error = self.offset[axis] + noise.at(axis as i64).sample_normal(deviation);
            saturate((force[axis] + i64::from(error)) * counts_per_g / 1_000_000)
        })
    }
}
