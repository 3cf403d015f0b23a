//! Runs a method over the tiles, in parallel, and gathers what it says of each pair.

use std::ops::Range;

use rayon::prelude::*;

use super::lanes::{Lanes, PerSite};
use super::one_hot::OneHot;
use crate::PairMap;

/// The tiles whose summaries are held at once.
const BATCH: usize = 256;

/// Boils a strip down to `N` numbers for each pair.
pub trait Summary<const N: usize>: Sync {
    /// The numbers for the tile's sites with each of `partners` in turn.
    fn of(&self, tile: usize, strip: &[Lanes], partners: Range<usize>) -> Vec<[PerSite; N]>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    /// A pair is read from the strip of its first column.
    Symmetric,
    /// The two strips that hold a pair differ, and their summaries are averaged.
    Asymmetric,
}

pub fn zeros<const N: usize>(data: &OneHot) -> [PairMap; N] {
    std::array::from_fn(|_| PairMap::filled(data.length(), 0.0))
}

pub fn gather<const N: usize>(
    data: &OneHot,
    symmetry: Symmetry,
    summary: &impl Summary<N>,
    strip: impl Fn(usize) -> Vec<Lanes> + Sync,
) -> [PairMap; N] {
    let is_symmetric = symmetry == Symmetry::Symmetric;
    let partners = |tile| if is_symmetric { data.columns_of(tile).start } else { 0 }..data.length();
    let share = if is_symmetric { 1.0 } else { 0.5 };
    let mut maps = zeros(data);
    let tiles: Vec<usize> = (0..data.tile_count()).collect();
    for batch in tiles.chunks(BATCH) {
        let summarise = |&tile: &usize| summary.of(tile, &strip(tile), partners(tile));
        let summaries: Vec<_> = batch.par_iter().with_max_len(1).map(summarise).collect();
        maps.par_iter_mut().enumerate().for_each(|(index, map)| {
            for (&tile, summaries) in batch.iter().zip(&summaries) {
                for (j, values) in partners(tile).zip(summaries) {
                    for (i, value) in data.columns_of(tile).zip(values[index]) {
                        if i < j || (i > j && !is_symmetric) {
                            map.row_mut(i.min(j))[i.abs_diff(j) - 1] += share * value;
                        }
                    }
                }
            }
        });
    }
    maps
}
