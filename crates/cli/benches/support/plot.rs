//! Line plots as SVG, for the documentation.

use std::path::Path;

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 210.0;
const PANEL: f64 = 430.0;

/// Colours that stay apart for colour-blind readers.
const COLOURS: [&str; 4] = ["#d55e00", "#0072b2", "#333333", "#009e73"];

pub struct Panel {
    pub title: String,
    pub x_label: &'static str,
    pub x_ticks: Vec<f64>,
    pub y_ticks: Vec<f64>,
    /// Whether to draw the line on which x equals y.
    pub has_diagonal: bool,
    pub series: Vec<(String, Vec<(f64, f64)>)>,
}

impl Panel {
    fn svg(&self) -> String {
        let share =
            |ticks: &[f64], value: f64| (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
        let x = |value| (60.0 + WIDTH * share(&self.x_ticks, value)).round();
        let y = |value| (40.0 + HEIGHT * (1.0 - share(&self.y_ticks, value))).round();
        let text = |x: f64, y: f64, anchor: &str, colour: &str, text: &str| {
            format!("<text x='{x}' y='{y}' text-anchor='{anchor}' fill='{colour}'>{text}</text>\n")
        };
        let label = |tick: f64| ((tick * 100.0).round() / 100.0).to_string();

        let mut svg = text(60.0, 22.0, "start", "black", &self.title);
        svg += &text(60.0 + WIDTH / 2.0, 290.0, "middle", "#555555", self.x_label);
        for &tick in &self.y_ticks {
            svg += &format!("<path d='M60 {}h{WIDTH}' stroke='#dddddd'/>\n", y(tick));
            svg += &text(52.0, y(tick) + 4.0, "end", "#555555", &label(tick));
        }
        svg.extend(
            self.x_ticks
                .iter()
                .map(|&tick| text(x(tick), 268.0, "middle", "#555555", &label(tick))),
        );
        if self.has_diagonal {
            svg += &format!(
                "<path d='M60 250l{WIDTH} -{HEIGHT}' stroke='#999999' stroke-dasharray='4'/>\n"
            );
        }
        for (number, ((name, points), colour)) in self.series.iter().zip(COLOURS).enumerate() {
            let path: String =
                points.iter().map(|point| format!("{},{} ", x(point.0), y(point.1))).collect();
            svg += &format!(
                "<polyline points='{path}' fill='none' stroke='{colour}' stroke-width='2'/>\n"
            );
            let dot = |point: &(f64, f64)| {
                format!("<circle cx='{}' cy='{}' r='3' fill='{colour}'/>\n", x(point.0), y(point.1))
            };
            svg.extend(points.iter().map(dot));
            svg += &text(68.0 + WIDTH, 52.0 + 18.0 * number as f64, "start", colour, name);
        }
        svg
    }
}

/// Writes the panels, two abreast, to a file of `docs/`.
pub fn draw(name: &str, panels: &[Panel]) {
    let (width, height) = (2.0 * PANEL + 10.0, 300 * panels.len().div_ceil(2));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='{width}' height='{height}' fill='white'/>\n"
    );
    for (number, panel) in panels.iter().enumerate() {
        let (left, top) = (PANEL * (number % 2) as f64, 300 * (number / 2));
        svg += &format!("<g transform='translate({left} {top})'>\n{}</g>\n", panel.svg());
    }
    std::fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name),
        svg + "</svg>\n",
    )
    .unwrap();
}
