//! Solvent accessibility by counting exposed points on each atom's sphere (Shrake and Rupley
//! 1973), with DSSP's radii, probe and number of points, over the maxima of Rost and Sander (1994).
//!
//! rust-sasa is not used because its grid fills the atoms' bounding box: one atom at 9999.999,
//! which is how some programs write an unknown position, would ask for gigabytes.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{DVec3, Vec3};

use crate::AminoAcid;
use crate::neighbours::NeighbourGrid;
use crate::structure::{AtomName, Residue};

const PROBE_RADIUS: f32 = 1.4;
const C_ALPHA_RADIUS: f32 = 1.87;
const POINTS_PER_HEMISPHERE: i32 = 200;

/// In square ångströms, in the order of [`AminoAcid::index`]; the unknown residue gets a middling
/// value.
const MAX_AREA: [f32; AminoAcid::COUNT + 1] = [
    106.0, 248.0, 157.0, 163.0, 135.0, 198.0, 194.0, 84.0, 184.0, 169.0, 164.0, 205.0, 188.0,
    197.0, 136.0, 130.0, 142.0, 227.0, 222.0, 142.0, 180.0,
];

/// Unit vectors on a Fibonacci spiral, which covers the sphere evenly.
static DIRECTIONS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let golden_ratio = (1.0 + 5.0_f64.sqrt()) / 2.0;
    let direction = |k: i32| {
        let height = f64::from(2 * k) / f64::from(2 * POINTS_PER_HEMISPHERE + 1);
        let (sin, cos) = (f64::from(k) * std::f64::consts::TAU / golden_ratio).sin_cos();
        let width = (1.0 - height * height).sqrt();
        DVec3::new(sin * width, cos * width, height).as_vec3()
    };
    (-POINTS_PER_HEMISPHERE..=POINTS_PER_HEMISPHERE).map(direction).collect()
});

/// Where the probe's centre can be as it rolls on one atom.
struct Sphere {
    residue: usize,
    centre: Vec3,
    radius: f32,
}

/// The part of a sphere that lies within another: the directions whose product with `axis` is
/// over `cosine`.
struct Cap {
    axis: Vec3,
    cosine: f32,
}

pub fn relative(residues: &[Residue]) -> Vec<f32> {
    let areas = areas(residues).into_iter().zip(residues);
    areas.map(|(area, residue)| area / MAX_AREA[residue.amino_acid.index()]).collect()
}

fn areas(residues: &[Residue]) -> Vec<f32> {
    let mut spheres = Vec::new();
    for (index, residue) in residues.iter().enumerate() {
        spheres.extend(residue.atoms.iter().map(|atom| Sphere {
            residue: index,
            centre: atom.position,
            radius: atom_radius(atom.name) + PROBE_RADIUS,
        }));
    }
    let centres = spheres.iter().map(|sphere| sphere.centre).enumerate();
    let grid = NeighbourGrid::new(centres, 2.0 * (C_ALPHA_RADIUS + PROBE_RADIUS));
    let mut areas = vec![0.0; residues.len()];
    let (mut caps, mut exposed) = (Vec::new(), Vec::new());
    for sphere in &spheres {
        caps.clear();
        grid.for_each_near(sphere.centre, |other, towards| {
            caps.extend(Cap::new(sphere.radius, spheres[other].radius, towards));
        });
        let share = exposed_share(&mut caps, &mut exposed);
        areas[sphere.residue] += share * 4.0 * PI * sphere.radius * sphere.radius;
    }
    areas
}

fn atom_radius(name: AtomName) -> f32 {
    match name {
        AtomName::N => 1.65,
        AtomName::CA => C_ALPHA_RADIUS,
        AtomName::C => 1.76,
        AtomName::O => 1.4,
        _ => 1.8,
    }
}

impl Cap {
    fn new(radius: f32, other_radius: f32, towards: Vec3) -> Option<Self> {
        let distance = towards.length();
        let cosine = (distance * distance + radius * radius - other_radius * other_radius)
            / (2.0 * distance * radius);
        (distance > 0.0 && cosine < 1.0).then(|| Self { axis: towards / distance, cosine })
    }
}

/// `exposed` is scratch space.
fn exposed_share(caps: &mut [Cap], exposed: &mut Vec<Vec3>) -> f32 {
    // The widest caps go first and leave few points for the others to test.
    caps.sort_unstable_by(|a, b| a.cosine.total_cmp(&b.cosine));
    exposed.clone_from(&DIRECTIONS);
    for cap in caps {
        // Unlike `retain`, this has no branch to mispredict.
        let mut kept = 0;
        for index in 0..exposed.len() {
            let direction = exposed[index];
            exposed[kept] = direction;
            kept += usize::from(direction.dot(cap.axis) <= cap.cosine);
        }
        exposed.truncate(kept);
    }
    exposed.len() as f32 / DIRECTIONS.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equal_sphere_one_radius_away_hides_a_quarter() {
        for towards in [Vec3::X, Vec3::Z, Vec3::ONE.normalize()] {
            let cap = Cap::new(3.0, 3.0, 3.0 * towards).unwrap();
            assert!((exposed_share(&mut [cap], &mut Vec::new()) - 0.75).abs() < 0.01);
        }
    }
}
