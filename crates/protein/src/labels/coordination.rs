//! Coordination number as Kinjo, Horimoto and Nishikawa (2005) define it, with the cut-off that
//! Bacardit et al. (2012) chose.

use crate::ContactMap;
use crate::neighbours::NeighbourGrid;

const CUTOFF_ANGSTROMS: f32 = 10.0;
const SHARPNESS: f32 = 3.0;
const MIN_SEPARATION: usize = 3;
/// A residue farther away would add less than 4e-7.
const REACH_ANGSTROMS: f32 = 15.0;

/// One for each query position; zero where it is unobserved.
pub fn numbers(contact_map: &ContactMap) -> Vec<f32> {
    let grid = NeighbourGrid::new(contact_map.points(), REACH_ANGSTROMS);
    let mut numbers = vec![0.0; contact_map.sequence_length()];
    for (i, point) in contact_map.points() {
        grid.for_each_near(point, |j, towards| {
            if j >= i + MIN_SEPARATION {
                let share = 1.0 / (1.0 + (SHARPNESS * (towards.length() - CUTOFF_ANGSTROMS)).exp());
                numbers[i] += share;
                numbers[j] += share;
            }
        });
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_half_at_the_cutoff_and_skips_chain_neighbours() {
        let along_x = |x| Some([x, 0.0, 0.0]);
        let map = ContactMap::new([along_x(0.0), None, along_x(1.0), along_x(10.0), along_x(2.0)]);
        let expected = [1.5, 0.0, 0.0, 0.5, 1.0];
        for (found, expected) in numbers(&map).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
        }
    }
}
