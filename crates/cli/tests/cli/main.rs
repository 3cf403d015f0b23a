//! Runs the real binary, in a fresh folder for each test.

mod evaluate;
mod label;
mod learn;
mod predict;
mod residues;
mod support;
mod train;
