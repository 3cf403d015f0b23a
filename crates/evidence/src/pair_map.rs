//! A number for each pair of residues.

/// One value for each pair `i < j`, stored row by row, so that a row's values lie side by side.
#[derive(Debug, Clone, PartialEq)]
pub struct PairMap<T = f32> {
    length: usize,
    values: Vec<T>,
}

impl<T: Copy> PairMap<T> {
    /// The map of a chain of `length` residues, with one value everywhere.
    pub fn filled(length: usize, value: T) -> Self {
        Self { length, values: vec![value; pair_count(length)] }
    }

    /// Calls `value(i, j)` for each pair `i < j`.
    pub fn from_fn(length: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(pair_count(length));
        for i in 0..length {
            values.extend((i + 1..length).map(|j| value(i, j)));
        }
        Self { length, values }
    }

    /// The map whose [`values`](Self::values) are these, if there is one for each pair.
    pub fn from_values(length: usize, values: Vec<T>) -> Option<Self> {
        (values.len() == pair_count(length)).then_some(Self { length, values })
    }

    /// The number of residues.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The value of two different residues, given in either order.
    pub fn get(&self, i: usize, j: usize) -> T {
        let (i, j) = (i.min(j), i.max(j));
        self.values[self.row_start(i) + j - i - 1]
    }

    /// The values of `(i, i + 1)`, `(i, i + 2)` and so on.
    pub fn row(&self, i: usize) -> &[T] {
        &self.values[self.row_start(i)..self.row_start(i + 1)]
    }

    /// As [`row`](Self::row), to write to.
    pub fn row_mut(&mut self, i: usize) -> &mut [T] {
        let range = self.row_start(i)..self.row_start(i + 1);
        &mut self.values[range]
    }

    /// Every row in turn, to write to. The last is empty.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let mut rest = &mut self.values[..];
        (0..self.length).rev().filter_map(move |count| rest.split_off_mut(..count))
    }

    /// All the rows, one after another.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The same pairs with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> PairMap<U> {
        PairMap { length: self.length, values: self.values.iter().copied().map(convert).collect() }
    }

    fn row_start(&self, i: usize) -> usize {
        i * self.length - i * (i + 1) / 2
    }
}

fn pair_count(length: usize) -> usize {
    length * length.saturating_sub(1) / 2
}
