//! Recursive convex hulls (Stout et al. 2008): the vertices of the hull are layer 1, those of the
//! hull of what remains are layer 2, and so on. Points that enclose no volume are the last layer.

use std::collections::HashSet;

use parry3d_f64::math::Vector;
use parry3d_f64::transformation::try_convex_hull;

use crate::ContactMap;

/// Points thinner than this, in ångströms, are flat. It is the precision of a PDB file.
const MIN_THICKNESS: f64 = 1e-3;

/// One for each query position; zero where it is unobserved.
pub fn layers(contact_map: &ContactMap) -> Vec<u16> {
    let mut layers = vec![0; contact_map.sequence_length()];
    let mut remaining: Vec<_> =
        contact_map.points().map(|(at, p)| (at, Vector::from(p.as_dvec3().to_array()))).collect();
    for layer in 1.. {
        remaining.iter().for_each(|&(position, _)| layers[position] = layer);
        let points: Vec<_> = remaining.iter().map(|&(_, point)| point).collect();
        let Some(vertices) = hull_vertices(&points) else { break };
        remaining.retain(|&(_, point)| !vertices.contains(&bits(point)));
        if remaining.len() == points.len() {
            break;
        }
    }
    layers
}

/// parry returns the coordinates of the vertices, unchanged, rather than their indices.
fn hull_vertices(points: &[Vector]) -> Option<HashSet<[u64; 3]>> {
    // parry panics on some flat input.
    let (vertices, _) = has_volume(points).then(|| try_convex_hull(points))?.ok()?;
    Some(vertices.into_iter().map(bits).collect())
}

fn bits(point: Vector) -> [u64; 3] {
    point.to_array().map(f64::to_bits)
}

/// Whether the points extend in three directions, found by projecting out the longest each time.
fn has_volume(points: &[Vector]) -> bool {
    let mut offsets: Vec<_> = points.iter().map(|&point| point - points[0]).collect();
    (0..3).all(|_| {
        let longest = offsets.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length()));
        let Some(axis) = longest.filter(|axis| axis.length() > MIN_THICKNESS) else { return false };
        offsets.iter_mut().for_each(|offset| *offset = offset.reject_from(axis));
        true
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layers_of(points: impl IntoIterator<Item = [f32; 3]>) -> Vec<u16> {
        layers(&ContactMap::new(points.into_iter().map(Some)))
    }

    #[test]
    fn nested_tetrahedra_are_numbered_from_the_outside() {
        let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let scaled = |size: f32| corners.map(|corner: [f32; 3]| corner.map(|x| x * size));
        let points = [&scaled(2.0)[..], &[[0.0; 3]], &scaled(9.0)].concat();
        assert_eq!(layers_of(points), [2, 2, 2, 2, 3, 1, 1, 1, 1]);
    }

    #[test]
    fn points_without_volume_are_one_layer() {
        assert_eq!(layers_of([[1.0; 3]; 6]), [1; 6]);
        assert_eq!(layers_of((0..6).map(|k| [k as f32; 3])), [1; 6]);
        assert_eq!(layers_of((0..9).map(|k| [(k / 3) as f32, (k % 3) as f32, 0.0])), [1; 9]);
    }
}
