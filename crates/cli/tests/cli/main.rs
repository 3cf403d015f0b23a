//! Runs the real binary, in a fresh folder for each test.

mod alignment;
mod batch;
mod cluster;
mod compare;
mod docs;
mod evaluate;
mod evaluate_formats;
mod explain;
mod faults;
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
mod slurm;
mod stored;
mod support;
mod train;
