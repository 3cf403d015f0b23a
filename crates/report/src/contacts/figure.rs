//! The map as a still picture.

use super::{ContactMap, PALETTE, Pair};
use crate::axis::round_ticks;
use crate::svg::{Anchor, Figure, GRID, INK, MUTED, label, page};

const SIDE: f64 = 620.0;
const LEFT: f64 = 96.0;
const TOP: f64 = 150.0;
const TRACK: f64 = 16.0;
/// A long chain's cells are smaller than the eye can find.
const SMALLEST_MARK: f64 = 2.4;
const LEGEND_MARK: f64 = 9.0;

#[derive(Clone, Copy)]
enum Mark {
    Square(&'static str, f64),
    Cross,
    Hollow,
}

impl Mark {
    fn draw(self, figure: &mut Figure, (x, y): (f64, f64), size: f64) {
        let half = size / 2.0;
        match self {
            Self::Square(colour, opacity) => {
                figure.block((x - half, y - half), (size, size), colour, opacity)
            }
            Self::Cross => [half, -half].into_iter().for_each(|rise| {
                figure.line(
                    &[(x - half, y - rise), (x + half, y + rise)],
                    PALETTE.miss,
                    (size * 3.0).round() / 10.0,
                )
            }),
            Self::Hollow => figure.frame(
                (x - 0.7 * half, y - 0.7 * half),
                (0.7 * size, 0.7 * size),
                PALETTE.unknown,
                0.7,
            ),
        }
    }

    /// Darker for a likelier pair.
    fn shaded(probability: f32) -> Self {
        Self::Square(PALETTE.hit, 0.2 + 0.8 * f64::from(probability).powi(2))
    }
}

impl ContactMap {
    /// A whole SVG document.
    pub fn svg(&self) -> String {
        let mut figure = Figure::new(LEFT + SIDE + 50.0, TOP + SIDE + 112.0);
        figure.heading((LEFT, 26.0), &label(&self.title));
        for (line, row) in self.summary.iter().take(2).zip(0..) {
            figure.text((LEFT, 47.0 + 17.0 * f64::from(row)), Anchor::Start, MUTED, line);
        }
        self.draw_tracks(&mut figure);
        self.draw_frame(&mut figure);
        self.draw_pairs(&mut figure);
        self.draw_legend(&mut figure);
        page(&[figure], 1)
    }

    /// The same picture, about 2,300 pixels wide.
    pub fn png(&self) -> Vec<u8> {
        crate::png::render(&self.svg(), 3.0)
    }

    fn cell(&self) -> f64 {
        SIDE / self.sequence.len() as f64
    }

    fn shown(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().take_while(|pair| pair.probability >= self.threshold)
    }

    fn draw_tracks(&self, figure: &mut Figure) {
        let (cell, mut bottom) = (self.cell(), TOP - 5.0);
        let (mut start, middle) = (0, bottom - TRACK / 2.0);
        figure.line(&[(LEFT, middle), (LEFT + SIDE, middle)], MUTED, 1.0);
        figure.line(&[(LEFT - 13.0, TOP), (LEFT - 13.0, TOP + SIDE)], MUTED, 1.0);
        for run in self.tracks.structure.as_bytes().chunk_by(|a, b| a == b) {
            let (from, span) = (cell * start as f64, cell * run.len() as f64);
            if let Some((colour, thickness)) = element(run[0]) {
                figure.block(
                    (LEFT + from, middle - thickness / 2.0),
                    (span, thickness),
                    colour,
                    1.0,
                );
                figure.block(
                    (LEFT - 13.0 - thickness / 2.0, TOP + from),
                    (thickness, span),
                    colour,
                    1.0,
                );
            }
            start += run.len();
        }
        figure.text((LEFT - 8.0, bottom - 3.0), Anchor::End, MUTED, "Structure");
        let bars = [
            ("Burial", Some(&self.tracks.burial), PALETTE.burial),
            ("Coverage", self.tracks.coverage.as_ref(), PALETTE.coverage),
        ];
        for (name, values, colour) in bars {
            let Some(values) = values else { continue };
            bottom -= TRACK + 5.0;
            let steps = values.iter().enumerate().flat_map(|(at, &value)| {
                [at, at + 1]
                    .map(|edge| (LEFT + cell * edge as f64, bottom - TRACK * f64::from(value)))
            });
            figure.area(
                &steps.chain([(LEFT + SIDE, bottom), (LEFT, bottom)]).collect::<Vec<_>>(),
                colour,
            );
            figure.text((LEFT - 8.0, bottom - 3.0), Anchor::End, MUTED, name);
        }
    }

