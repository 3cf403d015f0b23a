//! Runs the real binary, in a fresh folder for each test.

mod compare;
mod evaluate;
mod explain;
mod label;
mod learn;
mod mecomap;
mod models;
mod predict;
mod residues;
mod rules;
mod support;
mod train;
