//! The critical-difference diagram of Demšar (JMLR 7:1, 2006).

use std::ops::RangeInclusive;

use crate::axis::Axis;
use crate::svg::{Anchor, BLUE, Figure, INK, MUTED, VERMILION, label, widest};

const WIDTH: f64 = 300.0;
const AXIS: f64 = 82.0;

/// Methods along an axis of average ranks. A bar joins those that cannot be told apart.
#[derive(Debug, Clone)]
pub struct RankDiagram {
    /// Above the diagram.
    pub title: String,
    /// Under the diagram; it may be empty.
    pub caption: &'static str,
    /// Ranks that are closer than this are joined.
    pub critical_difference: f64,
    /// At least two, the best first.
    pub methods: Vec<RankedMethod>,
}

/// One method of a [`RankDiagram`].
#[derive(Debug, Clone)]
pub struct RankedMethod {
    /// Its label.
    pub name: String,
    /// From 1 to the number of methods.
    pub rank: f64,
    /// Whether it gets a star and another colour.
    pub is_marked: bool,
}

impl RankDiagram {
    /// Draws it.
    pub fn figure(&self) -> Figure {
        let (count, groups) = (self.methods.len(), self.groups());
        let text = |RankedMethod { name, rank, is_marked }: &RankedMethod| {
            format!("{}{} {rank:.2}", label(name), if *is_marked { "*" } else { "" })
        };
        let left = 24.0 + widest(self.methods.iter().map(text));
        let x = Axis::new((1..=count).map(|rank| rank as f64).collect(), left, WIDTH);
        let (first_row, rows) = (AXIS + 22.0 + 8.0 * groups.len() as f64, count.div_ceil(2));
        let width = 2.0 * left + WIDTH;
        let bottom = first_row + 20.0 * rows as f64;
        let mut figure = Figure::new(width, bottom + 24.0);
        figure.text((width / 2.0, bottom + 12.0), Anchor::Middle, MUTED, self.caption);
        figure.text((width / 2.0, 22.0), Anchor::Middle, "black", &self.title);

        // With very few targets, the critical difference is longer than the axis.
        let reach = x.place(1.0 + self.critical_difference).min(left + WIDTH);
        figure.line(&[(left, 44.0), (reach, 44.0)], INK, 3.0);
        let ruler = format!("CD {:.2}", self.critical_difference);
        figure.text((left - 8.0, 48.0), Anchor::End, MUTED, &ruler);
        figure.line(&[(left, AXIS), (left + WIDTH, AXIS)], INK, 1.0);
        for (x, tick) in x.ticks().step_by(count.div_ceil(12)) {
            figure.line(&[(x, AXIS - 5.0), (x, AXIS)], INK, 1.0);
            figure.text((x, AXIS - 10.0), Anchor::Middle, MUTED, &tick);
        }

        for (number, method) in self.methods.iter().enumerate() {
            let (row, edge, gap, anchor) = if number < rows {
                (number, left - 10.0, -5.0, Anchor::End)
            } else {
                (count - 1 - number, left + WIDTH + 10.0, 5.0, Anchor::Start)
            };
            let (x, y) = (x.place(method.rank), first_row + 20.0 * row as f64);
            let colour = if method.is_marked { VERMILION } else { BLUE };
            figure.line(&[(x, AXIS), (x, y), (edge, y)], colour, 1.2);
            figure.dot((x, AXIS), colour);
            figure.text((edge + gap, y + 4.0), anchor, colour, &text(method));
        }
        for (number, group) in groups.iter().enumerate() {
            let [from, to] = [group.start(), group.end()].map(|&at| x.place(self.methods[at].rank));
            let y = AXIS + 12.0 + 8.0 * number as f64;
            figure.line(&[(from - 4.0, y), (to + 4.0, y)], INK, 3.0);
        }
        figure
    }

    /// The longest runs of methods that lie within the critical difference.
    fn groups(&self) -> Vec<RangeInclusive<usize>> {
        let mut groups: Vec<RangeInclusive<usize>> = Vec::new();
        for (first, method) in self.methods.iter().enumerate() {
            let limit = method.rank + self.critical_difference;
            let last = self.methods.partition_point(|other| other.rank < limit).saturating_sub(1);
            if last > first && groups.last().is_none_or(|earlier| *earlier.end() < last) {
                groups.push(first..=last);
            }
        }
        groups
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_joins_each_longest_run_within_the_critical_difference() {
        let method = |rank| RankedMethod { name: String::new(), rank, is_marked: false };
        let methods = [1.2, 1.5, 2.1, 3.0, 4.5, 5.9].map(method).to_vec();
        let diagram =
            RankDiagram { title: String::new(), caption: "", critical_difference: 1.0, methods };
        assert_eq!(diagram.groups(), [0..=2, 2..=3]);
    }
}
