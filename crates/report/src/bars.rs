//! Horizontal bars, a row for each name.

use crate::axis::{Axis, round_ticks};
use crate::svg::{Anchor, BLUE, Figure, GRID, INK, MUTED, VERMILION, label, widest};

const WIDTH: f64 = 380.0;
const COLOURS: [&str; 2] = [BLUE, VERMILION];

/// A chart of one or two series.
#[derive(Debug, Clone)]
pub struct Bars {
    /// Above the chart.
    pub title: String,
    /// What the lengths measure.
    pub axis: &'static str,
    /// The legend, if there are two series.
    pub series: &'static [&'static str],
    /// Each name, with its bar in each series.
    pub rows: Vec<(String, Vec<Bar>)>,
}

/// A value that is not negative.
#[derive(Debug, Clone, Copy)]
pub struct Bar {
    /// Its length.
    pub value: f64,
    /// How far a whisker reaches either way.
    pub deviation: f64,
}

impl Bar {
    /// With no whisker.
    pub fn of(value: f64) -> Self {
        Self { value, deviation: 0.0 }
    }
}

impl Bars {
    /// Draws it.
    pub fn figure(&self) -> Figure {
        let left = 20.0 + widest(self.rows.iter().map(|(name, _)| label(name)));
        let top = 36.0 + 18.0 * self.series.len() as f64;
        let (thickness, pitch) = if self.series.len() > 1 { (9.0, 26.0) } else { (13.0, 19.0) };
        let bottom = top + pitch * self.rows.len() as f64;
        let bars = self.rows.iter().flat_map(|(_, bars)| bars);
        let longest = bars.map(|bar| bar.value + bar.deviation).fold(0.0, f64::max);
        let x = Axis::new(round_ticks(0.0, longest, 0.01), left, WIDTH);

        let mut figure = Figure::new(left + WIDTH + 30.0, bottom + 50.0);
        figure.text((left, 22.0), Anchor::Start, "black", &self.title);
        figure.text((left + WIDTH / 2.0, bottom + 38.0), Anchor::Middle, MUTED, self.axis);
        for (number, (name, colour)) in self.series.iter().zip(COLOURS).enumerate() {
            let y = 38.0 + 18.0 * number as f64;
            figure.line(&[(left, y), (left + 16.0, y)], colour, thickness);
            figure.text((left + 22.0, y + 4.0), Anchor::Start, INK, name);
        }
        for (x, tick) in x.ticks() {
            figure.line(&[(x, top), (x, bottom)], GRID, 1.0);
            figure.text((x, bottom + 18.0), Anchor::Middle, MUTED, &tick);
        }
        for (row, (name, bars)) in self.rows.iter().enumerate() {
            let middle = top + pitch * (row as f64 + 0.5);
            figure.text((left - 8.0, middle + 4.0), Anchor::End, INK, &label(name));
            for (number, (&Bar { value, deviation }, colour)) in
                bars.iter().zip(COLOURS).enumerate()
            {
                let y = middle + thickness * (number as f64 - (bars.len() - 1) as f64 / 2.0);
                let between = |from: f64, to| [(x.place(from.max(0.0)), y), (x.place(to), y)];
                figure.line(&between(0.0, value), colour, thickness);
                if deviation > 0.0 {
                    figure.line(&between(value - deviation, value + deviation), "black", 1.5);
                }
            }
        }
        figure
    }
}