    fn draw_frame(&self, figure: &mut Figure) {
        let (cell, length) = (self.cell(), self.sequence.len() as f64);
        let unobserved =
            self.truth.iter().flat_map(|truth| truth.unobserved.chunk_by(|a, b| a + 1 == *b));
        for run in unobserved {
            let (from, span) = (cell * run[0] as f64, cell * run.len() as f64);
            figure.block((LEFT + from, TOP), (span, SIDE), PALETTE.unobserved, 1.0);
            figure.block((LEFT, TOP + from), (SIDE, span), PALETTE.unobserved, 1.0);
        }
        let (right, bottom) = (LEFT + SIDE, TOP + SIDE);
        let ticks = round_ticks(0.0, length * 0.7, 1.0);
        let step = ticks[1] - ticks[0];
        for number in (1..).map(|count| step * f64::from(count)).take_while(|&own| own <= length) {
            let (place, text) = (cell * (number - 0.5), number.to_string());
            figure.line(&[(LEFT + place, TOP), (LEFT + place, bottom + 4.0)], GRID, 0.6);
            figure.line(&[(LEFT, TOP + place), (right + 4.0, TOP + place)], GRID, 0.6);
            figure.text((LEFT + place, bottom + 18.0), Anchor::Middle, INK, &text);
            figure.text((right + 7.0, TOP + place + 5.0), Anchor::Start, INK, &text);
        }
        figure.line(&[(LEFT, TOP), (right, bottom)], "#999999", 0.8);
        figure.frame((LEFT, TOP), (SIDE, SIDE), INK, 1.0);
        figure.text((LEFT + SIDE / 2.0, bottom + 37.0), Anchor::Middle, INK, "Residue");
    }

    fn draw_pairs(&self, figure: &mut Figure) {
        let (cell, size) = (self.cell(), self.cell().max(SMALLEST_MARK));
        let centre = |row: usize, column: usize| {
            (LEFT + cell * (column as f64 + 0.5), TOP + cell * (row as f64 + 0.5))
        };
        for &(i, j) in self.truth.iter().flat_map(|truth| &truth.contacts) {
            Mark::Square(PALETTE.truth, 1.0).draw(figure, centre(j, i), size);
        }
        for &Pair { i, j, probability, native } in self.shown() {
            let mark = match (native, &self.truth) {
                (_, None) => Mark::shaded(probability),
                (Some((_, true)), _) => Mark::Square(PALETTE.hit, 1.0),
                (Some((_, false)), _) => Mark::Cross,
                (None, _) => Mark::Hollow,
            };
            mark.draw(figure, centre(i, j), size);
            if self.truth.is_none() {
                mark.draw(figure, centre(j, i), size);
            }
        }
    }

    fn draw_legend(&self, figure: &mut Figure) {
        let count =
            |verdict| self.shown().filter(|pair| pair.native.map(|own| own.1) == verdict).count();
        let (least, shown) = (self.threshold, self.shown().count());
        let mut rows: [Vec<(Option<Mark>, String)>; 2] = Default::default();
        let square = |colour| Some(Mark::Square(colour, 1.0));
        if let Some(truth) = &self.truth {
            rows[0].push((None, format!("Above, p ≥ {least}:")));
            rows[0].push((square(PALETTE.hit), format!("{} right", count(Some(true)))));
            rows[0].push((Some(Mark::Cross), format!("{} wrong", count(Some(false)))));
            rows[0].extend(
                (count(None) > 0).then(|| (Some(Mark::Hollow), format!("{} unknown", count(None)))),
            );
            rows[1].push((None, "Below:".to_owned()));
            rows[1]
                .push((square(PALETTE.truth), format!("{} true contacts", truth.contacts.len())));
            let has_gaps = !truth.unobserved.is_empty();
            rows[1].extend(has_gaps.then(|| (square(PALETTE.unobserved), "unobserved".to_owned())));
        } else {
            rows[0].push((None, format!("{shown} pairs with p ≥ {least}:")));
            let levels = [0.1, 0.25, 0.5, 0.75, 1.0].into_iter().filter(|&level| level >= least);
            rows[0].extend(levels.map(|level| (Some(Mark::shaded(level)), level.to_string())));
        }
        for (state, name) in [(b'H', "helix"), (b'E', "strand")] {
            rows[1]
                .push((element(state).and_then(|own| square(own.0)), format!("predicted {name}")));
        }
        for (row, y) in rows.into_iter().zip([TOP + SIDE + 68.0, TOP + SIDE + 90.0]) {
            let mut x = LEFT - 20.0;
            for (mark, text) in row {
                if let Some(mark) = mark {
                    mark.draw(figure, (x + LEGEND_MARK / 2.0, y - 4.5), LEGEND_MARK);
                    x += LEGEND_MARK + 5.0;
                }
                figure.text((x, y), Anchor::Start, INK, &text);
                x += 7.2 * text.chars().count() as f64 + 15.0;
            }
        }
    }
}

/// The colour and thickness of a helix or a strand.
fn element(state: u8) -> Option<(&'static str, f64)> {
    match state {
        b'H' => Some((PALETTE.helix, 13.0)),
        b'E' => Some((PALETTE.strand, 7.0)),
        _ => None,
    }
}
