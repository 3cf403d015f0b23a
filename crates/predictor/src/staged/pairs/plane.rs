//! A symmetric map with a margin, so that a neighbour is a fixed step away from any pair.

use faer::MatRef;

/// The furthest that any pattern reaches.
const MARGIN: usize = 8;

pub struct Plane {
    length: usize,
    values: Vec<f32>,
}

impl Plane {
    /// `row(i, values)` fills in the pairs from `(i, i)` on. The margin holds `outside`.
    pub fn new(length: usize, outside: f32, mut row: impl FnMut(usize, &mut [f32])) -> Self {
        const TILE: usize = 16;
        let mut plane = Self { length, values: vec![outside; (length + 2 * MARGIN).pow(2)] };
        for i in 0..length {
            let start = plane.place(i, i);
            row(i, &mut plane.values[start..][..length - i]);
        }
        // A few rows at a time, so that each cache line of the mirror image is written once.
        for first in (0..length).step_by(TILE) {
            for j in first..length {
                for i in first..j.min(first + TILE) {
                    let (from, to) = (plane.place(i, j), plane.place(j, i));
                    plane.values[to] = plane.values[from];
                }
            }
        }
        plane
    }

    fn width(&self) -> usize {
        self.length + 2 * MARGIN
    }

    #[inline]
    pub fn place(&self, i: usize, j: usize) -> usize {
        (i + MARGIN) * self.width() + j + MARGIN
    }

    /// From a pair's place to that of `(i + di, j + dj)`.
    pub fn step(&self, (di, dj): (i8, i8)) -> isize {
        isize::from(di) * self.width() as isize + isize::from(dj)
    }

    #[inline]
    pub fn at(&self, place: usize) -> f32 {
        self.values[place]
    }

    #[inline]
    pub fn get(&self, i: usize, j: usize) -> f32 {
        self.values[self.place(i, j)]
    }

    pub fn row(&self, i: usize) -> &[f32] {
        &self.values[self.place(i, 0)..][..self.length]
    }

    pub fn matrix(&self) -> MatRef<'_, f32> {
        let values = &self.values[self.place(0, 0)..];
        MatRef::from_column_major_slice_with_stride(values, self.length, self.length, self.width())
    }
}
