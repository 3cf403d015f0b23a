//! A rough fold of a contact map: one bead a residue, drawn together by the likely contacts and kept
//! apart otherwise. Contacts that cannot hold together in space end up far apart in it, and those
//! that the others imply end up close.
//!
//! The beads start with a fourth coordinate, which lets the chain pass itself, and lose it slowly.

use std::array;

use contactrules_evidence::sigmoid;
use contactrules_rules::Random;
use multiversion::multiversion;
use rayon::prelude::*;

use super::plane::Plane;
use crate::staged::residues::Outlook;
use crate::staged::tracks::Tracks;

const AXES: usize = 4;
const LANES: usize = 16;
const STEPS: usize = 120;
/// Beads push each other, this hard, when they are closer than `ROOM` ångströms.
const PUSH: f32 = 0.08;
const ROOM: f32 = 14.0;
/// A pair pulls if it is at least this likely, until it is `CONTACT_LENGTH` apart.
const LEAST_CHANCE: f32 = 0.05;
const CONTACT_LENGTH: f32 = 6.0;
const MOMENTUM: f32 = 0.85;
/// Typical distances of the C-beta atoms 1 to 5 residues apart: in helix, strand and coil.
const LOCAL_DISTANCES: [[f32; 3]; 5] =
    [[5.3, 5.8, 5.3], [7.3, 6.8, 7.2], [6.0, 11.0, 8.8], [6.2, 13.2, 10.5], [9.6, 16.5, 12.3]];

type Point = [f32; AXES];

pub struct Fold {
    points: Vec<Point>,
    /// The share of the expected contacts that are over 10 Å apart.
    pub strain: f32,
}

/// What holds one bead to another.
struct Tie {
    other: usize,
    strength: f32,
    /// It pulls beyond this distance. Along the chain it also pushes within it.
    length: f32,
    is_local: bool,
}

fn distance(a: &Point, b: &Point) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

impl Fold {
    pub fn of(chances: &Plane, tracks: &Tracks) -> Self {
        let length = tracks.frequencies.len();
        let ties: Vec<Vec<Tie>> = (0..length).map(|i| ties(i, chances, tracks)).collect();
        let random = &mut Random::for_job(0, "fold", &[]);
        let mut points: Vec<Point> =
            (0..length).map(|_| array::from_fn(|_| 20.0 * random.unit() - 10.0)).collect();
        let mut speeds = vec![[0.0; AXES]; length];
        for step in 0..STEPS {
            let progress = step as f32 / STEPS as f32;
            // Padding lies too far away to push.
            let by_axis: [Vec<[f32; LANES]>; AXES] = array::from_fn(|axis| {
                points
                    .chunks(LANES)
                    .map(|own| array::from_fn(|k| own.get(k).map_or(1e6, |point| point[axis])))
                    .collect()
            });
            speeds.par_iter_mut().with_min_len(256).enumerate().for_each(|(i, speed)| {
                let mut force = crowding(&points[i], &by_axis).map(|part| PUSH * part);
                let mut stiffness = 1.0;
                for tie in &ties[i] {
                    let apart = distance(&points[i], &points[tie.other]).max(0.1);
                    // A far contact pulls less and less, so that the false ones let go.
                    let slack = if tie.is_local {
                        apart - tie.length
                    } else {
                        (apart - tie.length).clamp(0.0, 2.0 + 10.0 * (1.0 - progress))
                    };
                    let pull = tie.strength * slack / apart;
                    (0..AXES).for_each(|axis| {
                        force[axis] += pull * (points[tie.other][axis] - points[i][axis])
                    });
                    stiffness += tie.strength;
                }
                *speed = array::from_fn(|axis| MOMENTUM * speed[axis] + force[axis] / stiffness);
            });
            let squeeze = 1.0 - 0.5 * (progress - 0.4).max(0.0);
            for (point, speed) in points.iter_mut().zip(&speeds) {
                *point = array::from_fn(|axis| point[axis] + speed[axis]);
                point[AXES - 1] *= squeeze;
            }
        }

        let (mut broken, mut all) = (0.0, 1e-3);
        for (point, ties) in points.iter().zip(&ties) {
            for tie in ties.iter().filter(|tie| !tie.is_local) {
                all += tie.strength;
                broken += tie.strength * f32::from(distance(point, &points[tie.other]) > 10.0);
            }
        }
        Self { points, strain: broken / all }
    }

    #[inline]
    pub fn distance(&self, i: usize, j: usize) -> f32 {
        distance(&self.points[i], &self.points[j])
    }
}

fn ties(i: usize, chances: &Plane, tracks: &Tracks) -> Vec<Tie> {
    let tie = |(other, &chance): (usize, &f32)| match i.abs_diff(other) {
        apart @ 1..=5 => {
            let share = |outlook: Outlook| {
                let stretch = &tracks.predicted[outlook as usize][i.min(other)..=i.max(other)];
                stretch.iter().copied().map(sigmoid).sum::<f32>() / stretch.len() as f32
            };
            let (helix, strand) = (share(Outlook::Helix), share(Outlook::Strand));
            let shares = [helix, strand, 1.0 - helix - strand];
            let length = shares
                .iter()
                .zip(LOCAL_DISTANCES[apart - 1])
                .map(|(share, length)| share * length)
                .sum();
            let strength =
                if apart <= 2 { 2.0 } else { 0.1 + 2.0 * helix * helix + 0.7 * strand * strand };
            Some(Tie { other, strength, length, is_local: true })
        }
        _ => (chance > LEAST_CHANCE).then_some(Tie {
            other,
            strength: chance,
            length: CONTACT_LENGTH,
            is_local: false,
        }),
    };
    chances.row(i).iter().enumerate().filter_map(tie).collect()
}

/// The push of every bead within [`ROOM`] of `point`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn crowding(point: &Point, by_axis: &[Vec<[f32; LANES]>; AXES]) -> Point {
    let mut sums = [[0.0; LANES]; AXES];
    let scale = (ROOM * ROOM).recip();
    let [xs, ys, zs, ws] = by_axis;
    for (((x, y), z), w) in xs.iter().zip(ys).zip(zs).zip(ws) {
        for k in 0..LANES {
            let away = [point[0] - x[k], point[1] - y[k], point[2] - z[k], point[3] - w[k]];
            let overlap = 1.0
                - scale
                    * (away[0] * away[0]
                        + away[1] * away[1]
                        + away[2] * away[2]
                        + away[3] * away[3]);
            let overlap = if overlap > 0.0 { overlap } else { 0.0 };
            for axis in 0..AXES {
                sums[axis][k] += overlap * away[axis];
            }
        }
    }
    sums.map(|lanes| lanes.iter().sum())
}
