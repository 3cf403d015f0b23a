//! Attention, a few rows at a time. A listener sees each piece while it is in cache, and no whole
//! map is ever held.

use std::sync::{Mutex, PoisonError};

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

use super::HEADS;
use super::elementwise::{LANES, softmax};

/// The residues in a group, whose attention is made together.
pub const ROWS: usize = 24;

/// Reduces attention as it is made.
pub trait Listener: Sync {
    /// What is kept for one group of residues.
    type Group: Send;

    /// `maps` are free to be overwritten.
    fn hear(&self, layer: usize, maps: Maps, group: &mut Self::Group);
}

/// The attention that a group's residues pay to every residue, in each head of one layer.
pub struct Maps<'a> {
    /// By head, then row, then residue.
    pub values: &'a mut [f32],
    pub rows: usize,
    /// From one row to the next. What lies past the last residue means nothing.
    pub stride: usize,
    /// From one head to the next.
    pub head_stride: usize,
}

impl Maps<'_> {
    /// One row of one head, with its padding.
    pub fn row(&self, head: usize, row: usize) -> &[f32] {
        &self.values[head * self.head_stride + row * self.stride..][..self.stride]
    }
}

/// The distance between rows of attention, for this many residues.
pub fn stride(residues: usize) -> usize {
    (residues + 2).next_multiple_of(LANES)
}

/// Its buffers hold a row for each residue and then for the start and end tokens.
pub struct Attention {
    residues: usize,
    width: usize,
    /// Each group's queries are replaced by its answers.
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    /// For each head, its keys by feature and its values by token, each in one piece.
    by_head: Vec<(Mat<f32>, Mat<f32>)>,
    spare_maps: Mutex<Vec<Mat<f32>>>,
}

impl Attention {
    pub fn new(residues: usize, width: usize) -> Self {
        let (tokens, size) = (residues + 2, width / HEADS);
        let [queries, keys, values] = [(); 3].map(|()| vec![0.0; tokens * width]);
        let by_head = vec![(Mat::zeros(stride(residues), size), Mat::zeros(size, tokens)); HEADS];
        Self { residues, width, queries, keys, values, by_head, spare_maps: Mutex::default() }
    }

    /// The queries, keys and values, to be filled.
    pub fn inputs(&mut self) -> [&mut [f32]; 3] {
        [&mut self.queries, &mut self.keys, &mut self.values]
    }

    /// What each token gathers from the others.
    pub fn answer<L: Listener>(
        &mut self,
        layer: usize,
        listener: &L,
        groups: &mut [L::Group],
    ) -> &[f32] {
        let (tokens, width, size) = (self.residues + 2, self.width, self.width / HEADS);
        let stride = stride(self.residues);
        let [keys, values] =
            [&self.keys, &self.values].map(|all| MatRef::from_row_major_slice(all, tokens, width));
        self.by_head.par_iter_mut().enumerate().for_each(|(head, (own_keys, own_values))| {
            own_keys.subrows_mut(0, tokens).copy_from(keys.subcols(head * size, size));
            own_values.copy_from(values.subcols(head * size, size).transpose());
        });

        // The start and end tokens may make a last group that nobody listens to.
        let mut groups: Vec<_> = groups.iter_mut().map(Some).chain([None]).collect();
        let spare = || self.spare_maps.lock().unwrap_or_else(PoisonError::into_inner);
        let work = self.queries.par_chunks_mut(ROWS * width).zip(&mut groups).enumerate();
        work.for_each(|(number, (queries, group))| {
            let (rows, head_stride) = (queries.len() / width, ROWS * stride + LANES);
            let taken = spare().pop();
            let mut buffer = taken.unwrap_or_else(|| Mat::zeros(HEADS * head_stride, 1));
            let maps = buffer.col_as_slice_mut(0);
            let mut queries = MatMut::from_column_major_slice_mut(queries, width, rows);
            for (head, (map, (keys, values))) in
                maps.chunks_mut(head_stride).zip(&self.by_head).enumerate()
            {
                let map = &mut map[..rows * stride];
                let own = queries.as_mut().subrows_mut(head * size, size);
                let scores = MatMut::from_column_major_slice_mut(map, stride, rows);
                matmul(scores, Accum::Replace, keys, &own, (size as f32).sqrt().recip(), Par::Seq);
                map.chunks_mut(stride).for_each(|row| softmax(&mut row[..tokens]));
                let shares = MatRef::from_column_major_slice(map, stride, rows).subrows(0, tokens);
                matmul(own, Accum::Replace, values, shares, 1.0, Par::Seq);
            }
            if let Some(group) = group {
                let rows = rows.min(self.residues - number * ROWS);
                listener.hear(layer, Maps { values: maps, rows, stride, head_stride }, group);
            }
            spare().push(buffer);
        });
        &self.queries
    }
}
