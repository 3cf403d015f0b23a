//! A column of numbers in single precision, counted from an origin if its own digits would be lost.

use super::cells::SAMPLE_ROWS;

/// Numbers as they are read. The first of them choose the origin, unless it is given.
#[derive(Debug, Default)]
pub struct Numbers {
    origin: Option<f64>,
    waiting: Vec<f64>,
    held: Vec<f32>,
}

impl Numbers {
    /// A column that starts with `gaps` missing values.
    pub fn new(origin: Option<f64>, gaps: usize) -> Self {
        Self { origin, waiting: Vec::new(), held: vec![f32::NAN; gaps] }
    }

    #[inline]
    pub fn extend(&mut self, numbers: impl IntoIterator<Item = f64>) {
        match self.origin {
            Some(origin) => self.held.extend(numbers.into_iter().map(|own| (own - origin) as f32)),
            None => self.waiting.extend(numbers),
        }
        if self.waiting.len() >= SAMPLE_ROWS {
            self.settle();
        }
    }

    /// The values, and the origin that they count from.
    pub fn finish(mut self) -> (Vec<f32>, f64) {
        self.settle();
        (self.held, self.origin.unwrap_or(0.0))
    }

    /// While every value is missing, the choice stays open.
    fn settle(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        self.origin = self.origin.or_else(|| origin_of(&waiting));
        let origin = self.origin.unwrap_or(0.0);
        self.held.extend(waiting.into_iter().map(|own| (own - origin) as f32));
    }
}

/// The median, if counting from it tells clearly more of the numbers apart, as for Unix times.
fn origin_of(numbers: &[f64]) -> Option<f64> {
    let mut known: Vec<f64> = numbers.iter().copied().filter(|own| !own.is_nan()).collect();
    known.sort_unstable_by(f64::total_cmp);
    let median = *known.get(known.len() / 2)?;
    let steps = |origin: f64| {
        known.windows(2).filter(|two| (two[0] - origin) as f32 != (two[1] - origin) as f32).count()
    };
    Some(if 100 * steps(median) > 101 * steps(0.0) { median } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held(numbers: impl IntoIterator<Item = f64>) -> (Vec<f32>, f64) {
        let mut column = Numbers::default();
        numbers.into_iter().for_each(|number| column.extend([number]));
        column.finish()
    }

    #[test]
    fn only_numbers_that_would_run_together_get_an_origin() {
        assert_eq!(held([1.7e9 + 3.0, 1.7e9, 1.7e9 + 1.0]), (vec![2.0, -1.0, 0.0], 1.7e9 + 1.0));
        assert_eq!(held([2e9, 0.5, 3e9]), (vec![2e9, 0.5, 3e9], 0.0));
        let (values, origin) = held([f64::NAN; 2500].into_iter().chain([1.7e9, 1.7e9 + 1.0]));
        assert_eq!((&values[2500..], origin), (&[-1.0, 0.0][..], 1.7e9 + 1.0));
    }
}
