//! Solves the linear system in each step of the ratings' fit.
//!
//! Its matrix is the Laplacian of the graph whose nodes are bots and whose edges are pairings. The method
//! of conjugate gradients only ever multiplies by it, which takes one pass over the edges. Elimination
//! would take the cube of the number of bots, however few of them have met.

use super::dot;

/// Added to the diagonal, because adding the same amount at every node changes no difference.
const RIDGE: f64 = 1e-8;
/// The share of the residual that may remain. The fit's next step corrects it.
const TOLERANCE: f64 = 1e-3;

/// The matrix whose product with `x` is, at each node `a`, the sum over its edges of `weight * (x[a] - x[b])`.
pub(super) struct Laplacian<'a> {
    pub edges: &'a [[usize; 2]],
    pub weights: Vec<f64>,
}

impl Laplacian<'_> {
    /// An `x` whose product with the matrix is close to `right`, whose terms must add up to zero.
    pub fn solve(&self, right: Vec<f64>) -> Vec<f64> {
        let mut diagonal = vec![RIDGE; right.len()];
        for (&[a, b], weight) in self.edges.iter().zip(&self.weights) {
            diagonal[a] += weight;
            diagonal[b] += weight;
        }
        // Dividing by the diagonal puts bots with few games and with many on one scale.
        let scale = |residual: &[f64]| Vec::from_iter(residual.iter().zip(&diagonal).map(|(r, d)| r / d));
        let largest = |values: &[f64]| values.iter().fold(0.0, |most, value| value.abs().max(most));
        let (mut solution, mut direction, mut residual) = (vec![0.0; right.len()], scale(&right), right);
        let goal = (TOLERANCE * largest(&direction)).max(1e-10);
        let (mut error, mut size) = (largest(&direction), dot(&residual, &direction));
        // Without rounding, one round for each node would give the exact solution.
        for _ in 0..2 * solution.len() {
            if error <= goal {
                break;
            }
            let product = self.times(&direction);
            let length = size / dot(&direction, &product);
            solution.iter_mut().zip(&direction).for_each(|(x, d)| *x += length * d);
            residual.iter_mut().zip(&product).for_each(|(r, p)| *r -= length * p);
            let scaled = scale(&residual);
            let next_size = dot(&residual, &scaled);
            direction.iter_mut().zip(&scaled).for_each(|(d, s)| *d = s + next_size / size * *d);
            (error, size) = (largest(&scaled), next_size);
        }
        solution
    }

    fn times(&self, x: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> = x.iter().map(|value| RIDGE * value).collect();
        for (&[a, b], weight) in self.edges.iter().zip(&self.weights) {
            let term = weight * (x[a] - x[b]);
            product[a] += term;
            product[b] -= term;
        }
        product
    }
}
