//! Rules waiting to be counted, with the rows that they need.
//!
//! The index of a large table is far bigger than the cache, and waiting for it would take most of
//! the time. Knowing the order in which rows are first needed, counting can fetch them ahead.

use std::ops::Range;

use crate::rule::Test;

#[derive(Default)]
pub struct Batch {
    /// The tests of all the rules, and then any amount of spare room.
    pub tests: Vec<Test>,
    /// For each rule in order, its place among the tests, and its class.
    pub rules: Vec<(Range<u32>, u32)>,
    /// The place of the first test of each row.
    first_uses: Vec<u32>,
    first_use_count: usize,
    is_used: Vec<bool>,
}

impl Batch {
    /// To be called once the rules are in.
    pub fn plan(&mut self, row_count: usize) {
        self.is_used.clear();
        self.is_used.resize(row_count, false);
        self.first_uses.resize(row_count + 1, 0);
        let tests = &self.tests[..self.rules.last().map_or(0, |(tests, _)| tests.end as usize)];
        let (first_uses, is_used) = (&mut self.first_uses[..], &mut self.is_used[..]);
        let mut count = 0;
        // Whether a row is new cannot be predicted, so this loop has no branch on it.
        for (place, test) in tests.iter().enumerate() {
            first_uses[count] = place as u32;
            count += usize::from(!std::mem::replace(&mut is_used[test.row()], true));
        }
        self.first_use_count = count;
    }

    pub(super) fn first_uses(&self) -> &[u32] {
        &self.first_uses[..self.first_use_count]
    }
}
