//! Numbers that would mislead the learner.

use contactrules_io::Observer;

use super::Table;
use crate::CutPoints;
use crate::cut_points::extremes;

/// How many times the span of its cuts a column's range may be.
const MAX_SPREAD: f32 = 20.0;
/// Beyond this, single precision no longer holds every integer.
const LARGEST_EXACT: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

impl Table {
    /// BioHEL draws its bounds over a column's whole range, so one value such as 99999 would hide
    /// all the others. Far values are moved in, but stay beyond every cut and match as before.
    pub(crate) fn rein_in_outliers(&mut self, cut_points: &CutPoints, observer: &dyn Observer) {
        for (column, scale) in self.columns.iter_mut().zip(cut_points.scales()) {
            let &[first, .., last] = scale.cuts.as_slice() else { continue };
            let (name, span, (low, high)) = (&scale.attribute.name, last - first, extremes(column));
            if first.abs().min(last.abs()) > LARGEST_EXACT {
                observer.note(&format!(
                    "{name} is held to seven digits; if the rest matter, subtract a constant"
                ));
            }
            if high - low > MAX_SPREAD * span {
                observer.note(&format!(
                    "{name} runs from {low} to {high}; the search keeps to its bulk"
                ));
                column.iter_mut().for_each(|value| *value = value.clamp(first - span, last + span));
            }
        }
    }
}
