//! Mini-batch gradient descent with the Adam optimiser (Kingma and Ba, 2015).

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const BATCH_SIZE: usize = 256;

pub struct AdamOptimizer {
    pub weight_count: usize,
    pub epoch_count: usize,
    /// The initial learning rate. It decays linearly to 0.
    pub learning_rate: f32,
    /// The L2 regularisation coefficient, which bounds the weights of rare features.
    pub l2_penalty: f32,
}

impl AdamOptimizer {
    /// Returns the weights, and the mean loss of the last epoch. `accumulate_gradient` returns one
    /// sample's loss and adds its gradient to the third argument. `clamp_weights` runs after each
    /// step.
    pub fn minimize<S>(
        &self,
        samples: &mut [S],
        mut accumulate_gradient: impl FnMut(&S, &[f32], &mut [f32]) -> f32,
        clamp_weights: impl Fn(&mut [f32]),
    ) -> (Vec<f32>, f64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let [mut weights, mut gradient, mut first_moment, mut second_moment] =
            [(); 4].map(|()| vec![0.0; self.weight_count]);
        let step_count = self.epoch_count * samples.len().div_ceil(BATCH_SIZE);
        let (mut step, mut loss) = (0, 0.0);
        for _ in 0..self.epoch_count {
            samples.shuffle(&mut rng);
            loss = 0.0;
            for batch in samples.chunks(BATCH_SIZE) {
                gradient.fill(0.0);
                loss += batch
                    .iter()
                    .map(|sample| f64::from(accumulate_gradient(sample, &weights, &mut gradient)))
                    .sum::<f64>();
                let learning_rate = self.learning_rate * (1.0 - step as f32 / step_count as f32);
                step += 1;
                let correct_bias = |moment: f32, beta: f32| moment / (1.0 - beta.powf(step as f32));
                for (index, weight) in weights.iter_mut().enumerate() {
                    let derivative =
                        gradient[index] / BATCH_SIZE as f32 + self.l2_penalty * *weight;
                    first_moment[index] += 0.1 * (derivative - first_moment[index]);
                    second_moment[index] +=
                        0.001 * (derivative * derivative - second_moment[index]);
                    *weight -= learning_rate * correct_bias(first_moment[index], 0.9)
                        / (correct_bias(second_moment[index], 0.999).sqrt() + 1e-8);
                }
                clamp_weights(&mut weights);
            }
        }
        (weights, loss / samples.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::AdamOptimizer;

    #[test]
    fn linear_regression_recovers_slope_and_intercept() {
        let mut points: Vec<_> =
            (-50..50).map(|x| x as f32 / 50.0).map(|x| (x, 3.0 * x - 1.0)).collect();
        let optimizer = AdamOptimizer {
            weight_count: 2,
            epoch_count: 500,
            learning_rate: 0.1,
            l2_penalty: 0.0,
        };
        let accumulate_gradient = |&(x, y): &(f32, f32), weights: &[f32], gradient: &mut [f32]| {
            let error = weights[0] * x + weights[1] - y;
            gradient[0] += error * x;
            gradient[1] += error;
            error * error
        };
        let (weights, _) = optimizer.minimize(&mut points, accumulate_gradient, |_| {});
        assert!((weights[0] - 3.0).abs() < 0.01 && (weights[1] + 1.0).abs() < 0.01, "{weights:?}");
    }
}
