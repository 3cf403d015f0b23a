//! Long sequences, read in windows that overlap by at least half.

use std::ops::Range;

use super::Reading;
use crate::{Level, PairMap};

/// Evenly spaced, from the first residue to the last.
fn spans(length: usize, window: usize) -> Vec<Range<usize>> {
    let slack = length - window;
    let steps = slack.div_ceil(window.div_ceil(2));
    (0..=steps).map(|step| step * slack / steps).map(|start| start..start + window).collect()
}

/// Each pair and residue takes its values from the window in which it lies most centrally.
pub fn stitch(length: usize, window: usize, read: impl Fn(Range<usize>) -> Reading) -> Reading {
    if length <= window {
        return read(0..length);
    }
    let mut whole = Reading {
        head: PairMap::filled(length, f32::NAN),
        pairs: Vec::new(),
        residues: Vec::new(),
    };
    let mut earlier = 0..0;
    for span in spans(length, window) {
        let part = read(span.clone());
        whole.pairs.resize_with(part.pairs.len(), || PairMap::filled(length, Level::UNKNOWN));
        whole.residues.resize(part.residues.len(), vec![0.0; length]);
        // Twice the position from which this window's centre is the nearer.
        let border = if earlier.is_empty() { 0 } else { span.start + earlier.end - 1 };
        for i in span.clone() {
            let first = border.saturating_sub(i).min(earlier.end).max(i + 1);
            let (own, taken) = (i - span.start, first - i - 1..span.end - i - 1);
            whole.head.row_mut(i)[taken.clone()]
                .copy_from_slice(&part.head.row(own)[taken.clone()]);
            for (whole, part) in whole.pairs.iter_mut().zip(&part.pairs) {
                whole.row_mut(i)[taken.clone()].copy_from_slice(&part.row(own)[taken.clone()]);
            }
            if 2 * i >= border {
                whole
                    .residues
                    .iter_mut()
                    .zip(&part.residues)
                    .for_each(|(whole, part)| whole[i] = part[own]);
            }
        }
        earlier = span;
    }
    whole
}

/// Fills in the unknown pairs, from readings of two stretches of at most half a window each.
pub fn bridge(
    whole: &mut Reading,
    window: usize,
    read: impl Fn(&Range<usize>, &Range<usize>) -> Reading,
) {
    let length = whole.head.length();
    let count = length.div_ceil((window / 2).max(1));
    let stretch = |number: usize| number * length / count..(number + 1) * length / count;
    for (first, second) in
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (stretch(a), stretch(b))))
    {
        if !whole.head.get(first.start, second.end - 1).is_nan() {
            continue;
        }
        let part = read(&first, &second);
        for (own_i, i) in first.clone().enumerate() {
            for (own_j, j) in (first.len()..).zip(second.clone()) {
                if whole.head.get(i, j).is_nan() {
                    whole.head.row_mut(i)[j - i - 1] = part.head.get(own_i, own_j);
                    for (whole, part) in whole.pairs.iter_mut().zip(&part.pairs) {
                        whole.row_mut(i)[j - i - 1] = part.get(own_i, own_j);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bridging_fills_in_every_unknown_pair_from_its_own_residues() {
        for (length, window) in [(10, 10), (11, 10), (25, 10), (40, 9), (7, 2)] {
            let code = |i: usize, j: usize| (100 * i + j) as f32;
            let read = |at: Vec<usize>| {
                assert!(at.len() <= window);
                let head = PairMap::from_fn(at.len(), |i, j| code(at[i], at[j]));
                Reading { head, pairs: Vec::new(), residues: Vec::new() }
            };
            let mut whole = stitch(length, window, |span| read(span.collect()));
            bridge(&mut whole, window, |first, second| {
                read(first.clone().chain(second.clone()).collect())
            });
            assert_eq!(whole.head, PairMap::from_fn(length, code));
        }
    }

    #[test]
    fn each_pair_comes_from_its_most_central_window_or_is_unknown() {
        for (length, window) in [(11, 10), (25, 10), (40, 9), (7, 2)] {
            let read = |span: Range<usize>| Reading {
                head: PairMap::filled(window, span.start as f32),
                pairs: vec![PairMap::filled(window, Level::of(1.0))],
                residues: vec![span.map(|at| at as f32).collect()],
            };
            let whole = stitch(length, window, read);
            assert!(whole.residues[0].iter().copied().eq((0..length).map(|at| at as f32)));
            for (i, j) in (0..length).flat_map(|i| (i + 1..length).map(move |j| (i, j))) {
                let off_centre = |start: usize| (2 * start + window - 1).abs_diff(i + j);
                let holding =
                    spans(length, window).into_iter().filter(|s| s.contains(&i) && s.contains(&j));
                let found = Some(whole.head.get(i, j)).filter(|start| !start.is_nan());
                assert_eq!(
                    found.map(|s| off_centre(s as usize)),
                    holding.map(|s| off_centre(s.start)).min()
                );
                assert_eq!(whole.pairs[0].get(i, j) == Level::UNKNOWN, found.is_none());
                assert!(found.is_some() || j - i >= window / 2);
            }
        }
    }
}
