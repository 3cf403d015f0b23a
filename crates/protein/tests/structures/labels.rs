//! Labels of backbones built from torsion angles. The expected states are mkdssp's.

use contactrules_protein::ResidueLabels;
use glam::{Quat, Vec3};

use crate::support::{atom, native, segment};

const ALPHA: (f32, f32) = (-57.0, -47.0);
const BETA: (f32, f32) = (-139.0, 135.0);

/// The atom bonded to `c`, given the bond's length, its angle at `c` and the torsion about `b`-`c`.
fn extend([a, b, c]: [Vec3; 3], length: f32, angle: f32, torsion: f32) -> Vec3 {
    let axis = (c - b).normalize();
    let side = (a - b).reject_from(axis).normalize();
    let (sin, cos) = angle.to_radians().sin_cos();
    c + length * (Quat::from_axis_angle(axis, torsion.to_radians()) * side * sin - axis * cos)
}

/// Polyalanine with these phi and psi angles.
pub fn backbone(torsions: &[(f32, f32)]) -> String {
    let [mut n, mut ca, mut c] =
        [Vec3::ZERO, Vec3::new(1.458, 0.0, 0.0), Vec3::new(2.009, 1.422, 0.0)];
    let mut text = String::new();
    for (k, &(_, psi)) in torsions.iter().enumerate() {
        let o = extend([n, ca, c], 1.231, 120.5, psi + 180.0);
        let cb = extend([c, n, ca], 1.53, 110.5, -122.5);
        for (name, position) in [("N", n), ("CA", ca), ("C", c), ("O", o), ("CB", cb)] {
            text += &atom(name, 'A', 'A', k as i32 + 1, position.to_array());
        }
        let phi = torsions.get(k + 1).map_or(0.0, |next| next.0);
        n = extend([n, ca, c], 1.329, 116.2, psi);
        ca = extend([ca, c, n], 1.458, 121.7, 180.0);
        c = extend([c, n, ca], 1.525, 111.2, phi);
    }
    text
}

fn labels(text: &str) -> Vec<ResidueLabels> {
    native(text).labels().into_iter().flatten().collect()
}

fn states(text: &str) -> String {
    labels(text).iter().map(|l| l.secondary_structure.map_or('-', |state| state.letter())).collect()
}

fn without(text: &str, unwanted: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.contains(unwanted)).collect()
}

#[test]
fn all_three_kinds_of_helix_are_helix() {
    for torsions in [ALPHA, (-49.0, -26.0), (-57.0, -70.0)] {
        assert_eq!(states(&backbone(&[torsions; 12])), "CHHHHHHHHHHC");
    }
}

#[test]
fn a_strand_needs_a_partner() {
    assert_eq!(states(&backbone(&[BETA; 10])), "CCCCCCCCCC");
    let hairpin = [&[BETA; 4][..], &[(60.0, -120.0), (-80.0, 0.0)], &[BETA; 4]].concat();
    assert_eq!(states(&backbone(&hairpin)), "CEEECCEEEC");
}

#[test]
fn a_missing_backbone_atom_gives_no_state_and_breaks_the_helix() {
    let damaged = without(&backbone(&[ALPHA; 15]), "O   ALA A   8");
    assert_eq!(states(&damaged), "CHHHHHC-CHHHHHC");
    let trace = labels(&segment('A', "MKV", 1, 0.0));
    assert!(trace.iter().all(|l| l.relative_accessibility.is_none() && l.hull_layer == 1));
}

#[test]
fn an_extended_alanine_is_fully_accessible_and_hydrogens_change_nothing() {
    let strand = backbone(&[BETA; 7]);
    let middle = labels(&strand)[3].relative_accessibility.unwrap();
    assert!((0.9..1.1).contains(&middle), "{middle}");
    let with_hydrogen = strand.clone() + &atom("HB1", 'A', 'A', 7, [10.0, 5.0, 0.0]);
    assert_eq!(labels(&with_hydrogen), labels(&strand));
}

#[test]
fn a_missing_c_beta_is_rebuilt() {
    let helix = backbone(&[ALPHA; 8]);
    let (whole, rebuilt) = (native(&helix), native(&without(&helix, "CB  ALA A   1")));
    for j in 1..8 {
        let [a, b] = [&whole, &rebuilt].map(|n| n.contact_map().distance(0, j).unwrap());
        assert!((a - b).abs() < 0.1, "{a} and {b}");
    }
    assert_eq!(rebuilt.agreement().c_alpha_only, 0);
}
