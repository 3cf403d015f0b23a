//! The true distances and contacts of a chain, in query numbering.

use glam::Vec3;

use crate::neighbours::NeighbourGrid;

/// Residues are in contact if their C-beta atoms (C-alpha for glycine) are closer than this, in
/// ångströms.
pub const CONTACT_DISTANCE: f32 = 8.0;

/// One point for each observed query position, from which distances are computed on demand.
///
/// A pair with an unobserved residue, or with one past the end, is unknown: never a non-contact.
#[derive(Debug, Clone, PartialEq)]
pub struct ContactMap {
    points: Vec<Option<Vec3>>,
}

impl ContactMap {
    /// From the C-beta coordinates of each query position, in ångströms.
    pub fn new(points: impl IntoIterator<Item = Option<[f32; 3]>>) -> Self {
        Self { points: points.into_iter().map(|point| point.map(Vec3::from)).collect() }
    }

    /// The number of query positions, observed or not.
    pub fn sequence_length(&self) -> usize {
        self.points.len()
    }

    /// Whether the position has coordinates.
    pub fn is_observed(&self, position: usize) -> bool {
        self.point(position).is_some()
    }

    /// The positions that have coordinates, in order.
    pub fn observed(&self) -> impl Iterator<Item = usize> {
        self.points().map(|(position, _)| position)
    }

    /// In ångströms.
    #[inline]
    pub fn distance(&self, i: usize, j: usize) -> Option<f32> {
        Some(self.point(i)?.distance(self.point(j)?))
    }

    /// Whether the two are closer than [`CONTACT_DISTANCE`].
    #[inline]
    pub fn is_contact(&self, i: usize, j: usize) -> Option<bool> {
        self.distance(i, j).map(|distance| distance < CONTACT_DISTANCE)
    }

    /// Every contact with `j - i >= min_separation` and `i < j`, in order.
    pub fn contacts(&self, min_separation: usize) -> Vec<(usize, usize)> {
        // The margin leaves pairs at the very edge for `is_contact` alone to decide.
        let grid = NeighbourGrid::new(self.points(), CONTACT_DISTANCE + 0.1);
        let mut contacts = Vec::new();
        for (i, point) in self.points() {
            grid.for_each_near(point, |j, _| {
                if j > i && j - i >= min_separation && self.is_contact(i, j) == Some(true) {
                    contacts.push((i, j));
                }
            });
        }
        contacts.sort_unstable();
        contacts
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.points.iter().enumerate().filter_map(|(position, &point)| Some((position, point?)))
    }

    #[inline]
    fn point(&self, position: usize) -> Option<Vec3> {
        *self.points.get(position)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_angstroms_is_too_far_and_unobserved_is_unknown() {
        let map =
            ContactMap::new([Some(0.0), None, Some(7.99), Some(8.0)].map(|x| Some([x?, 0.0, 0.0])));
        let from_first: Vec<_> = (1..5).map(|j| map.is_contact(0, j)).collect();
        assert_eq!(from_first, [None, Some(true), Some(false), None]);
        assert_eq!(map.contacts(1), [(0, 2), (2, 3)]);
        assert_eq!(map.contacts(2), [(0, 2)]);
    }
}
