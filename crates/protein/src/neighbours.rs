//! Finds the points near a place without looking at all of them.

use glam::Vec3;

/// Cells along each axis. Space wraps around, so a stray atom far away costs no memory; points
/// that share a cell only through the wrap fail the distance test.
const CELLS_PER_AXIS: usize = 16;

pub struct NeighbourGrid {
    reach: f32,
    /// Where each cell's points start in `points`, and where the last cell's end.
    cell_starts: Vec<usize>,
    points: Vec<(usize, Vec3)>,
}

impl NeighbourGrid {
    /// Takes points with the index by which the caller knows each.
    pub fn new(points: impl Iterator<Item = (usize, Vec3)>, reach: f32) -> Self {
        let cell = |point: Vec3| {
            let [x, y, z] = cell_coordinates(point, reach);
            cell_index(x, y, z)
        };
        let mut points: Vec<_> = points.collect();
        points.sort_by_cached_key(|&(_, point)| cell(point));
        let mut cell_starts = vec![0; CELLS_PER_AXIS.pow(3) + 1];
        for &(_, point) in &points {
            cell_starts[cell(point) + 1] += 1;
        }
        for cell in 1..cell_starts.len() {
            cell_starts[cell] += cell_starts[cell - 1];
        }
        Self { reach, cell_starts, points }
    }

    /// Calls `visit` with the index of each point within reach of `centre`, and the vector to it.
    pub fn for_each_near(&self, centre: Vec3, mut visit: impl FnMut(usize, Vec3)) {
        let [x, y, z] = cell_coordinates(centre, self.reach);
        for x in [x - 1, x, x + 1] {
            for y in [y - 1, y, y + 1] {
                for cell in [z - 1, z, z + 1].map(|z| cell_index(x, y, z)) {
                    let in_cell = &self.points[self.cell_starts[cell]..self.cell_starts[cell + 1]];
                    for &(index, point) in in_cell {
                        let towards = point - centre;
                        if towards.length_squared() < self.reach * self.reach {
                            visit(index, towards);
                        }
                    }
                }
            }
        }
    }
}

fn cell_coordinates(point: Vec3, reach: f32) -> [i64; 3] {
    (point / reach).floor().to_array().map(|coordinate| i64::from(coordinate as i32))
}

fn cell_index(x: i64, y: i64, z: i64) -> usize {
    let wrap = |coordinate: i64| coordinate.rem_euclid(CELLS_PER_AXIS as i64) as usize;
    (wrap(x) * CELLS_PER_AXIS + wrap(y)) * CELLS_PER_AXIS + wrap(z)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn finds_what_testing_every_point_finds_across_the_wrap() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut points: Vec<_> = (0..2000)
            .map(|_| Vec3::from([60.0, 8.0, 8.0].map(|size: f32| random.random_range(-size..size))))
            .collect();
        points.push(Vec3::splat(9999.0));
        let grid = NeighbourGrid::new(points.iter().copied().enumerate(), 3.0);
        for &centre in &points {
            let mut found = Vec::new();
            grid.for_each_near(centre, |index, _| found.push(index));
            found.sort_unstable();
            let near = |&index: &usize| points[index].distance_squared(centre) < 9.0;
            assert_eq!(found, (0..points.len()).filter(near).collect::<Vec<_>>());
        }
    }
}
