//! A column of numbers in single precision, counted from an origin if its own digits would be lost.

use super::cells::SAMPLE_ROWS;

/// A number this many times smaller than the origin loses most of its digits to it.
const FAR_SMALLER: f64 = 1024.0;
/// An origin is given up if it would run together more than one row in this many.
const ROWS_FOR_ONE_BLURRED: usize = 20;

/// Numbers as they are read. The first of them choose the origin, unless it is given.
#[derive(Debug, Default)]
pub struct Numbers {
    origin: Option<f64>,
    is_given: bool,
    waiting: Vec<f64>,
    held: Vec<f32>,
    /// The rows that a chosen origin may blur, with their numbers.
    small: Vec<(usize, f32)>,
}

/// A column as it is kept.
#[derive(Debug, PartialEq)]
pub struct Held {
    pub values: Vec<f32>,
    pub origin: f64,
    /// Whether it has both large, close numbers and small ones, so that some ran together.
    pub is_blurred: bool,
}

impl Numbers {
    /// A column that starts with `gaps` missing values.
    pub fn new(origin: Option<f64>, gaps: usize) -> Self {
        Self { origin, is_given: origin.is_some(), held: vec![f32::NAN; gaps], ..Self::default() }
    }

    #[inline]
    pub fn extend(&mut self, numbers: impl IntoIterator<Item = f64>) {
        match self.origin {
            Some(origin) => self.hold(numbers, origin),
            None => self.waiting.extend(numbers),
        }
        if self.waiting.len() >= SAMPLE_ROWS {
            self.settle();
        }
    }

    #[inline]
    fn hold(&mut self, numbers: impl IntoIterator<Item = f64>, origin: f64) {
        if origin == 0.0 || self.is_given {
            return self.held.extend(numbers.into_iter().map(|own| (own - origin) as f32));
        }
        for number in numbers {
            if number.abs() * FAR_SMALLER < origin.abs() {
                self.small.push((self.held.len(), number as f32));
            }
            self.held.push((number - origin) as f32);
        }
    }

    /// While every value is missing, the choice stays open.
    fn settle(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        self.origin = self.origin.or_else(|| origin_of(&waiting));
        self.hold(waiting, self.origin.unwrap_or(0.0));
    }

    pub fn finish(mut self) -> Held {
        self.settle();
        let Self { held: mut values, mut small, .. } = self;
        let mut origin = self.origin.unwrap_or(0.0);
        small.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let together = small.chunk_by(|a, b| values[a.0] == values[b.0]);
        let blurred: usize =
            together.filter(|run| run[0].1 != run[run.len() - 1].1).map(<[_]>::len).sum();
        if blurred * ROWS_FOR_ONE_BLURRED > values.len() {
            values.iter_mut().for_each(|value| *value = (f64::from(*value) + origin) as f32);
            small.into_iter().for_each(|(row, number)| values[row] = number);
            origin = 0.0;
        }
        Held { values, origin, is_blurred: blurred > 0 }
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

    fn held(numbers: impl IntoIterator<Item = f64>) -> (Vec<f32>, f64, bool) {
        let mut column = Numbers::default();
        numbers.into_iter().for_each(|number| column.extend([number]));
        let Held { values, origin, is_blurred } = column.finish();
        (values, origin, is_blurred)
    }

    #[test]
    fn only_numbers_that_would_run_together_get_an_origin() {
        assert_eq!(
            held([1.7e9 + 3.0, 1.7e9, 1.7e9 + 1.0]),
            (vec![2.0, -1.0, 0.0], 1.7e9 + 1.0, false)
        );
        assert_eq!(held([2e9, 0.5, 3e9]), (vec![2e9, 0.5, 3e9], 0.0, false));
        let (values, origin, _) = held([f64::NAN; 2500].into_iter().chain([1.7e9, 1.7e9 + 1.0]));
        assert_eq!((&values[2500..], origin), (&[-1.0, 0.0][..], 1.7e9 + 1.0));
    }

    #[test]
    fn many_small_numbers_later_on_keep_their_digits_but_one_code_costs_nothing() {
        let times = || (0..2000).map(|second| 1.7e9 + f64::from(second));
        let (values, origin, is_blurred) = held(times().chain([0.25, 0.5].repeat(200)));
        assert_eq!(
            (values[0], &values[2398..], origin, is_blurred),
            (1.7e9, &[0.25, 0.5][..], 0.0, true)
        );
        std::assert_matches!(held(times().chain([0.0; 400])), (_, 1.7e9.., false));
    }
}
