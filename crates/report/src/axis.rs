//! From values to places on the page.

/// A linear scale whose ends are its first and last ticks.
pub struct Axis {
    ticks: Vec<f64>,
    start: f64,
    length: f64,
}

impl Axis {
    /// `ticks` must ascend, and be at least two. The `length` of an axis that points up is negative.
    pub fn new(ticks: Vec<f64>, start: f64, length: f64) -> Self {
        Self { ticks, start, length }
    }

    pub fn place(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        self.start + self.length * (value - low) / (high - low)
    }

    /// Each tick's place and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        self.ticks.iter().map(|&tick| (self.place(tick), ((tick * 1e6).round() / 1e6).to_string()))
    }
}

/// About five round numbers that enclose the range, no closer than `finest`.
pub fn round_ticks(low: f64, high: f64, finest: f64) -> Vec<f64> {
    let rough = ((high - low) / 6.0).max(finest);
    let power = 10f64.powf(rough.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|own| own * power >= rough).unwrap_or(10.0);
    let (first, last) = ((low / step).floor() as i64, (high / step).ceil() as i64);
    (first..=last.max(first + 1)).map(|steps| steps as f64 * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_enclose_even_a_single_value() {
        assert_eq!(round_ticks(0.0, 22.3, 0.01), [0.0, 5.0, 10.0, 15.0, 20.0, 25.0]);
        assert_eq!(
            round_ticks(123.0, 171.0, 1.0),
            [120.0, 130.0, 140.0, 150.0, 160.0, 170.0, 180.0]
        );
        assert_eq!(round_ticks(3.0, 3.0, 1.0), [3.0, 4.0]);
    }
}
