//! A symmetric, positive definite matrix as the product of a lower triangle and its transpose.
//!
//! The search for the best bot draws from a normal distribution, which takes this triangle. The ratings' fit only
//! solves, a thousand times over, which is far cheaper [without it](super::laplacian).

use super::dot;

/// The triangle, by rows.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Only the lower triangle of `matrix` is read.
    pub fn new(matrix: &[Vec<f64>]) -> Self {
        let mut rows = Self(Vec::with_capacity(matrix.len()));
        for (index, given) in matrix.iter().enumerate() {
            let mut row = rows.forward(given[..index].to_vec());
            row.push((given[index] - dot(&row, &row)).max(1e-12).sqrt());
            rows.0.push(row);
        }
        rows
    }

    /// The `x` whose product with the triangle is `right`.
    pub fn forward(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            right[index] = (right[index] - dot(&row[..index], &right)) / row[index];
        }
        right
    }

    /// The diagonal of the matrix's inverse.
    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let size = self.0.len();
        let columns = (0..size).map(|at| self.forward((0..size).map(|row| f64::from(row == at)).collect()));
        columns.map(|column| dot(&column, &column)).collect()
    }

    /// The `x` whose product with the triangle's transpose is `right`.
    /// Standard normal noise becomes noise whose covariance is the matrix's inverse.
    pub fn backward(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate().rev() {
            let solved = right[index] / row[index];
            right[index] = solved;
            right[..index].iter_mut().zip(row).for_each(|(value, factor)| *value -= solved * factor);
        }
        right
    }
}
