//! Runs the real binary, in a fresh folder for each test.

mod compare;
mod evaluate;
mod explain;
mod formats;
mod habits;
mod label;
mod learn;
mod mecomap;
mod models;
mod predict;
mod report;
mod residues;
mod rules;
#[cfg(feature = "server")]
mod serve;
mod support;
mod train;
