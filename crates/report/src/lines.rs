//! Plots on two numeric axes: lines, and histograms.

use crate::axis::{Axis, round_ticks};
use crate::svg::{Anchor, BLUE, Figure, GREEN, GRID, INK, MUTED, VERMILION, label, widest};

const LEFT: f64 = 60.0;
const BOTTOM: f64 = 250.0;
const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 210.0;
const COLOURS: [&str; 4] = [VERMILION, BLUE, INK, GREEN];

/// A plot of up to four lines.
#[derive(Debug, Clone)]
pub struct Panel {
    /// Above the plot; it says what the vertical axis is.
    pub title: String,
    /// Under the horizontal axis.
    pub x_label: &'static str,
    /// Ascending, and at least two. The first and the last are the ends of the axis.
    pub x_ticks: Vec<f64>,
    /// The same for the vertical axis.
    pub y_ticks: Vec<f64>,
    /// Whether to draw the line from corner to corner.
    pub has_diagonal: bool,
    /// Each line's name and points.
    pub series: Vec<(String, Vec<(f64, f64)>)>,
}

impl Panel {
    /// Draws it.
    pub fn figure(&self) -> Figure {
        let (mut figure, x, y) = self.frame();
        if self.has_diagonal {
            figure.dashes(&[(LEFT, BOTTOM), (LEFT + WIDTH, BOTTOM - HEIGHT)]);
        }
        for (number, ((name, points), colour)) in self.series.iter().zip(COLOURS).enumerate() {
            let points: Vec<_> =
                points.iter().map(|own| (x.place(own.0), y.place(own.1))).collect();
            figure.line(&points, colour, 2.0);
            points.iter().for_each(|&point| figure.dot(point, colour));
            let place = (LEFT + WIDTH + 8.0, 52.0 + 18.0 * number as f64);
            figure.text(place, Anchor::Start, colour, &label(name));
        }
        figure
    }

    fn frame(&self) -> (Figure, Axis, Axis) {
        let legend = widest(self.series.iter().map(|(name, _)| label(name)));
        let mut figure = Figure::new(LEFT + WIDTH + legend + 20.0, BOTTOM + 50.0);
        let x = Axis::new(self.x_ticks.clone(), LEFT, WIDTH);
        let y = Axis::new(self.y_ticks.clone(), BOTTOM, -HEIGHT);
        figure.text((LEFT, 22.0), Anchor::Start, "black", &self.title);
        figure.text((LEFT + WIDTH / 2.0, BOTTOM + 40.0), Anchor::Middle, MUTED, self.x_label);
        for (y, tick) in y.ticks() {
            figure.line(&[(LEFT, y), (LEFT + WIDTH, y)], GRID, 1.0);
            figure.text((LEFT - 8.0, y + 4.0), Anchor::End, MUTED, &tick);
        }
        for (x, tick) in x.ticks() {
            figure.text((x, BOTTOM + 18.0), Anchor::Middle, MUTED, &tick);
        }
        (figure, x, y)
    }
}

/// A column for each whole number, as high as its count. `counts` ascend by that number.
pub fn histogram(title: &str, x_label: &'static str, counts: &[(usize, usize)]) -> Figure {
    let value = |count: Option<&(usize, usize)>| count.map_or(0.0, |count| count.0 as f64);
    let most = counts.iter().map(|count| count.1).max().unwrap_or(0);
    let panel = Panel {
        title: title.to_owned(),
        x_label,
        x_ticks: round_ticks(
            (value(counts.first()) - 1.0).max(0.0),
            value(counts.last()) + 1.0,
            1.0,
        ),
        y_ticks: round_ticks(0.0, most as f64, 1.0),
        has_diagonal: false,
        series: Vec::new(),
    };
    let (mut figure, x, y) = panel.frame();
    let thickness = (0.8 * (x.place(1.0) - x.place(0.0))).clamp(1.0, 14.0).floor();
    for &(value, count) in counts {
        let x = x.place(value as f64);
        figure.line(&[(x, BOTTOM), (x, y.place(count as f64))], BLUE, thickness);
    }
    figure
}
